#pragma once

#include "core/permissions/Rule.h"
#include "core/settings/Locations.h"

namespace systole {

/// Holds the mode, folders and rules that decide what the agent may do.
struct Policy {
    PermissionMode mode = PermissionMode::Default;
    bool canAsk = true; ///< False if nobody is there to answer, as with -p. mayAsk() also considers the mode.
    bool managedRulesOnly = false; ///< True if only the administrator's allow rules apply.
    SandboxSettings sandbox;
    SettingsVariables variables;

    // Symlinks are resolved in all of the following paths.
    QString home;
    QStringList workFolders; ///< The project's root, followed by the added folders.
    /// The agent's own folders outside the project, which hold command output and skills.
    QStringList readableFolders;
    /// Systole's settings and data, and the paths in the project that git would execute.
    QStringList protectedFolders;
    QStringList secretStores; ///< The files and folders in which programs keep credentials.
    QString privateTmp; ///< The folder that sandboxed commands see as /tmp.

    QList<Rule> allow;
    QList<Rule> ask;
    QList<Rule> deny;

    static Result<Policy> fromSettings(const Settings &settings, const QString &projectRoot,
                                       const Locations &locations);

    /// Returns a copy with more allow rules, such as the rules offered by "Always allow" or declared by a
    /// skill.
    Policy allowing(const QStringList &rules, RuleText::Source source = RuleText::Source::Other) const;

    bool mayAsk() const { return canAsk && mode != PermissionMode::DontAsk; }

    /// Returns true if `path` is in a folder to which the modes that allow edits apply.
    bool isInEditableFolder(const QString &path) const;

    /// Returns true if a rule denies every call of `tool`, so that the model need not be offered the tool.
    bool hides(const QString &tool) const;

    /// Returns the host's path of the file that a sandboxed command sees as `path`.
    QString hostPath(const QString &path) const;
    bool isInPrivateTmp(const QString &path) const;

    /// Returns true if `path` is in a secret store. A folder that the user has opened inside a store, such as
    /// ~/.config/fish, is not treated as part of the store.
    bool isInSecretStore(const QString &path) const;
    /// Returns true if `path` is in a secret store or is a private .env file.
    bool isSecret(const QString &path) const;

    /// Returns the file names of repositories and of agents' configuration, which a sandboxed command may not
    /// create.
    static QStringList agentConfigurationNames();
    /// Returns true if writing to `path` could make another program run the agent's code, or could change
    /// what the agent may do.
    bool isProtected(const QString &path) const;
    bool isProtected(const PathUse &use) const { return isProtected(use.real) || isProtected(use.named); }

    /// Returns true if `path` is or contains the project, the home folder, a system folder or a device.
    bool isCriticalPath(const QString &path) const;
};

} // namespace systole
