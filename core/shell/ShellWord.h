#pragma once

#include "core/platform/FileTree.h"

#include <QStringList>

#include <functional>
#include <optional>

namespace systole {

/// One word of a shell command, before expansion.
struct ShellWord {
    /// The word without its quotes or, if `certain` is false, the word as it was written.
    QString text;
    /// The word with a backslash before each character that was quoted. For a word such as "$HOME/x" the
    /// pattern is a guess, and most other words that are not `certain` have no pattern.
    std::optional<QString> pattern;
    /// True if the word contains no variable and no substitution.
    bool certain = false;
};

/// The context in which bash expands a word.
struct WordSurroundings {
    QString folder; ///< The working folder. Empty if it is unknown.
    QString home;
    /// Maps an absolute path as the command sees it to the path under which Systole sees that file.
    std::function<QString(const QString &)> hostPath;
    FileTree files;
};

/// Expands the braces, "~" and wildcards in `word`. Returns the resulting arguments, or std::nullopt if they
/// cannot be determined. Reads folders.
std::optional<QStringList> expandWord(const ShellWord &word, const WordSurroundings &surroundings);

/// Expands the braces in `pattern`. Returns std::nullopt if the result cannot be determined.
std::optional<QStringList> expandBraces(const QString &pattern);

/// Escapes `text`, so that as a pattern it matches only itself.
QString quotedPattern(QStringView text);
QString unquotedPattern(QString pattern);

} // namespace systole
