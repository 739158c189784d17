#pragma once

#include "core/calls/Decision.h"
#include "core/protocol/Event.h"
#include "core/session/SessionSetup.h"

namespace systole {

/// A session's Policy, kept in step with what the user decides and with the settings files.
class SessionPermissions : public QObject
{
    Q_OBJECT

public:
    /// `readableFolder` and `privateTmp` are the session's own.
    SessionPermissions(const SessionSetup &setup, const QString &readableFolder, const QString &privateTmp);

    /// The same object for as long as this lives.
    const Policy &policy() const { return m_policy; }

    /// Fails for bypassPermissions, unless the session started in that mode.
    Result<void> checkMayUse(PermissionMode mode) const;
    void setMode(PermissionMode mode);

    /// Takes up the rules that a decision allows from now on.
    void applyDecision(const Decision &decision);

    /// Until endTurn(), as a command that the user has sent asks.
    void allowForTurn(const QStringList &rules);
    void endTurn();
    void setSkillFolders(const QStringList &folders);

    /// Reads rules, trust and hooks again. If a file is broken, all stays as it is.
    void reload();

signals:
    void eventEmitted(const systole::EventData &event);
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
