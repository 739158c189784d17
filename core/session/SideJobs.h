#pragma once

#include "core/loop/Event.h"
#include "core/model/ModelCall.h"
#include "core/transcript/Transcript.h"

namespace systole {

/// What the small model does beside the conversation: a line for each batch of tool calls, the title, and a
/// prompt to go on with. Each starts once the main request is being answered, is tried once, and fails in
/// silence.
class SideJobs : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        ModelClient &client; ///< Not the loop's, whose open connection it would take.
        Clock &clock;
        Transcript &transcript;
        std::function<ModelInfo()> mainModel;
        std::function<bool(const ModelInfo &)> maySpendOn;
        std::function<bool(const QString &)> saveTitle; ///< False if the session has one already.
    };

    SideJobs(Parts parts, bool interactive, bool isUntitled);

    void setSwitches(const QMap<QuerySource, bool> &switches) { m_switches = switches; }
    void observe(const EventData &event);
    void stop();

    /// Finishes once none runs.
    QFuture<bool> idle() const;

signals:
    void reported(const systole::EventData &event);

private:
    using Receiver = std::function<void(const QString &)>;

    struct Job {
        QuerySource source;
        LaterPtr<QObject> owner; ///< Of the call, and of whatever is waited for.
        QPointer<ModelCall> call;
    };

    void noteMessage(const Message &message);
    void summariseBatch();
    void entitle();
    void suggest();

    std::optional<ModelInfo> modelFor(QuerySource source) const;
    void ask(QuerySource source, const QString &record, const Receiver &receiver);
    void call(QObject *owner, const ModelRequest &request, const Receiver &receiver);
    void drop(const std::function<bool(const Job &)> &matches);
    qsizetype running(QuerySource source) const;

    Parts m_parts;
    bool m_interactive;
    bool m_isUntitled;
    bool m_awaitsAnswer = false;
    QMap<QuerySource, bool> m_switches;
    std::optional<ModelName> m_missingModel;
    QString m_firstPrompt;
    QString m_prompt;
    QString m_answer;
    QList<ToolCall> m_calls;
    QStringList m_results;
    std::vector<Job> m_jobs;
    Promise<bool> m_idle;
};

} // namespace systole
