#include "ui/diff/Outline.h"

#include "ui/diff/ChangeText.h"

#include <QCoreApplication>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int maxLinesAbove = 1000;
constexpr qsizetype maxLineBytes = 200;

struct Definition {
    QString keyword; ///< Empty for a function.
    QString name;

    QString label() const { return keyword.isEmpty() ? name + u"()"_s : keyword + u' ' + name; }
};

QString textOf(const QByteArray &line)
{
    return QString::fromUtf8(line.left(maxLineBytes)).simplified();
}

qsizetype indentationOf(const QByteArray &line)
{
    return std::ranges::find_if(line, [](char byte) { return byte != ' ' && byte != '\t'; }) - line.begin();
}

/// Returns false for blank lines, comments, labels and lone brackets, which do not show what encloses a line.
bool isStructural(const QByteArray &line)
{
    const QByteArrayView text = QByteArrayView(line).trimmed();
    const bool isLabel = text.endsWith(':') && text.startsWith('p') && !text.contains(' ');
    return !text.isEmpty() && !QByteArrayView("#/*{)").contains(text.front()) && !isLabel;
}

std::optional<Definition> definitionIn(const QString &line)
{
    static const QRegularExpression type(
        uR"(\A(?:[a-z]+ )*?(class|struct|enum|interface|trait|impl|module|type) (?:class )?([\w:.]+))"_s);
    static const QRegularExpression named(
        uR"(\A(?:[a-z()]+ )*?(?|(?:def|fn|fun|function|sub|func(?: \([^)]*\))?) ([\w.]+)|(\w+) = (?:async )?(?:function\b|\([^)]*\).*=>)))"_s);
    static const QRegularExpression typed(
        uR"(\A(?!(?:if|else|for|while|switch|catch|return|with|elif|except|await|throw|new|assert|yield|raise|case|match|not)\b)(?|[\w:<>,\[\]*& ]+[ *&]([\w:~]+)\([^;]*|([\w:~]+)\([^;]*\)[^;=]*\{|(\w+::[\w~]+)\([^;]*)\z)"_s);
    if (const QRegularExpressionMatch match = type.match(line); match.hasMatch())
        return Definition{match.captured(1), match.captured(2).section(u':', 0, 0)};
    for (const QRegularExpression *function : {&named, &typed}) {
        if (const QRegularExpressionMatch match = function->match(line); match.hasMatch())
            return Definition{{}, match.captured(1)};
    }
    return std::nullopt;
}

std::optional<Definition> definitionAround(const QByteArrayList &lines, int index)
{
    while (index < lines.size() - 1 && QByteArrayView(lines[index]).trimmed().isEmpty())
        ++index;
    qsizetype depth = indentationOf(lines.value(index));
    for (int above = index - 1; depth > 0 && above >= std::max(0, index - maxLinesAbove); --above) {
        if (indentationOf(lines[above]) >= depth || !isStructural(lines[above]))
            continue;
        depth = indentationOf(lines[above]);
        if (auto definition = definitionIn(textOf(lines[above])))
            return definition;
    }
    return std::nullopt;
}

QString titleAt(const QByteArrayList &lines, int index)
{
    static const QRegularExpression import(uR"(\A(import|from \S+ import|# ?include|use|using|require)\b)"_s);
    static const QRegularExpression assignment(
        uR"(\A(?:[\w:<>*&]+ )*?[*&]?([\w.]+)(?:: [^=]+?)? ?:?=(?!=))"_s);
    const QString line = textOf(lines[index]);
    if (line.contains(import))
        return QCoreApplication::translate("Outline", "imports");
    const auto around = definitionAround(lines, index);
    if (around && around->keyword.isEmpty())
        return around->label();
    if (const auto own = definitionIn(line))
        return own->label();
    const QString name = assignment.match(line).captured(1);
    return name.isEmpty() ? line : name;
}

} // namespace

QString scopeOf(const QByteArrayList &lines, int index)
{
    const auto definition = index < lines.size() ? definitionAround(lines, index) : std::nullopt;
    return definition ? definition->label() : QString();
}

QString hunkTitle(const FileChange &change, int hunk)
{
    if (isWholeFileChange(change))
        return describeChange(change);
    for (const Side side : {Side::After, Side::Before}) {
        const LineRange &range = change.hunks()[hunk].on(side);
        for (int index = range.start; index < std::min(range.end(), range.start + 5); ++index) {
            if (!textOf(change.linesOn(side)[index]).isEmpty())
                return titleAt(change.linesOn(side), index);
        }
    }
    return QCoreApplication::translate("Outline", "blank lines");
}

} // namespace systole
