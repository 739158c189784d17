#pragma once

#include "core/extensions/SkillScan.h"
#include "core/loop/QueryDeps.h"
#include "core/loop/SeenWarnings.h"
#include "core/protocol/SlashCommand.h"
#include "core/store/Project.h"

namespace systole {

/// A session's skills and custom commands: kept up with the disk, advertised to the model, and loaded on use.
class Skills : public QObject
{
    Q_OBJECT

public:
    Skills(const Locations &locations, const Project &project, const ToolEnvironment &tools);

    /// Reports the files that could not be used.
    void open(const Project &project) { take(project.skills); }
    /// The project has been read again.
    void applySettings(const Project &project);
    /// Looks for new ones in the background, also in the folders that the model has worked in.
    void refresh();
    /// The same at once.
    void rescan();
    void noteWorkOn(const QString &path);

    /// The list for the model, in about `tokens`. Nothing if there never were any.
    std::optional<Message> reminders(qint64 tokens);
    QList<SlashCommand::Help> commands() const;
    bool isCommand(const QString &prompt) const { return commandIn(prompt).has_value(); }

    /// For the Skill tool.
    QFuture<Result<QString>> load(const QString &name, const QString &arguments, const std::stop_token &stop);
    /// As QueryDeps::expand.
    std::optional<QFuture<Expanded>> expand(const QString &prompt, const std::stop_token &stop);

signals:
    void warned(const QString &text);
    /// The user has sent a command whose skill allows these rules until the turn ends.
    void rulesGranted(const QStringList &rules);
    /// The model may read these folders, since the skills in them tell it to.
    void foldersChanged(const QStringList &folders);

private:
    void take(const SkillScan &scan);
    QList<Skill> usable() const;
    std::optional<std::pair<Skill, QString>> commandIn(const QString &prompt) const;
    bool isTrusted(const Skill &skill) const;

    Locations m_locations;
    bool m_trustsProject; ///< The command line says so, for this run.
    ToolEnvironment m_tools;
    FolderTrust m_trust;
    SkillScan m_scan;
    QStringList m_subfolders;
    SeenWarnings m_warnings;
    bool m_isScanning = false;
    bool m_hasAdvertised = false;
};

} // namespace systole
