#pragma once

#include <sys/types.h>

namespace systole {

/// Ensures that the process tree under `leader` is killed if Systole dies, even by SIGKILL, while the
/// Watchdog exists. A helper process kills the tree when its connection to Systole closes. A parent-death
/// signal would miss the grandchildren.
class Watchdog
{
public:
    explicit Watchdog(pid_t leader);
    ~Watchdog();

    Watchdog(const Watchdog &) = delete;
    Watchdog &operator=(const Watchdog &) = delete;

private:
    pid_t m_leader;
};

} // namespace systole
