#pragma once

#include "core/base/Paths.h"
#include "core/protocol/Permission.h"
#include "core/shell/CommandAnalysis.h"

#include "core/protocol/Place.h"
#include <QHash>

namespace systole {

/// What a tool call wants to do, with its path resolved or its command analysed.
struct Action {
    using Kind = ActionKind;

    QString tool;
    Kind kind = Kind::Internal;
    QString namedPath; ///< Absolute and clean, as the model named it.
    QString realPath;
    QHash<QString, QString> parameters; ///< The call's input, as far as it is plain values.
    QString subject; ///< For rules: a skill with its arguments, a kind of subagent, or a host.
    bool claimsReadOnly = false; ///< By its server's word.
    std::optional<Permission> hookWish;
    bool projectHookAllows = false; ///< That reaches no further than the hook itself can.

    QString folder; ///< Where a command starts.
    CommandAnalysis command;
    Confinement confinement = Confinement::Sandbox;
    QString sandboxProblem; ///< Set if it runs outside because the sandbox cannot be had.
    Place place = Place::Project; ///< Where a command in the sandbox was allowed to write.
    bool wantsSecrets = false; ///< The model asks for the real values in the project's .env files.
    bool isApproved = false; ///< The user was asked about this call, and agreed.

    // What the checkpoint before a command could not save.
    QStringList uncovered;
    QString checkpointProblem;
};

} // namespace systole
