#pragma once

#include "core/base/Async.h"

namespace systole {

/// A non-blocking mutex for asynchronous tasks on a single thread. Locks are granted in order of creation.
class AsyncMutex
{
public:
    /// A place in the mutex's queue. Destroying the Lock that holds the mutex passes the mutex to the next
    /// Lock.
    class Lock
    {
    public:
        explicit Lock(const AsyncMutex &mutex)
            : m_queue(mutex.m_queue)
        {
            m_queue->append(this);
            m_queue->first()->m_acquired.resolve(true);
        }

        ~Lock()
        {
            m_queue->removeOne(this);
            if (!m_queue->isEmpty())
                m_queue->first()->m_acquired.resolve(true);
        }

        Q_DISABLE_COPY_MOVE(Lock)

        /// Returns a future that yields true once the mutex is acquired, or false if cancel() was called
        /// first.
        QFuture<bool> acquired() const { return m_acquired.future(); }
        void cancel() const { m_acquired.resolve(false); }

    private:
        std::shared_ptr<QList<Lock *>> m_queue;
        Promise<bool> m_acquired;
    };

    bool isLocked() const { return !m_queue->isEmpty(); }

private:
    std::shared_ptr<QList<Lock *>> m_queue = std::make_shared<QList<Lock *>>();
};

} // namespace systole
