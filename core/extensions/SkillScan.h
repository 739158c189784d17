#pragma once

#include "core/extensions/Skill.h"
#include "core/settings/Locations.h"

#include <QDateTime>
#include <QHash>

namespace systole {

/// The skills and custom commands of the user and of a project, as they were on disk at one time.
class SkillScan
{
public:
    /// `subfolders` are those of the project that the model has worked in. A file that has not changed since
    /// `earlier` is not read again.
    static SkillScan of(const Locations &locations, const QString &root, const QStringList &subfolders,
                        const SkillScan &earlier);
    static bool mayHoldAny(const QString &folder);

    /// One for each name. The user's come before the project's, and a skill before a command.
    const QList<Skill> &skills() const { return m_skills; }
    const QStringList &warnings() const { return m_warnings; }
    /// Of the project's.
    QList<Grant> grants() const;

private:
    struct Reading {
        std::pair<QDateTime, qint64> stamp;
        Result<Skill> skill;
    };

    /// `owner` is the folder that a project's files must lie in; empty for the user's own.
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
