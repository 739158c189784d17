#pragma once

#include "core/base/Result.h"

namespace systole {

/// Writes a line to standard output and flushes it. Returns false if that fails, as on a closed pipe.
bool printLine(const QByteArray &line);

/// Writes a line to standard error, with the program's name in front.
void printNote(const QString &text);

/// Returns the text that was piped or redirected to standard input. Empty if standard input is a terminal.
Result<QString> readPipedInput();

/// Returns `text` without control characters, which could manipulate a terminal. Tabs and line feeds stay.
QString safeForTerminal(QString text);

} // namespace systole
