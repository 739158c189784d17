#pragma once

namespace systole {

/// Lets this process open as many files as the system allows. Each session holds some twenty descriptors,
/// and the usual soft limit is 1,024.
void raiseOpenFileLimit();

/// Gives a child the limit that Systole was started with, since a program that uses select() relies on it.
/// This is safe between fork and exec.
void restoreOpenFileLimit();

} // namespace systole
