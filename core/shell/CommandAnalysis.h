#pragma once

#include "core/shell/PathUse.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// Describes one command within a command line, and the effects it would have.
struct CommandPart {
    /// Says how the command uses git. It reads only names, the content of tracked files or content from the
    /// history, or it writes to the .git folder.
    enum class Git { NotUsed, Reads, ReadsTracked, ReadsHistory, Writes };

    QString source;
    /// The position of `source` in the line. A part of an inline script has the position of the part that
    /// runs the script.
    qsizetype start = 0;
    qsizetype length = 0;

    /// The command's words without quotes, harmless wrappers and harmless assignments.
    QStringList words;
    /// The texts that an allow rule may match: the command with its wrappers, and `words` joined by spaces.
    QStringList names;
    /// Further texts that a deny or ask rule may match, such as "rm x" for "sudo /bin/rm x".
    QStringList aliases;

    /// The assignments before the command, joined by spaces. Empty unless they and `words` fully describe it.
    QString assignments;
    bool understood = false; ///< True if `words` and `paths` fully describe the command.
    bool opaque = false; ///< True if the text does not reveal which command would run.
    bool unparsed = false; ///< True if the part is opaque because the line could not be parsed.
    /// True if the first words say too little for a prefix rule, as when the command runs another command.
    bool needsExactRule = false;
    bool readOnly = false; ///< True if the command only reads, apart from its redirections.
    Git git = Git::NotUsed;
    QStringList gitFolders; ///< The folders in which git may start. An empty string means any folder.
    QList<PathUse> paths;
};

/// Splits a command line into its commands and describes their effects, for the permission checks.
struct CommandAnalysis {
    struct Surroundings {
        const WorkspaceView &workspace;
        QString folder; ///< The folder in which the line starts to run.
        QString home;
        std::function<QString(const QString &)> hostPath; ///< See WordSurroundings::hostPath.
    };

    QList<CommandPart> parts; ///< Never empty.
    bool exitOneMeansNo = false; ///< See ShellScript::exitOneMeansNo.

    /// Analyses `line` without running any of it. Blocks, because it reads folders.
    static CommandAnalysis of(const QString &line, const Surroundings &surroundings);
};

} // namespace systole
