#pragma once

#include "core/shell/PathUse.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// One command within a command line, and what it would do.
struct CommandPart {
    enum class Git { NotUsed, Reads, ReadsTracked, ReadsHistory, Writes };

    QString source;
    /// Of `source` in the line; for a part of an inline script, of the part that runs it.
    qsizetype start = 0;
    qsizetype length = 0;

    /// Without quotes, harmless wrappers and harmless assignments.
    QStringList words;
    /// What an allow rule may match: all of its words, and `words`.
    QStringList names;
    /// What a rule that restricts may match as well: "rm x" for "sudo /bin/rm x".
    QStringList disguises;

    bool understood = false; ///< `words` and `paths` tell all that it does.
    bool opaque = false; ///< It could be any command at all.
    bool unparsed = false; ///< It is opaque because the line could not be read.
    bool needsExactRule = false; ///< The start of its words says too little, as when it runs another.
    bool readOnly = false; ///< But for its redirections.
    Git git = Git::NotUsed;
    QStringList gitFolders; ///< Where git may start. An empty one stands for any.
    QList<PathUse> paths;
};

struct CommandAnalysis {
    struct Surroundings {
        const WorkspaceView &workspace;
        QString folder;
        QString home;
        std::function<QString(const QString &)> hostPath; ///< As in WordSurroundings.
    };

    QList<CommandPart> parts; ///< At least one.
    bool exitOneIsAnAnswer = false;

    /// Runs shfmt and reads folders, so it blocks. Nothing of the line is run.
    static CommandAnalysis of(const QString &line, const Surroundings &surroundings);
};

} // namespace systole
