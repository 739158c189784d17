#pragma once

#include "core/extensions/JobTemplate.h"

#include <QCoreApplication>

namespace systole {

/// The systemd user timer that runs a job on its schedule. install() and remove() block.
class JobTimer
{
    Q_DECLARE_TR_FUNCTIONS(JobTimer)

public:
    JobTimer(const Locations &locations, const QString &root, const QString &jobName);

    bool isInstalled() const;
    /// `program` is Systole's own. Returns a message for the user. Where systemd does not run, that is the
    /// line for cron, and nothing is installed.
    Result<QString> install(const Schedule &schedule, const QString &program) const;
    Result<QString> remove() const;

private:
    Result<void> systemctl(const QStringList &arguments) const;
    QString fileOf(const QString &unitType) const { return m_folder + u'/' + m_unitName + u'.' + unitType; }
    void removeFiles() const;

    QString m_root;
    QString m_jobName;
    QString m_folder;
    QString m_unitName;
};

} // namespace systole
