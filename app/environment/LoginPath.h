#pragma once

#include <QFuture>

namespace systole {

/// A desktop's launcher lacks what the user's shell adds to PATH, such as nvm or ~/.cargo/bin. Unless Systole
/// was started from a terminal, this asks the login shell in the background, and puts its folders first.
QFuture<void> adoptLoginPath();

} // namespace systole
