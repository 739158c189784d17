#pragma once

#include "core/base/Async.h"

namespace systole {

/// Lets one through at a time, in the order in which they came. For one thread.
class Turnstile
{
public:
    /// A place in the queue. The next is let through when it is destroyed.
    class Ticket
    {
    public:
        explicit Ticket(const Turnstile &turnstile)
            : m_queue(turnstile.m_queue)
        {
            m_queue->append(this);
            m_queue->first()->m_turn.fulfil(true);
        }

        ~Ticket()
        {
            m_queue->removeOne(this);
            if (!m_queue->isEmpty())
                m_queue->first()->m_turn.fulfil(true);
        }

        Q_DISABLE_COPY_MOVE(Ticket)

        /// False if it was given up first.
        QFuture<bool> turn() const { return m_turn.future(); }
        void giveUp() const { m_turn.fulfil(false); }

    private:
        std::shared_ptr<QList<Ticket *>> m_queue;
        Promise<bool> m_turn;
    };

    bool isTaken() const { return !m_queue->isEmpty(); }

private:
    std::shared_ptr<QList<Ticket *>> m_queue = std::make_shared<QList<Ticket *>>();
};

} // namespace systole
