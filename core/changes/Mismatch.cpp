#include "core/changes/Mismatch.h"

#include "core/base/Text.h"
#include "core/changes/Lookalike.h"

#include <QSet>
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

/// Maps an index into plainLookalike(text) to the corresponding position in `text`.
qsizetype positionOfVisible(QStringView text, qsizetype index)
{
    const auto *const found = std::ranges::find_if(
        text, [&index](QChar character) { return !plainLookalike(character).isNull() && index-- == 0; });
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

/// Names the character that `text` begins with, and the accents on it.
QString nameOfFirst(QStringView text)
{
    if (text.isEmpty() || text.front() == u'\n')
        return u"the end of the line"_s;
    if (text.front() == u' ' || text.front() == u'\t')
        return (isBlank(text.left(text.indexOf(u'\n'))) ? u"a trailing "_s : u"a "_s)
            + (text.front() == u' ' ? u"space"_s : u"tab"_s);
    qsizetype length = 1;
    while (length < text.size() && (text[length].isMark() || text[length].isLowSurrogate()))
        ++length;
    QStringList codes;
    for (const uint code : text.first(length).toUcs4())
        codes.append(u"U+"_s + QString::number(code, 16).toUpper().rightJustified(4, u'0'));
    return u"%1 (%2)"_s.arg(text.first(length), codes.join(u' '));
}

/// Describes where `wanted` first differs from what `text` has at `start`. Empty if it does not.
QString firstDifference(QStringView text, qsizetype start, QStringView wanted)
{
    const qsizetype same = std::ranges::mismatch(text.sliced(start), wanted).in2 - wanted.begin();
    if (same == wanted.size())
        return {};
    return u"\nFirst difference, in line %1: the file has %2 where old_string has %3."_s.arg(
        QString::number(lineNumberAt(text, start + same)), nameOfFirst(text.sliced(start + same)),
        nameOfFirst(wanted.sliced(same)));
}

QString lookalikeHint(const QString &text, const QString &wanted)
{
    const QString needle = plainLookalike(wanted);
    const qsizetype found = needle.isEmpty() ? -1 : plainLookalike(text).indexOf(needle);
    if (found < 0)
        return {};
    const qsizetype first = positionOfVisible(text, found);
    const qsizetype last = positionOfVisible(text, found + needle.size() - 1);
    const QString lines = quoteLines(text, first, last);
    const bool isWhiteSpace = withoutSpaces(lines).contains(withoutSpaces(wanted));
    return u"The text at line %1 differs from it only in %2. There the file has:\n%3%4"_s.arg(
        QString::number(lineNumberAt(text, first)),
        isWhiteSpace ? u"white space (tabs, indentation or line breaks)"_s
                     : u"characters that are hard to tell apart"_s,
        lines, firstDifference(text, first, QStringView(wanted).sliced(positionOfVisible(wanted, 0))));
}

/// Returns each pair of neighbouring characters in `line`, as one number.
QSet<uint> pairsIn(QStringView line)
{
    QSet<uint> pairs;
    line = line.trimmed().left(maxQuoteLength);
    for (qsizetype index = 1; index < line.size(); ++index)
        pairs.insert(uint(line[index - 1].unicode()) << 16 | line[index].unicode());
    return pairs;
}

/// Finds the line that is most like the longest line of `wanted`, by the share of pairs that they have in
/// common.
QString nearestLinesHint(const QString &text, const QString &wanted)
{
    const QList<QStringView> wantedLines = QStringView(wanted).split(u'\n');
    const auto longest =
        std::ranges::max_element(wantedLines, {}, [](QStringView line) { return line.trimmed().size(); });
    const QSet<uint> wantedPairs = pairsIn(*longest);
    const QList<QStringView> lines = QStringView(text).split(u'\n');
    qsizetype nearest = -1;
    double best = 0.4;
    for (qsizetype index = 0; index < lines.size() && !wantedPairs.isEmpty(); ++index) {
        const QSet<uint> pairs = pairsIn(lines[index]);
        const auto common =
            std::ranges::count_if(pairs, [&wantedPairs](uint pair) { return wantedPairs.contains(pair); });
        if (const double likeness = 2.0 * common / (pairs.size() + wantedPairs.size()); likeness > best) {
            best = likeness;
            nearest = index;
        }
    }
    if (nearest < 0)
        return {};
    const qsizetype first = std::max<qsizetype>(0, nearest - (longest - wantedLines.begin()) - 1);
    QString quote;
    for (const QStringView line : lines.mid(first, wantedLines.size() + 2))
        quote += u'\n' + line.toString();
    return u"The nearest text, from line %1 on, is:%2"_s.arg(QString::number(first + 1),
                                                             abridged(quote, maxQuoteLength));
}

QString divergenceHint(const QString &text, const QString &wanted)
{
    const QStringView firstLine = QStringView(wanted).left(wanted.indexOf(u'\n'));
    const qsizetype start = isBlank(firstLine) ? -1 : text.indexOf(firstLine);
    if (start < 0 || text.indexOf(firstLine, start + 1) >= 0)
        return {};
    const auto divergence = std::ranges::mismatch(QStringView(text).sliced(start), wanted);
    const qsizetype position = std::min(text.size() - 1, qsizetype(divergence.in1 - text.constData()));
    const qsizetype last = std::min(text.size() - 1, start + wanted.size() - 1);
    return u"Its beginning matches at line %1, but line %2 differs. There the file has:\n%3"_s.arg(
        QString::number(lineNumberAt(text, start)), QString::number(lineNumberAt(text, position)),
        quoteLines(text, position, std::max(position, last)));
}

} // namespace

QString explainNoMatch(const QByteArray &view, const QByteArray &oldText)
{
    const QString haystack = QString::fromUtf8(view);
    const QString needle = QString::fromUtf8(oldText);
    QString hint = lookalikeHint(haystack, needle);
    if (hint.isEmpty())
        hint = divergenceHint(haystack, needle);
    if (hint.isEmpty())
        hint = nearestLinesHint(haystack, needle);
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
