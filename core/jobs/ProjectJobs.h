#pragma once

#include "core/jobs/JobRun.h"
#include "core/store/SessionPlan.h"

namespace systole {

/// Lists, prepares and schedules the jobs that can run in one project. All functions block.
class ProjectJobs
{
    Q_DECLARE_TR_FUNCTIONS(ProjectJobs)

public:
    /// A run that holds its job's lock, and is ready to start.
    struct PreparedRun {
        SessionPlan plan;
        JobRun::Setup setup;
    };

    ProjectJobs(const QString &folder, const Locations &locations, const SettingsOverrides &overrides);

    Result<QList<JobStatus>> list() const;
    /// Fails with Conflict if the job is running. A fault in the job or the settings is stored as its
    /// state.
    Result<PreparedRun> prepareRun(const QString &name, const QStringList &arguments) const;
    /// Installs or removes the job's timer, and returns a message for the user.
    Result<QString> setScheduled(const QString &name, bool isScheduled) const;

private:
    JobStatus statusOf(const JobTemplate &job, const FolderTrust &trust) const;
    Result<JobTemplate> find(const QList<JobTemplate> &jobs, const QString &name) const;
    Result<SessionPlan> plan(const JobTemplate &job) const;

    QString m_root;
    Locations m_locations;
    SettingsOverrides m_overrides;
};

} // namespace systole
