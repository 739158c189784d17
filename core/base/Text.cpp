#include "core/base/Text.h"

namespace systole {

QStringView leftKeepingSurrogates(QStringView text, qsizetype maxLength)
{
    if (text.size() <= maxLength)
        return text;
    return text.first(maxLength > 0 && text[maxLength].isLowSurrogate() ? maxLength - 1 : maxLength);
}

qsizetype startOfCharacter(QByteArrayView utf8, qsizetype position)
{
    // The further bytes of a sequence begin with the bits 10.
    for (int step = 0; step < 3 && position > 0 && (utf8.at(position) & 0xc0) == 0x80; ++step)
        --position;
    return position;
}

QString abridged(QStringView text, qsizetype maxLength)
{
    return text.size() <= maxLength ? text.toString()
                                    : leftKeepingSurrogates(text, maxLength - 1).toString() + u'…';
}

QString counted(qsizetype count, QStringView singular)
{
    return QString::number(count) + u' ' + singular.toString()
        + (count == 1 ? QString() : QStringLiteral("s"));
}

QRegularExpression wholeMatch(const QString &expression)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(expression),
                              QRegularExpression::DotMatchesEverythingOption);
}

} // namespace systole
