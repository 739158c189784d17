#pragma once

#include "core/calls/Decision.h"
#include "core/protocol/Event.h"
#include "core/session/SessionSetup.h"

namespace systole {

/// Owns a session's Policy, and keeps it up to date with the user's decisions and the settings files.
class SessionPermissions : public QObject
{
    Q_OBJECT

public:
    /// `readableFolder` holds the session's saved tool output, which the model may read. `privateTmp` is the
    /// sandbox's own temporary folder.
    SessionPermissions(const SessionSetup &setup, const QString &readableFolder, const QString &privateTmp);

    /// Returns the policy. The reference stays valid, and reflects updates, for the lifetime of this object.
    const Policy &policy() const { return m_policy; }

    /// Fails for bypassPermissions, unless the session started in that mode.
    Result<void> checkMayUse(PermissionMode mode) const;
    void setMode(PermissionMode mode);

    /// Adds and saves the allow rules that the user chose in `decision`.
    void applyDecision(const Decision &decision);

    /// Allows `rules` until endTurn(). A custom command that the user has sent can ask for such rules.
    void allowForTurn(const QStringList &rules);
    void endTurn();
    /// Lets the model read these folders, in place of the skill folders that were set before.
    void setSkillFolders(const QStringList &folders);

    /// Reloads the rules, trust and hooks. If a settings file is invalid, the current settings are kept.
    void reload();

signals:
    void eventEmitted(const systole::EventData &event);
    /// Emitted after a successful reload(). `isNewlyTrusted` is true if the project was not trusted before
    /// it, and now is.
    void reloaded(const systole::Project &project, bool isNewlyTrusted);

private:
    void applySettings(const Project &project);

    const SessionSetup &m_setup;
    QString m_readableFolder;
    QStringList m_skillFolders;
    QStringList m_turnRules;
    QString m_privateTmp;
    Policy m_policy;
    FolderTrust::State m_trust;
    QString m_lastProblem;
};

} // namespace systole
