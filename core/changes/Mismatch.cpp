#include "core/changes/Mismatch.h"

#include "core/base/Text.h"

#include <QStringList>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxQuoteLength = 2000;
constexpr qsizetype maxListedLines = 20;

qsizetype lineNumberAt(QStringView text, qsizetype position)
{
    return text.first(position).count(u'\n') + 1;
}

QString withoutSpaces(QString text)
{
    return text.removeIf([](QChar character) { return character.isSpace(); });
}

/// Maps an index into withoutSpaces(text) to the corresponding position in `text`.
qsizetype positionOfNonSpace(QStringView text, qsizetype index)
{
    const auto *const found = std::ranges::find_if(
        text, [&index](QChar character) { return !character.isSpace() && index-- == 0; });
    return found - text.begin();
}

/// Returns the whole lines that contain the characters `first` to `last`, shortened if they are very long.
QString quoteLines(QStringView text, qsizetype first, qsizetype last)
{
    const qsizetype lineStart = text.first(first).lastIndexOf(u'\n') + 1;
    const qsizetype lineEnd = text.indexOf(u'\n', last);
    const qsizetype start = first - lineStart > maxQuoteLength / 4 ? first : lineStart;
    return abridged(text.sliced(start, (lineEnd < 0 ? text.size() : lineEnd) - start), maxQuoteLength);
}

QString whiteSpaceHint(const QString &text, const QString &wanted)
{
    const QString needle = withoutSpaces(wanted);
    const qsizetype found = needle.isEmpty() ? -1 : withoutSpaces(text).indexOf(needle);
    if (found < 0)
        return {};
    const qsizetype first = positionOfNonSpace(text, found);
    const qsizetype last = positionOfNonSpace(text, found + needle.size() - 1);
    return u"The text at line %1 differs from it only in white space (tabs, indentation or line breaks). "
           "There the file has:\n%2"_s.arg(QString::number(lineNumberAt(text, first)),
                                           quoteLines(text, first, last));
}

QString divergenceHint(const QString &text, const QString &wanted)
{
    const QStringView firstLine = QStringView(wanted).left(wanted.indexOf(u'\n'));
    const qsizetype start = isBlank(firstLine) ? -1 : text.indexOf(firstLine);
    if (start < 0 || text.indexOf(firstLine, start + 1) >= 0)
        return {};
    const auto divergence = std::ranges::mismatch(QStringView(text).sliced(start), wanted);
    const qsizetype position = std::min(text.size() - 1, qsizetype(divergence.in1 - text.constData()));
    return u"Its beginning matches at line %1, but line %2 differs. There the file has:\n%3"_s.arg(
        QString::number(lineNumberAt(text, start)), QString::number(lineNumberAt(text, position)),
        quoteLines(text, position, position));
}

} // namespace

QString explainNoMatch(const QByteArray &view, const QByteArray &oldText)
{
    const QString haystack = QString::fromUtf8(view);
    const QString needle = QString::fromUtf8(oldText);
    QString hint = whiteSpaceHint(haystack, needle);
    if (hint.isEmpty())
        hint = divergenceHint(haystack, needle);
    if (hint.isEmpty())
        hint = u"Read the file again, and copy the text exactly, without the line numbers."_s;
    return u"old_string was not found in the file. "_s + hint;
}

QString explainSeveralMatches(const QByteArray &view, const QByteArray &oldText)
{
    QStringList lines;
    for (qsizetype at = view.indexOf(oldText); at >= 0; at = view.indexOf(oldText, at + 1)) {
        if (lines.size() == maxListedLines) {
            lines.append(u"…"_s);
            break;
        }
        lines.append(QString::number(QByteArrayView(view).first(at).count('\n') + 1));
    }
    return u"old_string matches %1 places, at lines %2. Add surrounding lines so that it matches one, or set "
           "replace_all to change them all."_s.arg(QString::number(view.count(oldText)), lines.join(u", "));
}

} // namespace systole
