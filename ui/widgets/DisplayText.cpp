#include "ui/widgets/DisplayText.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"

#include <QDir>
#include <QTextDocument>

using namespace Qt::StringLiterals;

namespace systole {

namespace {

constexpr qsizetype maxToolTipLength = 400;

bool isInvisible(char32_t point)
{
    switch (QChar::category(point)) {
    case QChar::Other_Control:
        return point != U'\t' && point != U'\n';
    case QChar::Other_Format:
    case QChar::Separator_Line:
    case QChar::Separator_Paragraph:
        return true;
    case QChar::Separator_Space:
        return point != U' ' && point != U'\u3000';
    default:
        // These are the Hangul fillers, which Unicode classes as letters, and the variation selectors that
        // can carry hidden data.
        return point == 0x3164 || point == 0xFFA0 || point == 0x115F || point == 0x1160
            || (point >= 0xE0100 && point <= 0xE01EF);
    }
}

} // namespace

QString withInvisiblesShown(QString text)
{
    constexpr char32_t controlPictures = 0x2400;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar unit = text.at(at);
        const bool isPair =
            unit.isHighSurrogate() && at + 1 < text.size() && text.at(at + 1).isLowSurrogate();
        const char32_t point =
            isPair ? QChar::surrogateToUcs4(unit, text.at(at + 1)) : char32_t(unit.unicode());
        if (!isInvisible(point))
            continue;
        text[at] = point < U' ' ? QChar(controlPictures + point) : unit.isSpace() ? QChar(u'␣') : QChar(u'⍰');
        if (isPair)
            text[at + 1] = u'⍰';
    }
    return text;
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text
                          : u"<p style='white-space:pre'>%1</p>"_s.arg(
                                withInvisiblesShown(abridged(text, maxToolTipLength)).toHtmlEscaped());
}

QString plainCaption(QString text)
{
    return text.replace(u'&', u"&&"_s);
}

QString exactTextOf(const QTextDocument &document)
{
    return document.toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

QString withHomeAsTilde(const QString &path)
{
    return isWithin(path, QDir::homePath()) ? u'~' + path.sliced(QDir::homePath().size()) : path;
}

} // namespace systole
