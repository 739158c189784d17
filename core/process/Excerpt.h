#pragma once

#include <QString>

namespace systole {

/// Shortens `text` to about `maxLength` characters. It keeps the start, the end, and the lines between them
/// that report a failure. `note` stands in the first gap, and "[…]" in each further one.
QString excerptOf(const QString &text, qsizetype maxLength, const QString &note = QStringLiteral("…"));

} // namespace systole
