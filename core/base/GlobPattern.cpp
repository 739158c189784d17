#include "core/base/GlobPattern.h"

#include "core/base/Text.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr QStringView wildcards = u"*?[{\\";

QString characterClass(QStringView members)
{
    QString expression = u"["_s;
    if (members.startsWith(u'!') || members.startsWith(u'^')) {
        expression += u"^/";
        members = members.sliced(1);
    }
    for (const QChar member : members)
        expression += member == u'-' ? u"-"_s : QRegularExpression::escape(QString(member));
    return expression + u']';
}

/// Removes the first token from `rest` and returns the token as a regular expression.
QString takeToken(QStringView &rest, bool startsSegment, int &openBraces)
{
    const auto take = [&rest](qsizetype length, const QString &expression) {
        rest = rest.sliced(length);
        return expression;
    };
    if (startsSegment && rest.startsWith(u"**/"))
        return take(3, u"(?:.*/)?"_s);
    if (startsSegment && rest == u"**")
        return take(2, u".*"_s);

    const QChar first = rest.front();
    if (first == u'*')
        return take(1, u"[^/]*"_s);
    if (first == u'?')
        return take(1, u"[^/]"_s);
    if (const qsizetype close = first == u'[' ? rest.indexOf(u']', 2) : -1; close > 0)
        return take(close + 1, characterClass(rest.sliced(1, close - 1)));
    if (first == u'{' && rest.contains(u'}')) {
        ++openBraces;
        return take(1, u"(?:"_s);
    }
    if (first == u',' && openBraces > 0)
        return take(1, u"|"_s);
    if (first == u'}' && openBraces > 0) {
        --openBraces;
        return take(1, u")"_s);
    }
    if (first == u'\\' && rest.size() > 1)
        rest = rest.sliced(1);
    const qsizetype length = rest.size() > 1 && rest.front().isHighSurrogate() ? 2 : 1;
    return take(length, QRegularExpression::escape(rest.first(length)));
}

} // namespace

GlobPattern::GlobPattern(QStringView pattern)
{
    QString expression;
    int openBraces = 0;
    for (QStringView rest = pattern; !rest.isEmpty();) {
        const qsizetype at = pattern.size() - rest.size();
        const bool startsSegment = at == 0 || QStringView(u"/{,").contains(pattern[at - 1]);
        expression += takeToken(rest, startsSegment, openBraces);
    }
    m_expression = wholeMatch(expression);
}

QString GlobPattern::escape(QStringView text)
{
    QString pattern;
    for (const QChar character : text) {
        if (wildcards.contains(character))
            pattern += u'\\';
        pattern += character;
    }
    return pattern;
}

QString GlobPattern::fixedStart(QStringView pattern)
{
    QString path;
    for (qsizetype at = 0; at < pattern.size(); ++at) {
        if (pattern[at] == u'\\' && at + 1 < pattern.size())
            ++at;
        else if (wildcards.contains(pattern[at]))
            return path.left(std::max<qsizetype>(path.lastIndexOf(u'/'), path.startsWith(u'/') ? 1 : 0));
        path += pattern[at];
    }
    return path;
}

qsizetype GlobPattern::literalLength(QStringView pattern)
{
    return std::ranges::find_first_of(pattern, wildcards) - pattern.begin();
}

} // namespace systole
