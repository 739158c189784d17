#pragma once

#include <QStringList>

namespace systole {

/// The paths of the files and folders that Systole uses outside a project.
struct Locations {
    QString home;
    QString managedConfig; ///< The folder of the settings that an administrator has set.
    QString userConfig;
    QString data;
    QString cache;
    QString claudeConfig; ///< Claude Code's folder, which Systole reads but never writes.
    QString codexConfig; ///< Codex's folder, which Systole reads but never writes.
    QString claudeManagedConfig;

    /// Returns the default locations, derived from HOME and the XDG variables.
    static Locations standard();

    QStringList ownFolders() const { return {userConfig, data, cache}; }
    QString userSettings() const;
    QString userMcpServers() const;
    /// Returns the path of .claude.json, in which Claude Code lists its MCP servers.
    QString claudeState() const;
    QString memoryFolder(const QString &projectRoot) const;
    QString projectChoices() const;
    QString undoJournals() const;
    /// Returns the folder in which checkpoints keep their copies of projects.
    QString snapshots() const;
    QString windowLayout() const;
    QString openSessions() const;
    QString log() const;
    /// Returns the folder that is locked while a token is renewed.
    QString signInLock() const;
    /// Returns the folder that holds the locks of exclusive MCP servers.
    QString serverLocks() const;

    /// Returns the folder that holds a subfolder with the state of each of a project's jobs.
    QString jobStates(const QString &projectRoot) const;
    /// Returns the file with the id by which OpenAI tells this installation from the user's others.
    QString hostId() const;
    /// Returns the folder with the socket of `systole serve`. Machines that share a home folder have one
    /// each.
    QString engineFolder() const;
    QString unsentPromptFolder(const QString &sessionId) const;
    QString draftFolder(const QString &sessionId) const;
    /// Returns the file that keeps the user's work on the reviews of a session's draft.
    QString draftReviewRecord(const QString &sessionId) const;
    QString sessionFolder(const QString &sessionId) const;
};

} // namespace systole
