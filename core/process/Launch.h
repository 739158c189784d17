#pragma once

#include "core/checkpoints/TreeScan.h"
#include "core/network/NetworkGateway.h"
#include "core/process/ProtectedPathMonitor.h"
#include "core/process/ShellJob.h"
#include "core/process/Trial.h"

namespace systole {

class UserFunctions;

/// All that is needed to start one command that has been allowed. GuardedRunner::prepare() returns it.
struct Launch {
    struct Context {
        const Action &action;
        const Policy &policy;
        SessionSandbox &sandbox;
        UserFunctions &functions;
    };

    ProcessSpec bash;
    Confinement confinement = Confinement::Sandbox;
    CommandTrust trust = CommandTrust::None;
    Place place = Place::Project;
    bool writes = true; ///< False if the command only reads, or sees the project read-only.
    TrialPtr trial; ///< Set if `place` is Place::Trial.
    ShellJob::Setup setup;
    std::shared_ptr<const CommandNetwork> network; ///< Set if the command has been granted hosts or a port.
    QStringList view; ///< The paths outside the work folders that every sandboxed command sees.
    QStringList withheldVariables; ///< The user's variables that the command does not get.
    ProtectedPathMonitor monitor; ///< The protected paths as they were before the command.
    bool masksSecrets = false; ///< True if the command sees a .env file whose values are masked.
    QString checkpointProblem; ///< Set if the command's changes could not be rewound.

    /// Returns a copy with the parts that take time: the overlay, the network and the sandbox's mounts.
    /// `checkpoint` is the one before the command, if it needs one. Blocks.
    Result<Launch> completed(const Context &context, const ScanResult &checkpoint) const;

    bool needsCheckpoints() const { return writes && place != Place::Trial; }

    /// Returns true if the command could create configuration that other programs execute. Returns false on
    /// an overlay, where the review would show such a change.
    bool needsGuarding() const
    {
        return writes && confinement != Confinement::Outside && place == Place::Project;
    }

private:
    Result<void> enterSandbox(const Context &context);
};

} // namespace systole
