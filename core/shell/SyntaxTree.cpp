#include "core/shell/SyntaxTree.h"

#include "core/platform/RunProcess.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

std::optional<SyntaxTree> SyntaxTree::parse(const QString &line, const ProcessSpec &shfmt)
{
    // shfmt treats a carriage return as white space, and lets a backslash continue a comment. bash does
    // neither.
    static const QRegularExpression readDifferently(uR"(\r|(^|[\s;&|()])#[^\n]*\\\n)"_s);
    if (readDifferently.match(line).hasMatch())
        return std::nullopt;

    SyntaxTree tree;
    tree.m_source = line.toUtf8();
    const auto output = runAndWait(shfmt, tree.m_source);
    if (!output || output->exitCode != 0)
        return std::nullopt;
    tree.m_statements = QJsonDocument::fromJson(output->standardOutput)[u"Stmts"].toArray();
    return tree.m_statements.isEmpty() ? std::nullopt : std::optional(tree);
}

QStringList SyntaxTree::shfmtArguments()
{
    return {u"--to-json"_s, u"--language-dialect=bash"_s};
}

ShellWord SyntaxTree::word(const QJsonValue &node) const
{
    if (const auto pattern = patternOf(node, false, false))
        return {unquotedPattern(*pattern), pattern, true};
    return {source(startOf(node), endOf(node)), patternOf(node, false, true)};
}

QList<QJsonValue> SyntaxTree::statementsIn(const QJsonValue &node) const
{
    QList<QJsonValue> found;
    const auto search = [&](const QJsonValue &child) {
        // Statements carry no type; they are the nodes that have these members.
        if (child[u"Cmd"].isObject() || child[u"Redirs"].isArray())
            found.append(child);
        else if (!hereDocumentIn(child))
            found += statementsIn(child);
    };
    for (const QJsonValue child : node.toArray())
        search(child);
    for (const QJsonValue child : node.toObject())
        search(child);
    std::ranges::sort(found, {}, startOf);
    return found;
}

std::optional<QString> SyntaxTree::patternOf(const QJsonValue &node, bool quoted, bool mayGuess) const
{
    static const QRegularExpression escapeInQuotes(uR"(\\([$`"\\]))"_s);
    QString pattern;
    for (const QJsonValue part : node[u"Parts"].toArray()) {
        const QString type = typeOf(part);
        QString value = part[u"Value"].toString();
        std::optional<QString> piece;
        if (type == u"Lit")
            piece = quoted ? quotedPattern(value.replace(escapeInQuotes, u"\\1"_s)) : value;
        else if (type == u"SglQuoted" && !part[u"Dollar"].toBool())
            piece = quotedPattern(value);
        else if (type == u"DblQuoted" && !part[u"Dollar"].toBool())
            piece = patternOf(part, true, mayGuess);
        else if (source(startOf(part), endOf(part)) == u"$?")
            piece = u"[0-9]*"_s; // This pattern matches any file that "$?" could name.
        else if (const auto document = quoted ? hereDocumentIn(part) : std::nullopt)
            piece = quotedPattern(*document);
        else if (mayGuess && pattern.isEmpty())
            piece = guessAt(part);
        if (!piece)
            return std::nullopt;
        pattern += *piece;
    }
    return pattern;
}

std::optional<QString> SyntaxTree::guessAt(const QJsonValue &part) const
{
    static const QRegularExpression home(uR"(\A\$(HOME|\{HOME(:?[?-].*)?\})\z)"_s);
    static const QRegularExpression here(
        uR"(\A(\$PWD|\$\{PWD(:?[?-].*)?\}|\$\(pwd\)|`pwd`|\$\(git rev-parse --show-toplevel\))\z)"_s);
    const QString written = source(startOf(part), endOf(part));
    if (home.match(written).hasMatch())
        return u"~"_s;
    return here.match(written).hasMatch() ? std::optional(u"."_s) : std::nullopt;
}

/// Returns the text inside `$(cat <<'EOF' … EOF)`. Models write commit messages in this form, which is only a
/// way of quoting.
std::optional<QString> SyntaxTree::hereDocumentIn(const QJsonValue &substitution) const
{
    static const QRegularExpression shape(uR"(\A\$\(cat <<'(\w+)'\n(.*?)\n\1\n\s*\)\z)"_s,
                                          QRegularExpression::DotMatchesEverythingOption);
    if (typeOf(substitution) != u"CmdSubst")
        return std::nullopt;
    const QRegularExpressionMatch match = shape.match(source(startOf(substitution), endOf(substitution)));
    if (!match.hasMatch() || match.captured(2).contains(match.captured(1)))
        return std::nullopt;
    return match.captured(2);
}

} // namespace systole
