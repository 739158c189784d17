#pragma once

#include "core/platform/ProcessSpec.h"

#include <QTemporaryDir>

namespace systole {

/// Prepares the programs that the user starts in a session: a terminal's shell, a "!" command, or the program
/// of `systole draft run`. They are not sandboxed.
class UserPrograms
{
public:
    /// Returns `spec` with what it needs to run in its working folder, and in its draft if it has an overlay.
    ProcessSpec prepared(ProcessSpec spec);

    /// Returns the path of the user's login shell.
    static QString loginShell();

private:
    std::optional<QTemporaryDir> m_socketFolder;
};

} // namespace systole
