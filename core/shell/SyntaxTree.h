#pragma once

#include "core/shell/ShellWord.h"

#include <memory>
#include <vector>

namespace systole {

struct Statement;
using Statements = std::vector<Statement>;

/// The text that follows the line of a `<<` redirection.
struct HereDocument {
    QString delimiter;
    bool isQuoted = false; ///< True if bash expands nothing in the text.
    bool stripsTabs = false;
    bool isCertain = true; ///< True if the text has no variable and no substitution.
    Statements substitutions;
};

struct Redirection {
    QString operation; ///< Such as ">>" or "<&".
    ShellWord target;
    bool setsVariable = false; ///< True for {NAME}>file.
    std::shared_ptr<const HereDocument> document;
};

/// A node in the syntax tree of a command line. It holds what the permission checks need, and no more.
struct Statement {
    enum class Kind {
        Call, ///< A program or function with its arguments, or only assignments or redirections.
        And,
        Or,
        Pipe,
        Subshell,
        Group, ///< Braces, `if` or `time`, which do nothing but run each inner statement at most once.
        Test, ///< `[[ … ]]`.
        Other ///< A loop, `case`, a function's definition, a declaration or arithmetic.
    };

    Kind kind = Kind::Call;
    QString source; ///< Empty for And, Or and Pipe.
    qsizetype start = 0; ///< The position of `source` in the line.
    QList<ShellWord> assignments;
    QList<ShellWord> words; ///< Empty unless this is a Call.
    QList<Redirection> redirections;
    /// The statements of the body and of substitutions, in source order. And, Or and Pipe have two.
    Statements inner;
    Statements inRedirections; ///< The statements of substitutions in the redirections' targets.
    bool isNegated = false;
    bool isInBackground = false;
};

/// Parses `line` as bash would. Returns std::nullopt for a syntax error, and for the rare constructs in which
/// a command could hide because bash reads them by special rules.
std::optional<Statements> parseShell(const QString &line);

} // namespace systole
