#pragma once

#include <QString>

namespace systole {

/// Returns the content of a compiled-in file. `path` is relative to resources/.
QByteArray resourceBytes(const QString &path);

/// Returns the trimmed text of resources/prompts/`name`.md.
QString promptText(const QString &name);

/// Returns Systole's own version.
QString version();

} // namespace systole
