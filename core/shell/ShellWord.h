#pragma once

#include "core/platform/FileTree.h"

#include <QStringList>

#include <functional>
#include <optional>

namespace systole {

struct ShellWord {
    /// Without its quotes or, if it is not certain, as it was written.
    QString text;
    /// With a backslash before each character that was quoted. For a word such as "$HOME/x" it is a guess,
    /// and for most that are not certain there is none.
    std::optional<QString> pattern;
    /// It holds no variable and no substitution.
    bool certain = false;
};

/// Where bash expands a word.
struct WordSurroundings {
    QString folder; ///< Empty if it is not known.
    QString home;
    /// From an absolute path as the command sees it to the same file as Systole does.
    std::function<QString(const QString &)> hostPath;
    FileTree files;
};

/// The arguments that braces, "~" and wildcards make of a word, or nothing if they cannot be told. Reads
/// folders.
std::optional<QStringList> expandWord(const ShellWord &word, const WordSurroundings &surroundings);

/// The patterns that braces make of one, or nothing if they cannot be told.
std::optional<QStringList> expandBraces(const QString &pattern);

/// `text` as a pattern that stands only for itself.
QString quotedPattern(QString text);
QString unquotedPattern(QString pattern);

} // namespace systole
