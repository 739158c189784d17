#pragma once

#include <QRegularExpression>

namespace systole {

/// The first `maxLength` UTF-16 units, or one fewer where that keeps a surrogate pair together.
QStringView leftWhole(QStringView text, qsizetype maxLength);

/// `text` if it fits in `maxLength`, else its start and an ellipsis.
QString abridged(QStringView text, qsizetype maxLength);

/// "1 line", "2 lines": English, for text that the model reads.
QString counted(qsizetype count, QStringView singular);

/// Matches only the whole of a text. A dot matches a line break too.
QRegularExpression wholeMatch(const QString &expression);

inline bool isBlank(QStringView text)
{
    return text.trimmed().isEmpty();
}

} // namespace systole
