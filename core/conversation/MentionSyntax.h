#pragma once

#include <QRegularExpression>

namespace systole {

/// Matches `@path` and `@"a path"` in a prompt.
const QRegularExpression &mentionPattern();

/// Returns the words with which a prompt mentions the file.
QString mentionOf(const QString &path);

} // namespace systole
