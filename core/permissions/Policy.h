#pragma once

#include "core/permissions/Rule.h"
#include "core/settings/Locations.h"

namespace systole {

/// All that decides what the agent may do.
struct Policy {
    PermissionMode mode = PermissionMode::Default;
    bool canAsk = true;

    /// The project first. Symlinks are resolved in all of these.
    QStringList workFolders;
    /// Outside the project, but the agent's own: its commands' output.
    QStringList readableFolders;
    /// Systole's settings and data.
    QStringList protectedFolders;

    QList<Rule> allow;
    QList<Rule> ask;
    QList<Rule> deny;

    static Result<Policy> fromSettings(const PermissionSettings &settings, const QString &projectRoot,
                                       const Locations &locations);

    /// Whether a command's verdict can depend on its parts.
    bool hasCommandPatterns() const;

    /// Writing here could make some other program run what the agent wrote, or change what the agent may do.
    bool isProtected(const QString &path) const;
};

} // namespace systole
