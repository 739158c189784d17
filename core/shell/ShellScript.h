#pragma once

#include "core/shell/SyntaxTree.h"

namespace systole {

/// One statement of a command line, as bash would read it.
struct ShellCommand {
    struct Redirection {
        ShellWord target;
        bool writes = false;
    };

    QString source;
    qsizetype start = 0; ///< The position of `source` in the line.
    QList<ShellWord> assignments;
    QList<ShellWord> words; ///< Empty for a loop, a function, a group or a similar construct.
    QList<Redirection> redirections; ///< Only the redirections to and from files.
    /// True if the fields above describe everything that the statement does.
    bool isPlain = true;
    /// Every folder that the statement may run in, given the `cd` commands before it. An empty string means
    /// any folder.
    QStringList folders;
};

/// Lists the commands of a parsed command line.
struct ShellScript {
    /// Every command, including the commands in substitutions and loops.
    QList<ShellCommand> commands;
    /// True if exit code 1 can only come from grep, diff, test or a similar program, and so means "no".
    bool exitOneMeansNo = false;

    /// `folders` lists every folder in which the line may start, like ShellCommand::folders.
    static ShellScript of(const Statements &statements, const QStringList &folders, const QString &home);
};

QStringList textsOf(const QList<ShellWord> &words);

} // namespace systole
