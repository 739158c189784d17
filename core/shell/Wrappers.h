#pragma once

#include <QStringList>

#include <optional>

namespace systole {

/// Looks through the programs that only run another, such as `timeout 5` and `nice`.
struct Unwrapped {
    qsizetype program = 0; ///< The index of the first word that is no such wrapper's.
    bool getsMoreArguments = false; ///< From xargs.
};

Unwrapped unwrap(const QStringList &words);

/// Whether the command runs another in a way that changes what that may do, as sudo and `find -exec` do, or
/// that is not understood. The other could start at any later word.
bool runsAnother(const QStringList &words);

/// Where among `words` a command may start: at `program` and, if that runs another, at the words after it.
QList<qsizetype> possibleStarts(const QStringList &words, qsizetype program);

/// The words that the command has a shell read, as with `bash -c` and eval.
struct InlineScript {
    qsizetype first = 0;
    qsizetype count = 0; ///< None if the shell reads its input, which could be anything.
    bool isFile = false; ///< The word only names the script.
};

std::optional<InlineScript> inlineScriptIn(const QStringList &words);

/// Whether `NAME=value` before a command cannot make it another program, or load one.
bool isHarmlessAssignment(const QString &assignment);

/// "rm" for "/bin/rm".
inline QString programName(const QStringList &words)
{
    return words.value(0).section(u'/', -1);
}

} // namespace systole
