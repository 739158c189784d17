#pragma once

#include "core/base/Async.h"
#include "core/base/Result.h"

#include <QObject>
#include <QPointer>

#include <functional>

namespace systole {

/// Tracks the kinds of work that a session is running, and decides which other work may start. All work holds
/// a Token, and closing the session waits until every token is destroyed. An Activity belongs to the
/// session's thread and must outlive its tokens.
class Activity : public QObject
{
    Q_OBJECT

public:
    enum class Work {
        Turn, ///< A turn of the session or of a subagent.
        ToolCalls,
        Teammate, ///< Lasts from a teammate's start until its work has been merged.
        Rewind,
        Commit,
        ApplyDraft,
        EnterDraft,
        LeaveDraft ///< Includes discarding the draft.
    };

    /// Marks a piece of work as running for as long as the token exists.
    class Token
    {
    public:
        /// Does not check that `work` may start. Call checkMayStart() or runWhenAllowed() first.
        Token(Activity &activity, Work work);
        ~Token();
        Q_DISABLE_COPY_MOVE(Token)

    private:
        Activity &m_activity;
        Work m_work;
    };

    bool isRunning(Work work) const { return m_running.contains(work); }

    /// Fails with Conflict and a message for the user if running work prevents `work` from starting.
    Result<void> checkMayStart(Work work) const;

    /// Calls `start` as soon as `work` may start, possibly immediately, unless `context` has been destroyed
    /// by then. Waiting callers are served in order of arrival.
    void runWhenAllowed(Work work, QObject *context, const std::function<void()> &start);
    /// Returns a future that finishes as soon as `work` may start. Its value has no meaning. See
    /// runWhenAllowed().
    QFuture<bool> whenAllowed(Work work);

    /// Returns a future that finishes once no work is running. Its value has no meaning.
    QFuture<bool> whenIdle();

private:
    struct Waiter {
        QList<Work> waitsFor;
        QPointer<QObject> context;
        std::function<void()> start;
    };

    void runWaiters();

    QList<Work> m_running;
    QList<Waiter> m_waiters;
};

} // namespace systole
