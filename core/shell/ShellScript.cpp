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

bool isPair(const Statement &statement)
{
    using enum Statement::Kind;
    return statement.kind == And || statement.kind == Or || statement.kind == Pipe;
}

bool answersWithExitOne(const Statement &statement)
{
    if (isPair(statement)) {
        const Statement &left = statement.inner.front();
        return answersWithExitOne(statement.inner.back())
            && (statement.kind != Statement::Kind::And || answersWithExitOne(left)
                || left.words.value(0).text == u"cd");
    }
    static const QRegularExpression question(uR"(^(git )?([ef]?grep|rg|diff|cmp|test|\[) )"_s);
    return statement.kind == Statement::Kind::Test
        || question.match(textsOf(statement.words).join(u' ')).hasMatch();
}

ShellCommand commandOf(const Statement &statement)
{
    static const QRegularExpression stream(uR"(\A(\d+-?|-)\z)"_s);
    static const QRegularExpression noFile(uR"(\A/dev/(null|stdout|stderr|stdin)\z)"_s);
    ShellCommand command{statement.source, statement.start, statement.assignments, statement.words};
    command.isPlain = statement.kind != Statement::Kind::Test && statement.kind != Statement::Kind::Other;
    for (const auto &[operation, target, setsVariable, document] : statement.redirections) {
        command.isPlain &= target.certain && !setsVariable && (!document || document->isCertain);
        if (!operation.startsWith(u"<<") && !target.text.contains(operation.endsWith(u'&') ? stream : noFile))
            command.redirections.append({target, !operation.startsWith(u'<') || operation == u"<>"});
    }
    return command;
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

    explicit Walker(const QString &home)
        : m_home(home)
    {
    }

    QStringList walkAll(const Statements &statements, QStringList folders)
    {
        for (const Statement &statement : statements)
            folders = walk(statement, folders).always;
        return folders;
    }

    QList<ShellCommand> commands;

private:
    PossibleFolders walk(const Statement &statement, const QStringList &folders)
    {
        using enum Statement::Kind;
        const bool isGroup = isPair(statement) || statement.kind == Subshell || statement.kind == Group;
        ShellCommand command = commandOf(statement);
        command.folders = folders;
        if (!isGroup || !command.isPlain || !command.redirections.isEmpty())
            commands.append(command);
        walkAll(statement.inRedirections, folders);
        for (const Redirection &redirection : statement.redirections) {
            if (redirection.document)
                walkAll(redirection.document->substitutions, folders);
        }

        PossibleFolders after{folders, folders};
        if (isPair(statement)) {
            after = walkPair(statement, folders);
        } else if (const QStringList inside = walkAll(statement.inner, folders); statement.kind == Call) {
            after = afterCall(command);
        } else if (statement.kind != Subshell && inside != folders) {
            // A loop or a function may change the folder any number of times.
            after.always = isGroup ? inside : united(inside, {QString()});
            after.onSuccess = after.always;
        }

        if (statement.isInBackground)
            return {folders, folders};
        return statement.isNegated ? PossibleFolders{after.always, after.always} : after;
    }

    PossibleFolders walkPair(const Statement &pair, const QStringList &folders)
    {
        const PossibleFolders left = walk(pair.inner.front(), folders);
        if (pair.kind == Statement::Kind::Pipe) {
            walk(pair.inner.back(), folders);
            return {folders, folders};
        }
        const bool needsSuccess = pair.kind == Statement::Kind::And;
        const PossibleFolders right = walk(pair.inner.back(), needsSuccess ? left.onSuccess : left.always);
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

    QString m_home;
};

} // namespace

ShellScript ShellScript::of(const Statements &statements, const QStringList &folders, const QString &home)
{
    Walker walker(home);
    walker.walkAll(statements, folders);
    return {walker.commands, !statements.empty() && answersWithExitOne(statements.back())};
}

QStringList textsOf(const QList<ShellWord> &words)
{
    QStringList texts;
    for (const ShellWord &word : words)
        texts.append(word.text);
    return texts;
}

} // namespace systole
