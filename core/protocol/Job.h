#pragma once

#include "core/base/EnumNames.h"

#include <QDateTime>

namespace systole {

/// The state of a job's latest run, as it is stored for scripts to read.
struct JobState {
    enum class Phase { Working, NeedsInput, Done, Failed };

    Phase phase = Phase::Working;
    QString reason; ///< One line on what the run is doing, or on how it has ended.
    QString sessionId; ///< Empty if the run could not start a session.
    QDateTime updated;
    int files = 0; ///< The number of files that the run's draft changes.
    std::optional<double> dollars = 0.0;
    QStringList earlierDrafts; ///< The sessions of earlier runs that still had a draft when this one began.
};

inline constexpr auto jobPhaseNames = enumNames<JobState::Phase>({
    {JobState::Phase::Working, u"working"},
    {JobState::Phase::NeedsInput, u"needs_input"},
    {JobState::Phase::Done, u"done"},
    {JobState::Phase::Failed, u"failed"},
});

struct JobArgument {
    QString name;
    std::optional<QString> defaultValue;
};

/// A job as the sidebar and `systole job` list it.
struct JobStatus {
    QString name;
    QString title;
    QString path; ///< The job's template.
    QString problem; ///< Why the job cannot run. Empty if it can.
    QList<JobArgument> arguments;
    QString schedule; ///< As the template gives it. Empty if it has none.
    bool isScheduled = false; ///< True if a timer is installed.
    QString stateFile;
    std::optional<JobState> lastRun;
    QStringList waitingDrafts; ///< The sessions whose drafts wait for a review, newest first.

    bool isRunning() const { return lastRun && lastRun->phase == JobState::Phase::Working; }
};

} // namespace systole
