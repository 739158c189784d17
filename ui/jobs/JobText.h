#pragma once

#include "core/protocol/Job.h"

#include <QCoreApplication>

namespace systole {

/// The words in which jobs are described to the user.
class JobText
{
    Q_DECLARE_TR_FUNCTIONS(JobText)

public:
    static QString phase(JobState::Phase phase);
    /// Says how a run has ended, and whether it has left a draft.
    static QString outcome(const JobState &state);
    /// Empty for a job that has neither a schedule nor a timer.
    static QString schedule(const JobStatus &job);
};

} // namespace systole
