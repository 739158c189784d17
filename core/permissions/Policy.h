#pragma once

#include "core/permissions/Rule.h"
#include "core/settings/Locations.h"

namespace systole {

/// All that decides what the agent may do.
struct Policy {
    PermissionMode mode = PermissionMode::Default;
    bool canAsk = true;
    bool managedRulesOnly = false;
    SandboxSettings sandbox;

    // Symlinks are resolved in all of these.
    QString home;
    QStringList workFolders; ///< The project first.
    QStringList readableFolders; ///< Outside the project, but the agent's own: commands' output, and skills.
    QStringList protectedFolders; ///< Systole's settings and data, and what git would execute in the project.
    QStringList secretStores;
    QString privateTmp; ///< What sandboxed commands know as /tmp.

    QList<Rule> allow;
    QList<Rule> ask;
    QList<Rule> deny;

    static Result<Policy> fromSettings(const Settings &settings, const QString &projectRoot,
                                       const Locations &locations);

    /// With the rules that "Always allow" has offered, or that a skill brings.
    Policy allowing(const QStringList &rules, RuleText::Source source = RuleText::Source::Other) const;

    bool mayAsk() const { return canAsk && mode != PermissionMode::DontAsk; }

    /// Where the modes that allow edits allow them.
    bool isInEditableFolder(const QString &path) const;

    /// Whether a rule denies every call of the tool, so that the model need not know of it.
    bool hides(const QString &tool) const;

    /// Where the file is that a sandboxed command knows as `path`.
    QString hostPath(const QString &path) const;
    bool isInPrivateTmp(const QString &path) const;

    /// A folder that the user has opened inside a store, such as ~/.config/fish, does not count as part of
    /// it.
    bool isInSecretStore(const QString &path) const;
    /// Whether `path` is in a store of secrets, or is a private .env file.
    bool isSecret(const QString &path) const;

    /// Returns the names of repositories and of agents' configuration, which a sandboxed command may not
    /// create.
    static QStringList agentConfigurationNames();
    /// Writing here could make some other program run what the agent wrote, or change what the agent may do.
    bool isProtected(const QString &path) const;
    bool isProtected(const PathUse &use) const { return isProtected(use.real) || isProtected(use.named); }

    /// Whether `path` is the project, home, a system folder or a device, or holds one of them.
    bool isCriticalPath(const QString &path) const;
};

} // namespace systole
