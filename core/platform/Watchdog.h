#pragma once

#include <sys/types.h>

namespace systole {

/// While one of these lives, the process tree under `leader` is killed if Systole dies, even by SIGKILL. A
/// helper process does that when a pipe from Systole closes: a parent-death signal would miss the
/// grandchildren.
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
