#pragma once

#include "core/loop/QueryLoop.h"
#include "core/protocol/ContextReport.h"
#include "core/protocol/RewindChoice.h"
#include "core/protocol/SlashCommand.h"
#include "core/session/SessionSetup.h"

#include <QThread>

namespace systole {

class AgentSession;

/// One open session, working on a thread of its own. Commands go in and return at once; events come out.
class QueryEngine : public QObject
{
    Q_OBJECT

public:
    explicit QueryEngine(const SessionSetup &setup, QObject *parent = nullptr);

    /// Waits for close(), which takes as long as an apply under way and the SessionEnd hooks.
    ~QueryEngine() override;

    QString sessionId() const { return m_sessionId; }

    /// A prompt, or a slash command.
    void submit(const Prompt &prompt, Delivery delivery = Delivery::Queued);
    /// Saves what the composer should hold when the session is next opened.
    void keepUnsent(const ComposerState &unsent);
    /// False if the model has been given it meanwhile.
    QFuture<bool> unqueue(const Prompt &prompt);
    void sendQueuedNow();
    void stop();
    void stopJob(const QString &id);
    void restartMcpServer(const QString &name);
    void revert(const FileChange &change, int hunk);
    void decide(const Decision &decision);
    void retryNow();
    void raiseCapAndGoOn();

    /// Ends the session and its commands without waiting. It is the last command that counts.
    void close(const QString &reason);

    /// Counts from the next request.
    void setModel(const ModelName &model);
    /// Counts from the next turn.
    void setEffort(std::optional<Effort> effort);
    /// Counts from the next tool call. If it cannot be had, ModeChanged names the mode that stays.
    void setMode(PermissionMode mode);
    /// Reads the rules, the folder's trust, the hooks, the providers and the MCP servers again.
    void reloadPermissions();

    QFuture<bool> sideJobsDone();
    QFuture<ContextReport> inspect();
    QFuture<Result<void>> exportTo(const QString &path, const QString &title);
    QFuture<QStringList> projectFiles();
    QFuture<QList<SlashCommand::Help>> customCommands();
    QFuture<QList<RewindPoint>> rewindPoints();
    QFuture<Result<RewindPlan>> planRewind(const QString &pointId, bool withJobs);
    QFuture<Result<void>> rewind(const RewindChoice &choice);

    /// As in DraftController.
    QFuture<Result<ReviewRequest>> reviewDraft(const QString &id);
    QFuture<Result<void>> decideOnDraft(const Decision &decision);
    void discardDraft();

signals:
    void eventEmitted(const systole::Event &event);
    void closed();

private:
    void reportTail(const SessionSetup &setup);
    void post(std::function<void(AgentSession &)> command);
    template <typename T>
    QFuture<T> ask(const std::function<QFuture<T>(AgentSession &)> &question);

    QString m_sessionId;
    bool m_closing = false;
    QThread m_thread;
    QObject m_inbox; ///< Lives on m_thread.
    std::unique_ptr<AgentSession> m_session; ///< Made, used and destroyed on m_thread only.
};

} // namespace systole
