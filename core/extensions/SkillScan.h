#pragma once

#include "core/extensions/Skill.h"
#include "core/settings/Locations.h"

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
    /// Returns true if `folder` has a .systole, .claude or .agents folder, in which skills could be.
    static bool mayHoldAny(const QString &folder);

    /// Returns one skill for each name. The user's skills override the project's, and a skill overrides a
    /// custom command.
    const QList<Skill> &skills() const { return m_skills; }
    const QStringList &warnings() const { return m_warnings; }
    /// Returns the grants that the project's skills ask for.
    QList<Grant> grants() const;

private:
    struct Reading {
        std::pair<QDateTime, qint64> stamp;
        Result<Skill> skill;
    };

    /// `owner` is the folder that must contain a project's files. It is empty for the user's own files.
    void addSkills(const QString &folder, const QString &owner);
    void addCommands(const QString &folder, const QString &owner);
    void add(const QString &file, const QString &place, const QString &folder, const QString &owner);
    bool mayFollow(const QString &link, const QString &target, const QString &owner);

    QString m_root;
    QList<Skill> m_skills;
    QStringList m_warnings;
    QHash<QString, Reading> m_readings;
};

} // namespace systole
