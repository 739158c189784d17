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
    qsizetype start = 0; ///< Of `source` in the line.
    QList<ShellWord> assignments;
    QList<ShellWord> words; ///< None for a loop, a function, a group and the like.
    QList<Redirection> redirections; ///< To and from files.
    /// Whether the above is all that it does.
    bool isPlain = true;
    /// Each folder that it may run in, after the `cd`s before it. An empty one stands for any.
    QStringList folders;
};

struct ShellScript {
    /// Every command, those in substitutions and loops too.
    QList<ShellCommand> commands;
    /// Exit code 1 can only have come from grep, diff, test or the like, and so means "no".
    bool exitOneIsAnAnswer = false;

    static ShellScript of(const SyntaxTree &tree, const QStringList &folders, const QString &home);
};

QStringList textsOf(const QList<ShellWord> &words);

} // namespace systole
