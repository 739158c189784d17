#pragma once

#include <QFuture>

namespace systole {

/// Reads the login shell's PATH in the background and puts those folders first in this process's PATH. A
/// desktop launcher lacks the folders that the shell adds, such as nvm's or ~/.cargo/bin. Does nothing if
/// Systole was started from a terminal.
QFuture<void> adoptLoginPath();

} // namespace systole
