#pragma once

#include <QRegularExpression>

namespace systole {

/// Returns the first `maxLength` UTF-16 units of `text`, or one fewer to avoid splitting a surrogate pair.
QStringView leftKeepingSurrogates(QStringView text, qsizetype maxLength);

/// Returns `position`, moved back to the start of its character if it lies inside a UTF-8 sequence.
qsizetype startOfCharacter(QByteArrayView utf8, qsizetype position);

/// Returns `text`, shortened to `maxLength` with a trailing ellipsis if it is longer.
QString abridged(QStringView text, qsizetype maxLength);

/// Returns a phrase such as "1 line" or "2 lines". It is always English, for text that the model reads.
QString counted(qsizetype count, QStringView singular);

/// Returns a regular expression that must match the entire text. A dot also matches a line break.
QRegularExpression wholeMatch(const QString &expression);

inline bool isBlank(QStringView text)
{
    return text.trimmed().isEmpty();
}

} // namespace systole
