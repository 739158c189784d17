#pragma once

#include "core/extensions/SkillScan.h"
#include "core/loop/QueryDeps.h"
#include "core/loop/SeenWarnings.h"
#include "core/protocol/SlashCommand.h"
#include "core/store/Project.h"

namespace systole {

/// Manages a session's skills and custom commands. It keeps them in sync with the disk, lists them for the
/// model and loads them on use.
class Skills : public QObject
{
    Q_OBJECT

public:
    Skills(const Locations &locations, const Project &project, const ToolEnvironment &tools);

    /// Loads the project's skills, and emits warned() for each file that could not be used.
    void open(const Project &project) { applyScan(project.skills); }
    /// Updates the skills and the folder's trust after the project has been read again.
    void applySettings(const Project &project);
    /// Scans for new skills in the background, including in the subfolders where the model has worked.
    void refresh();
    /// Scans like refresh(), but blocks until the scan is done.
    void rescan();
    /// Loads the skills in the folders that lead to `path`, and adds those folders to later scans.
    void loadForPath(const QString &path);

    /// Returns a note that lists the skills for the model in about `tokens` tokens. Returns std::nullopt if
    /// no skill has ever been offered to the model.
    std::optional<Message> reminders(qint64 tokens);
    QList<SlashCommand::Help> commands() const;
    bool isCommand(const QString &prompt) const { return commandIn(prompt).has_value(); }

    /// Expands the named skill for the Skill tool.
    QFuture<Result<QString>> load(const QString &name, const QString &arguments, const std::stop_token &stop);
    /// Implements QueryDeps::expand. Returns std::nullopt if `prompt` is not a skill's command.
    std::optional<QFuture<Expanded>> expand(const QString &prompt, const std::stop_token &stop);

signals:
    void warned(const QString &text);
    /// Emitted when the model or the user has a skill loaded.
    void used(const systole::Skill &skill);
    /// Emitted when the user sends a command whose skill grants these allow rules until the turn ends.
    void rulesGranted(const QStringList &rules);
    /// Emitted with the skill folders that the model may read, because skills refer to the files beside them.
    void foldersChanged(const QStringList &folders);

private:
    void applyScan(const SkillScan &scan);
    QList<Skill> usable() const;
    std::optional<std::pair<Skill, QString>> commandIn(const QString &prompt) const;
    QString fullName(const QString &name) const;
    bool isTrusted(const Skill &skill) const;

    Locations m_locations;
    bool m_trustsProject; ///< True if the command line trusts the project for this run.
    ToolEnvironment m_tools;
    FolderTrust m_trust;
    SkillScan m_scan;
    QStringList m_subfolders;
    SeenWarnings m_warnings;
    int m_scansApplied = 0; ///< Tells whether a scan in the background has been overtaken.
    bool m_isScanning = false;
    bool m_hasAdvertised = false;
};

} // namespace systole
