#include "core/shell/ShellScript.h"

#include "core/shell/Wrappers.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxFolders = 16;

QStringList united(QStringList folders, const QStringList &more)
{
    folders += more;
    folders.removeDuplicates();
    return folders.size() > maxFolders ? folders.first(maxFolders - 1) << QString() : folders;
}

/// Visits the statements in execution order and tracks the working folder.
class Walker
{
public:
    /// The working folders that the shell may be in after a statement.
    struct PossibleFolders {
        QStringList onSuccess;
        QStringList always;
    };

    Walker(const SyntaxTree &tree, const QString &home)
        : m_tree(tree)
        , m_home(home)
    {
    }

    QStringList walkAll(const QJsonValue &node, QStringList folders)
    {
        for (const QJsonValue &statement : m_tree.statementsIn(node))
            folders = walk(statement, folders).always;
        return folders;
    }

    bool exitOneMeansNo(const QJsonValue &statement) const
    {
        const QJsonValue command = statement[u"Cmd"];
        if (SyntaxTree::typeOf(command) == u"BinaryCmd") {
            const bool leftCanDecide = m_tree.operatorOf(command).startsWith("&&");
            return exitOneMeansNo(command[u"Y"])
                && (!leftCanDecide || exitOneMeansNo(command[u"X"])
                    || textsOf(wordsIn(command[u"X"][u"Cmd"])).value(0) == u"cd");
        }
        static const QRegularExpression question(uR"(^(git )?([ef]?grep|rg|diff|cmp|test|\[) )"_s);
        return SyntaxTree::typeOf(command) == u"TestClause"
            || question.match(textsOf(wordsIn(command)).join(u' ')).hasMatch();
    }

    QList<ShellCommand> commands;

private:
    PossibleFolders walk(const QJsonValue &statement, const QStringList &folders)
    {
        static const QStringList groups{u"BinaryCmd"_s, u"Subshell"_s, u"Block"_s, u"IfClause"_s,
                                        u"TimeClause"_s};
        const QJsonValue node = statement[u"Cmd"];
        const QString type = SyntaxTree::typeOf(node);
        ShellCommand command = commandOf(statement);
        command.folders = folders;
        command.isPlain &= type == u"CallExpr" || type.isEmpty() || groups.contains(type);
        if (!groups.contains(type) || !command.isPlain || !command.redirections.isEmpty())
            commands.append(command);
        walkAll(statement[u"Redirs"], folders);

        PossibleFolders after{folders, folders};
        if (type == u"BinaryCmd") {
            after = walkPair(node, folders);
        } else if (const QStringList inside = walkAll(node, folders); type == u"CallExpr") {
            after = afterCall(command);
        } else if (type != u"Subshell" && inside != folders) {
            // A loop or a function may change the folder any number of times.
            after.always = groups.contains(type) ? inside : united(inside, {QString()});
            after.onSuccess = after.always;
        }

        if (statement[u"Background"].toBool())
            return {folders, folders};
        return statement[u"Negated"].toBool() ? PossibleFolders{after.always, after.always} : after;
    }

    PossibleFolders walkPair(const QJsonValue &pair, const QStringList &folders)
    {
        const QByteArray operation = m_tree.operatorOf(pair);
        const PossibleFolders left = walk(pair[u"X"], folders);
        const bool needsSuccess = operation.startsWith("&&");
        if (!needsSuccess && !operation.startsWith("||")) {
            walk(pair[u"Y"], folders);
            return {folders, folders};
        }
        const PossibleFolders right = walk(pair[u"Y"], needsSuccess ? left.onSuccess : left.always);
        const QStringList always = united(left.always, right.always);
        return {needsSuccess ? right.onSuccess : always, always};
    }

    PossibleFolders afterCall(const ShellCommand &command) const
    {
        const qsizetype program = unwrap(textsOf(command.words)).program;
        const QString name = command.words.value(program).text;
        if (name != u"cd" && name != u"pushd" && name != u"popd")
            return {command.folders, command.folders};

        const ShellWord home{.pattern = u"~"_s};
        const ShellWord target = name == u"cd" && command.words.size() == program + 1 ? home
            : command.words.size() == program + 2                                     ? command.words.last()
                                                                                      : ShellWord();
        QStringList reached = program > 0 ? command.folders : QStringList();
        for (const QString &folder : command.folders)
            reached = united(reached, foldersAfterCd(target, folder));
        return {reached, united(command.folders, reached)};
    }

    /// bash first resolves ".." in the path as written. If no such folder exists, bash follows the symlinks.
    QStringList foldersAfterCd(const ShellWord &target, const QString &from) const
    {
        const QStringList names = expandWord(target, {from, m_home, std::identity()}).value_or(QStringList());
        const QString name = names.size() == 1 ? names.first() : u"-"_s;
        if (name.startsWith(u'-') || (from.isEmpty() && !name.startsWith(u'/')))
            return {QString()};
        const QString path = name.startsWith(u'/') ? name : from + u'/' + name;
        return name.contains(u"..") ? QStringList{QDir::cleanPath(path), path}
                                    : QStringList{QDir::cleanPath(path)};
    }

    QList<ShellWord> wordsIn(const QJsonValue &node) const
    {
        QList<ShellWord> words;
        for (const QJsonValue word :
             SyntaxTree::typeOf(node) == u"CallExpr" ? node[u"Args"].toArray() : QJsonArray())
            words.append(m_tree.word(word));
        return words;
    }

    ShellCommand commandOf(const QJsonValue &statement) const
    {
        const QJsonValue node = statement[u"Cmd"];
        ShellCommand command{.words = wordsIn(node)};
        for (const QJsonValue assignment : node[u"Assigns"].toArray())
            command.assignments.append(
                {.text = m_tree.source(SyntaxTree::startOf(assignment), SyntaxTree::endOf(assignment)),
                 .certain = m_tree.word(assignment[u"Value"]).certain});

        int start = node.isObject() ? SyntaxTree::startOf(node) : SyntaxTree::startOf(statement);
        int end = SyntaxTree::endOf(node);
        for (const QJsonValue redirection : statement[u"Redirs"].toArray()) {
            addRedirection(command, redirection);
            start = std::min(start, SyntaxTree::startOf(redirection));
            end = std::max(end, SyntaxTree::endOf(redirection[u"Word"]));
        }
        command.source = m_tree.source(start, end);
        command.start = m_tree.source(0, start).size();
        return command;
    }

    void addRedirection(ShellCommand &command, const QJsonValue &redirection) const
    {
        static const QRegularExpression stream(uR"(\A(\d+-?|-)\z)"_s);
        static const QRegularExpression noFile(uR"(\A/dev/(null|stdout|stderr|stdin)\z)"_s);
        const QByteArray operation = m_tree.operatorOf(redirection);
        const ShellWord target = m_tree.word(redirection[u"Word"]);
        // {NAME}>file sets a variable.
        command.isPlain &= target.certain && !redirection[u"N"][u"Value"].toString().startsWith(u'{');

        if (operation.startsWith("<<"))
            command.isPlain &= m_tree.word(redirection[u"Hdoc"]).certain;
        else if (!(operation.indexOf('&') == 1 ? stream : noFile).match(target.text).hasMatch())
            command.redirections.append({target, !operation.startsWith('<') || operation.startsWith("<>")});
    }

    const SyntaxTree &m_tree;
    QString m_home;
};

} // namespace

ShellScript ShellScript::of(const SyntaxTree &tree, const QStringList &folders, const QString &home)
{
    Walker walker(tree, home);
    walker.walkAll(tree.statements(), folders);
    return {walker.commands, walker.exitOneMeansNo(tree.statements().last())};
}

QStringList textsOf(const QList<ShellWord> &words)
{
    QStringList texts;
    for (const ShellWord &word : words)
        texts.append(word.text);
    return texts;
}

} // namespace systole
