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
    /// True if the command could run on a throwaway overlay: the system can mount one, and the call allows
    /// it.
    bool mayRunOnTrial = false;
    /// True if an earlier command of the same response has changes on trial, which this command should see.
    bool followsTrial = false;
    QStringList namedView; ///< The paths outside the work folders that the sandbox shows.
    QStringList view; ///< The real paths of `namedView`.
    QStringList wantedPaths; ///< The further paths that the model asks the sandbox to show.
    QStringList hosts; ///< The hosts that the model asks for, in the form of parseHostEntry().
    int forwardedPort = 0;
    bool wantsSecrets = false; ///< The model asks for the real values in the project's .env files.
    bool isApproved = false; ///< The user, or in auto mode a model, was asked about this call, and agreed.
    bool isApprovedByModel = false;

    // The paths that the checkpoint before a command could not save, and the error if the checkpoint failed.
    QStringList uncovered;
    QString checkpointProblem;
};

} // namespace systole
