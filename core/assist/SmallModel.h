#pragma once

#include "core/model/ModelCall.h"
#include "core/transcript/Transcript.h"

#include <QPointer>

namespace systole {

/// Sends background requests to the provider's small model, outside the conversation. Each request is tried
/// once and fails silently.
class SmallModel : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        ModelClient &client; ///< A separate client, so that jobs do not take the main loop's open connection.
        Clock &clock;
        Transcript &transcript;
        std::function<ModelInfo()> mainModel;
        /// Returns true if the session's spending limit allows a request to that model.
        std::function<bool(const ModelInfo &)> maySpendOn;
    };

    /// Receives the answer, or an empty string if the request failed or was truncated. The receiver is not
    /// called if the job is dropped.
    using Receiver = std::function<void(const QString &)>;

    /// If `interactive` is false, jobs are off unless setSwitches() turns them on.
    SmallModel(Parts parts, bool interactive);

    /// Turns kinds of job on or off. An unlisted kind is on only in an interactive session whose provider has
    /// a small model and is not self-hosted.
    void setSwitches(const QMap<QuerySource, bool> &switches) { m_switches = switches; }
    bool isOn(QuerySource source) const { return modelFor(source).has_value(); }

    /// Starts a job, unless jobs for `source` are turned off. `prompt` is the name of the system prompt, and
    /// `record` is the text of the user message.
    void ask(QuerySource source, const QString &prompt, const QString &record, const Receiver &receiver);
    qsizetype running(QuerySource source) const;

    /// Aborts the jobs for `source` without calling their receivers. stop() does that for all jobs.
    void drop(QuerySource source);
    void stop();
    /// Drops all jobs if the main model is self-hosted, since a local server may handle only one request.
    void cancelIfLocal();
    /// Returns a future that finishes once no job is running.
    QFuture<bool> idle() const;

    /// Wraps `text` in the XML-style element `tag`, without escaping it.
    static QString tagged(QStringView tag, const QString &text);

private:
    struct Job {
        QuerySource source;
        /// The parent of the call, and the context object of the job's pending callbacks.
        LaterPtr<QObject> owner;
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
