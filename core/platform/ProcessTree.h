#pragma once

#include <QList>

#include <sys/types.h>

namespace systole {

/// Represents a child process that called setsid(), together with all of its descendants. Signalling the
/// process group is not enough, because `timeout` and job control start groups of their own.
class ProcessTree
{
public:
    explicit ProcessTree(pid_t leader = 0)
        : m_leader(leader)
    {
    }

    bool isAlive() const;

    /// Sends a signal to every process in the tree. This includes descendants that left the POSIX session, as
    /// long as their parent is alive.
    void signal(int number) const;

private:
    QList<pid_t> sessionMembers() const;

    pid_t m_leader;
};

} // namespace systole
