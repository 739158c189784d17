#pragma once

#include "core/base/Paths.h"
#include "core/protocol/Permission.h"
#include "core/protocol/Place.h"
#include "core/shell/CommandAnalysis.h"

#include <QHash>

namespace systole {

/// Describes what a tool call wants to do, with its path resolved or its command analysed.
struct Action {
    using Kind = ActionKind;

    QString tool;
    Kind kind = Kind::Internal;
    QString namedPath; ///< The path that the model named, made absolute and clean.
    QString realPath; ///< `namedPath` with symlinks resolved.
    QHash<QString, QString> parameters; ///< The members of the call's input that are plain values.
    /// The text that rules match: a skill with its arguments, a kind of subagent, or a host.
    QString subject;
    bool claimsReadOnly = false; ///< True if the MCP server declares the tool read-only.
    std::optional<Permission> hookDecision; ///< The hooks' decision, if any. An objection counts as Deny.
    /// True if a project's hook allows the call. That covers only what the sandboxed hook could do itself.
    bool projectHookAllows = false;

    QString folder; ///< The folder in which a command starts.
    CommandAnalysis command;
    Confinement confinement = Confinement::Sandbox;
    /// Set if the command runs outside the sandbox because the sandbox is unavailable.
    QString sandboxProblem;
    Place place = Place::Project; ///< The place in which a sandboxed command was allowed to write.
    bool wantsSecrets = false; ///< The model asks for the real values in the project's .env files.
    bool isApproved = false; ///< The user was asked about this call, and agreed.

    // The paths that the checkpoint before a command could not save, and the error if the checkpoint failed.
    QStringList uncovered;
    QString checkpointProblem;
};

} // namespace systole
