#pragma once

#include <QRegularExpression>

namespace systole {

/// Matches `@path` and `@"a path"` in a prompt. Group 1 captures the path, without quotes.
const QRegularExpression &mentionPattern();

/// Returns the @-mention for `path`, quoted if necessary.
QString mentionOf(const QString &path);

} // namespace systole
