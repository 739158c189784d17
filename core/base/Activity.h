#pragma once

#include "core/base/Async.h"
#include "core/base/Result.h"

#include <QObject>
#include <QPointer>

#include <functional>

namespace systole {

/// Knows what a session is doing, and so what may start. All work holds a token, and closing waits for the
/// tokens. It belongs to the session's thread, and outlives its tokens.
class Activity : public QObject
{
    Q_OBJECT

public:
    enum class Work {
        Turn, ///< Of the session or of a subagent.
        ToolCalls,
        Rewind,
        ApplyDraft,
        EnterDraft,
        LeaveDraft ///< Discarding a draft counts as leaving it.
    };

    /// The work runs for as long as its token exists.
    class Token
    {
    public:
        Token(Activity &activity, Work work);
        ~Token();
        Q_DISABLE_COPY_MOVE(Token)

    private:
        Activity &m_activity;
        Work m_work;
    };

    bool isRunning(Work work) const { return m_running.contains(work); }

    /// Fails with Conflict, and words for the user, if something that runs excludes `work`.
    Result<void> checkMayStart(Work work) const;

    /// Calls `start` as soon as `work` may start, which may be at once, unless `context` is gone by then.
    /// Callers take their turns in the order in which they came.
    void runWhenAllowed(Work work, QObject *context, const std::function<void()> &start);
    /// Returns a future that finishes when runWhenAllowed() would call.
    QFuture<bool> whenAllowed(Work work);

    /// Returns a future that finishes once nothing runs.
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
