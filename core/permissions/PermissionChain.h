#pragma once

#include "core/permissions/Policy.h"

namespace systole {

enum class Permission { Allow, Ask, Deny }; // From the most to the least permissive.

/// What a tool call wants to do, with its path resolved or its command parsed.
struct Action {
    enum class Kind { Internal, Read, Edit, Command };

    QString tool;
    Kind kind = Kind::Internal;
    QString namedPath; ///< Absolute and clean, as the model named it.
    QString realPath;
    QList<CommandPart> parts;
    std::optional<Permission> hookWish;
};

struct Verdict {
    /// The step of the chain that decided.
    enum class Step {
        DenyRule,
        AskRule,
        Unparsed,
        Hook,
        ProtectedPath,
        NeedsNoApproval,
        AllowRule,
        Mode,
        NothingAllows
    };

    Permission outcome = Permission::Ask;
    Step step = Step::NothingAllows;
    QString rule;

    bool operator==(const Verdict &) const = default;
};

/// Runs the chain. A command gets the strictest verdict of its parts. Where nobody can be asked, a step that
/// would ask denies.
Verdict judge(const Policy &policy, const Action &action);

bool mayReadUnasked(const Policy &policy, const QString &realPath);

/// Whether a rule that restricts would apply to the action, or to any part of its command.
bool concerns(const Rule &rule, const Action &action);

/// Whether a rule keeps a file out of search results.
bool isHiddenFromSearch(const Policy &policy, const QString &path);

/// Tells the model why a call was denied, and what it can do.
QString explainDenial(const Verdict &verdict, const Action &action);

} // namespace systole
