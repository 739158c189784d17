#pragma once

#include "core/sandbox/ServerProtocol.h"

#include <cstdio>

#include <unistd.h>

namespace systole::server {

/// Returns the `result` of a system call. If the call has failed, says so on standard error and ends the
/// process, since nothing may run in a sandbox that is only partly set up.
inline int checked(long result, const std::string &subject)
{
    if (result >= 0)
        return int(result);
    std::perror(("sandbox: " + subject).c_str());
    ::_exit(setupFailureCode);
}

} // namespace systole::server
