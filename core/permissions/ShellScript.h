#pragma once

#include "core/process/RunProcess.h"

namespace systole {

/// One command within a command line.
struct CommandPart {
    /// Its words, unquoted and joined by spaces. What is no plain word stands as it was written.
    QString text;

    /// Whether `text` tells all that it does: no expansion, assignment or redirection to a file.
    bool understood = false;

    /// It could not be parsed, so `text` may hold any number of commands.
    bool unparsed = false;

    bool operator==(const CommandPart &) const = default;
};

struct ShellScript {
    /// Every command in it, those in substitutions and loops too.
    QList<CommandPart> parts;

    /// Exit code 1 can only have come from grep, diff, test or the like, and so means "no".
    bool exitOneIsAnAnswer = false;

    /// The whole line as one part that is not understood.
    static ShellScript unparsed(const QString &command) { return {{{command.trimmed(), false, true}}}; }
};

/// Parses with shfmt; nothing is run. What shfmt refuses is ShellScript::unparsed().
QFuture<ShellScript> parseShell(const QString &command, QObject *owner);

} // namespace systole
