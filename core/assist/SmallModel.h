#pragma once

#include "core/model/ModelCall.h"
#include "core/transcript/Transcript.h"

#include <QPointer>

namespace systole {

/// Puts questions to the provider's small model, beside the conversation. Each is tried once, and fails in
/// silence.
class SmallModel : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        ModelClient &client; ///< Not the loop's, whose open connection it would take.
        Clock &clock;
        Transcript &transcript;
        std::function<ModelInfo()> mainModel;
        std::function<bool(const ModelInfo &)> maySpendOn;
    };

    /// Gets an empty text if it fails or is cut short, and nothing if it is dropped.
    using Receiver = std::function<void(const QString &)>;

    SmallModel(Parts parts, bool interactive);

    void setSwitches(const QMap<QuerySource, bool> &switches) { m_switches = switches; }
    bool isOn(QuerySource source) const { return modelFor(source).has_value(); }

    /// It does nothing if that job is off. `prompt` names the system prompt.
    void ask(QuerySource source, const QString &prompt, const QString &record, const Receiver &receiver);
    qsizetype running(QuerySource source) const;

    void drop(QuerySource source);
    void stop();
    /// A local server may have room for one request only.
    void cancelIfLocal();
    /// Finishes once none runs.
    QFuture<bool> idle() const;

    static QString tagged(QStringView tag, const QString &text);

private:
    struct Job {
        QuerySource source;
        LaterPtr<QObject> owner; ///< Of the call, and of whatever is waited for.
        QPointer<ModelCall> call;
    };

    std::optional<ModelInfo> modelFor(QuerySource source) const;
    void call(QObject *owner, const ModelRequest &request, const Receiver &receiver);
    void dropIf(const std::function<bool(const Job &)> &matches);

    Parts m_parts;
    bool m_interactive;
    QMap<QuerySource, bool> m_switches;
    std::optional<ModelName> m_missingModel;
    std::vector<Job> m_jobs;
    Promise<bool> m_idle;
};

} // namespace systole
