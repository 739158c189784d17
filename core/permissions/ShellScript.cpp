#include "core/permissions/ShellScript.h"

#include "core/base/Async.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString typeOf(const QJsonValue &node)
{
    return node[u"Type"].toString();
}

/// Reads the syntax tree that `shfmt --to-json` makes of `source`.
class SyntaxTree
{
public:
    explicit SyntaxTree(const QByteArray &source)
        : m_source(source)
    {
    }

    void collectParts(const QJsonValue &node, QList<CommandPart> &parts) const
    {
        // Statements carry no type; they are the nodes that have these members.
        if (node[u"Cmd"].isObject() || node[u"Redirs"].isArray()) {
            if (const auto part = partOf(node))
                parts.append(*part);
        }
        for (const QJsonValue child : node.toArray())
            collectParts(child, parts);
        for (const QJsonValue child : node.toObject())
            collectParts(child, parts);
    }

    bool exitOneIsAnAnswer(const QJsonValue &statement) const
    {
        const QJsonValue command = statement[u"Cmd"];
        if (typeOf(command) == u"BinaryCmd") {
            const bool leftCanDecide = operatorOf(command).startsWith("&&");
            return exitOneIsAnAnswer(command[u"Y"])
                && (!leftCanDecide || exitOneIsAnAnswer(command[u"X"])
                    || wordsOf(command[u"X"][u"Cmd"]).text.startsWith(u"cd "));
        }
        static const QRegularExpression question(uR"(^(git )?([ef]?grep|rg|diff|cmp|test|\[) )"_s);
        return typeOf(command) == u"TestClause" || question.match(wordsOf(command).text).hasMatch();
    }

private:
    QString sourceOf(const QJsonValue &node) const
    {
        const int start = node[u"Pos"][u"Offset"].toInt();
        return QString::fromUtf8(m_source.mid(start, node[u"End"][u"Offset"].toInt() - start));
    }

    /// From the source, because the tree's numbers for operators change between versions of shfmt.
    QByteArray operatorOf(const QJsonValue &node) const
    {
        return m_source.mid(node[u"OpPos"][u"Offset"].toInt(), 3);
    }

    /// The value of a word that needs no expansion.
    static std::optional<QString> plainValue(const QJsonValue &word, bool quoted = false)
    {
        static const QRegularExpression escape(uR"(\\(.))"_s);
        static const QRegularExpression escapeInQuotes(uR"(\\([$`"\\]))"_s);
        QString value;
        for (const QJsonValue part : word[u"Parts"].toArray()) {
            std::optional<QString> piece;
            if (typeOf(part) == u"Lit")
                piece = part[u"Value"].toString().replace(quoted ? escapeInQuotes : escape, u"\\1"_s);
            else if (typeOf(part) == u"SglQuoted")
                piece = part[u"Value"].toString();
            else if (typeOf(part) == u"DblQuoted")
                piece = plainValue(part, true);
            if (!piece || part[u"Dollar"].toBool())
                return std::nullopt;
            value += *piece;
        }
        return value;
    }

    CommandPart wordsOf(const QJsonValue &call) const
    {
        QStringList words;
        bool understood = call[u"Assigns"].toArray().isEmpty();
        for (const QJsonValue word : call[u"Args"].toArray()) {
            const auto value = plainValue(word);
            // With a space inside its first word, "git status" could be any program.
            understood &= value && (!words.isEmpty() || !value->contains(u' '));
            words.append(value.value_or(sourceOf(word)));
        }
        return {words.isEmpty() ? sourceOf(call) : words.join(u' '), understood};
    }

    bool touchesNoFile(const QJsonValue &redirection) const
    {
        const QString target = plainValue(redirection[u"Word"]).value_or(QString());
        const QByteArray operation = operatorOf(redirection);
        const bool joinsStreams = operation.startsWith(">&") && (target == u'1' || target == u'2');
        return joinsStreams || (target == u"/dev/null" && !operation.startsWith("<<"));
    }

    /// Nothing for a statement that only groups others.
    std::optional<CommandPart> partOf(const QJsonValue &statement) const
    {
        const QJsonValue command = statement[u"Cmd"];
        bool plainStreams = true;
        for (const QJsonValue redirection : statement[u"Redirs"].toArray())
            plainStreams &= touchesNoFile(redirection);
        const QString type = typeOf(command);
        if (type == u"CallExpr") {
            CommandPart part = wordsOf(command);
            part.understood &= plainStreams;
            return part;
        }
        const bool onlyGroups =
            type == u"BinaryCmd" || type == u"Subshell" || type == u"Block" || type == u"IfClause";
        if (onlyGroups && plainStreams)
            return std::nullopt;
        return CommandPart{sourceOf(statement), false};
    }

    QByteArray m_source;
};

} // namespace

QFuture<ShellScript> parseShell(const QString &command, QObject *owner)
{
    const QByteArray source = command.toUtf8();
    // shfmt reads a carriage return as white space, and bash as part of a word.
    if (source.contains('\r'))
        return readyFuture(ShellScript::unparsed(command));

    const ProcessSpec shfmt{
        u"shfmt"_s, {u"--to-json"_s, u"--language-dialect=bash"_s}, u"/"_s, childEnvironment()};
    return mapFuture(
        runProcess(shfmt, {.input = source}, owner), owner,
        [command, source](const Result<ProcessOutput> &output) {
            const bool parsed = output && output->exitCode == 0;
            const QJsonArray statements =
                QJsonDocument::fromJson(parsed ? output->standardOutput : "")[u"Stmts"].toArray();
            const SyntaxTree tree(source);
            ShellScript script;
            tree.collectParts(statements, script.parts);
            if (script.parts.isEmpty())
                return ShellScript::unparsed(command);
            script.exitOneIsAnAnswer = tree.exitOneIsAnAnswer(statements.last());
            return script;
        });
}

} // namespace systole
