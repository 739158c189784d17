#pragma once

#include "core/base/Async.h"

namespace systole {

/// Lets one through at a time, in the order in which they came. For one thread.
class AsyncMutex
{
public:
    /// A place in the queue. The next is let through when it is destroyed.
    class Lock
    {
    public:
        explicit Lock(const AsyncMutex &mutex)
            : m_queue(mutex.m_queue)
        {
            m_queue->append(this);
            m_queue->first()->m_turn.resolve(true);
        }

        ~Lock()
        {
            m_queue->removeOne(this);
            if (!m_queue->isEmpty())
                m_queue->first()->m_turn.resolve(true);
        }

        Q_DISABLE_COPY_MOVE(Lock)

        /// False if it was given up first.
        QFuture<bool> turn() const { return m_turn.future(); }
        void giveUp() const { m_turn.resolve(false); }

    private:
        std::shared_ptr<QList<Lock *>> m_queue;
        Promise<bool> m_turn;
    };

    bool isTaken() const { return !m_queue->isEmpty(); }

private:
    std::shared_ptr<QList<Lock *>> m_queue = std::make_shared<QList<Lock *>>();
};

} // namespace systole
