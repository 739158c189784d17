#pragma once

#include "core/base/FileDescriptor.h"

namespace systole {

/// A seccomp program for sandboxed commands, in a file that lives in memory. It closes the ways out that no
/// namespace closes: a Unix socket is reached by its path even on a read-only mount.
Result<FileDescriptor> makeSystemCallFilter();

} // namespace systole
