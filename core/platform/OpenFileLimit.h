#pragma once

#include <QtGlobal>

namespace systole {

/// Lets this process open as many files as the system allows. Each session holds some twenty descriptors,
/// and the usual soft limit is 1,024.
void raiseOpenFileLimit();

/// Restores in a child process the limit that Systole was started with, because programs that use select()
/// rely on that limit. This function is safe to call between fork and exec.
void restoreOpenFileLimit();

/// Returns the limit that restoreOpenFileLimit() leaves in force.
quint64 openFileLimitForChildren();

} // namespace systole
