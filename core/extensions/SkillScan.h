#pragma once

#include "core/extensions/Omissions.h"
#include "core/extensions/Skill.h"
#include "core/settings/Locations.h"
#include "core/settings/Plugins.h"

#include <QDateTime>
#include <QHash>

namespace systole {

/// A snapshot of the skills and custom commands that the user and a project have on disk.
class SkillScan
{
public:
    /// Scans for skills. `subfolders` lists the project's folders that the model has worked in. A file that
    /// has not changed since `earlier` is not read again.
    static SkillScan of(const Locations &locations, const QString &root, const QStringList &subfolders,
                        const SkillScan &earlier);
    /// Returns true if `folder` has a .systole, .claude, .agents or .codex folder, in which skills could be.
    static bool mayHoldAny(const QString &folder);

    /// Returns a new scan that has the skills of `plugins` too, as have all scans that follow from it.
    SkillScan withPlugins(const Locations &locations, const QList<Plugin> &plugins) const;
    /// Returns one skill for each name. The user's skills override the project's, and a skill overrides a
    /// custom command.
    const QList<Skill> &skills() const { return m_skills; }
    const QList<Plugin> &plugins() const { return m_plugins; }
    const Omissions &omissions() const { return m_omissions; }
    const QStringList &warnings() const { return m_omissions.warnings(); }
    /// Returns the grants that the project's skills ask for.
    QList<Grant> grants() const;

private:
    struct Reading {
        std::pair<QDateTime, qint64> stamp;
        Result<Skill> skill;
    };

    struct Source {
        QString owner; ///< The folder that must contain a project's files. Empty for the user's own files.
        const Plugin *plugin = nullptr;
    };

    void addSkills(const QString &folder, const Source &source);
    void addCommands(const QString &folder, const Source &source);
    void add(const QString &file, const QString &place, const QString &folder, const Source &source);
    bool mayFollow(const QString &link, const QString &target, const Source &source);

    QString m_root;
    QList<Skill> m_skills;
    QList<Plugin> m_plugins;
    Omissions m_omissions{SetUpItem::Kind::Skill};
    QHash<QString, Reading> m_readings;
};

} // namespace systole
