#pragma once

#include "core/base/Result.h"

#include <QFuture>

namespace systole {

/// Runs the shell command that prints a provider's key, and yields that key. The command runs in the home
/// folder, so that no project's files can stand in for the programs that it names.
QFuture<Result<QString>> runKeyHelper(const QString &command, QObject *owner);

} // namespace systole
