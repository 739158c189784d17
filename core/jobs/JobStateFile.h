#pragma once

#include "core/base/Result.h"
#include "core/platform/FileDescriptor.h"
#include "core/protocol/Job.h"
#include "core/settings/Locations.h"

namespace systole {

/// Stores the state of a job's latest run, and keeps its runs from overlapping. All functions block.
class JobStateFile
{
public:
    JobStateFile(const Locations &locations, const QString &root, const QString &jobName);

    QString path() const { return m_folder + QStringLiteral("/state.json"); }

    /// Fails with Conflict if a run, in any process, holds the lock.
    Result<FileDescriptor> lock() const;
    /// Returns nullopt if the job has never run. A run whose process has died is recorded as failed first.
    std::optional<JobState> read() const;
    Result<void> write(const JobState &state) const;

private:
    std::optional<JobState> parse() const;

    QString m_root;
    QString m_jobName;
    QString m_folder;
};

} // namespace systole
