#pragma once

#include "core/remote/RemoteLink.h"
#include "core/remote/UnsavedProgress.h"
#include "core/rpc/Repeats.h"

namespace systole {

/// The connection to a session on another machine.
class RemoteSession : public SessionConnection
{
    Q_OBJECT

public:
    /// `link` must outlive the session. `progress` is shared with any lost connection to the same session.
    RemoteSession(RemoteLink &link, const HostPath &id, const std::shared_ptr<UnsavedProgress> &progress);
    /// Leaves the session, which goes on if it is at work.
    ~RemoteSession() override;

    QString sessionId() const override { return m_id.toString(); }
    void sendRequest(const Request &data, const ReplyHandler &onReply) override;

    /// Begins to emit events, from the event loop. Those that have come so far are kept until then.
    void start();

signals:
    /// Emitted when the engine no longer has the session open for this window. The stored session can be
    /// opened again.
    void lost();
    void takenOver();

private:
    void handle(Event event);
    void end(SessionEnded::Reason reason);
    void returnUnsentPrompts();
    void restoreProgress(ApprovalRequest &question);

    void showWaitingPrompts();

    void deliver(const Event &event);
    void pass(const Request &data, Result<ReplyValue> reply, const ReplyHandler &onReply);

    RemoteLink &m_link;
    HostPath m_id;
    Repeats m_repeats;
    std::shared_ptr<UnsavedProgress> m_progress;

    QTimer m_delay; ///< Runs until a prompt has been unanswered for a noticeable time.

    bool m_showsUnanswered = false;
    std::optional<QList<Event>> m_earlyEvents = QList<Event>(); ///< Unset once the session has been started.
    QList<Prompt> m_queued; ///< The prompts that the engine has queued.
    QList<Prompt> m_unanswered; ///< The prompts that may not have reached the engine.
    bool m_isClosing = false;
    bool m_hasEnded = false;
};

} // namespace systole
