#pragma once

#include "core/base/Result.h"

namespace systole {

/// Writes a line to standard output at once. False if nobody reads it any more.
bool printLine(const QByteArray &line);

/// Writes a line to standard error, with the program's name in front.
void printNote(const QString &text);

/// What was piped or redirected to standard input; empty for a terminal.
Result<QString> readPipedInput();

/// `text` without the control characters with which it could steer a terminal.
QString safeForTerminal(QString text);

} // namespace systole
