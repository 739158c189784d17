#pragma once

#include <QStringList>

#include <optional>

namespace systole {

/// Locates the real program behind wrappers that only run another program, such as `timeout 5` and `nice`.
struct Unwrapped {
    qsizetype program = 0; ///< The index of the first word that does not belong to a wrapper.
    bool getsMoreArguments = false; ///< True if xargs appends more arguments.
};

Unwrapped unwrap(const QStringList &words);

/// Returns true if the command runs another command in a way that is not understood, or that changes what the
/// other command may do, as with sudo and `find -exec`. The other command could start at any later word.
bool runsAnother(const QStringList &words);

/// Returns the indexes in `words` at which a command may start: `program` and, if that program runs another
/// command, the words after it.
QList<qsizetype> possibleStarts(const QStringList &words, qsizetype program);

/// Locates the words that a command passes to a shell as a script, as with `bash -c` and eval.
struct InlineScript {
    qsizetype first = 0;
    qsizetype count = 0; ///< Zero if the shell reads its standard input, which could hold any script.
    bool isFile = false; ///< True if the word is only the name of a script file.
};

std::optional<InlineScript> inlineScriptIn(const QStringList &words);

/// Returns true if `NAME=value` before a command can neither change which program runs nor load other code.
bool isHarmlessAssignment(const QString &assignment);

/// Returns the program's name without its folder, such as "rm" for "/bin/rm".
inline QString programName(const QStringList &words)
{
    return words.value(0).section(u'/', -1);
}

} // namespace systole
