#pragma once

#include <QString>

namespace systole {

/// A file compiled in from resources/, by its path there.
QByteArray resourceBytes(const QString &path);

/// The text of resources/prompts/`name`.md, without the white space around it.
QString promptText(const QString &name);

QString version();

} // namespace systole
