#pragma once

#include "core/permissions/Policy.h"

namespace systole {

/// What a tool call wants to do, with its path resolved or its command parsed.
struct Action {
    enum class Kind { Internal, Read, Edit, Command };

    QString tool;
    Kind kind = Kind::Internal;
    QString namedPath; ///< Absolute and clean, as the model named it.
    QString realPath;
    QList<CommandPart> parts;
};

struct Verdict {
    /// From the most to the least permissive.
    enum class Outcome { Allow, Ask, Deny };

    /// The step of the chain that decided.
    enum class Step { DenyRule, AskRule, ProtectedPath, NeedsNoApproval, AllowRule, Mode, NothingAllows };

    Outcome outcome = Outcome::Ask;
    Step step = Step::NothingAllows;
    QString rule;

    bool operator==(const Verdict &) const = default;
};

/// Runs the chain. A command gets the strictest verdict of its parts. Where nobody can be asked, a step that
/// would ask denies.
Verdict judge(const Policy &policy, const Action &action);

/// Whether a rule keeps a file out of search results.
bool isHiddenFromSearch(const Policy &policy, const QString &path);

/// Tells the model why a call was denied, and what it can do.
QString explainDenial(const Verdict &verdict, const Action &action);

} // namespace systole
