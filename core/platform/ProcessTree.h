#pragma once

#include <QList>

#include <sys/types.h>

namespace systole {

/// A child that called setsid(), and all that it started. Signalling its process group would not do:
/// `timeout` and job control start groups of their own.
class ProcessTree
{
public:
    explicit ProcessTree(pid_t leader = 0)
        : m_leader(leader)
    {
    }

    bool isAlive() const;

    /// Also reaches descendants that left the session, as long as their parent lives.
    void signal(int number) const;

private:
    QList<pid_t> sessionMembers() const;

    pid_t m_leader;
};

} // namespace systole
