#include "ui/jobs/JobText.h"

namespace systole {

QString JobText::phase(JobState::Phase phase)
{
    switch (phase) {
    case JobState::Phase::Working:
        return tr("Running");
    case JobState::Phase::NeedsInput:
        return tr("Needs input");
    case JobState::Phase::Failed:
        return tr("Failed");
    case JobState::Phase::Done:
        break;
    }
    return tr("Done");
}

QString JobText::outcome(const JobState &state)
{
    const QString text =
        state.reason.isEmpty() ? phase(state.phase) : tr("%1: %2").arg(phase(state.phase), state.reason);
    return state.files == 0 ? text : text + u'\n' + tr("Its draft changes %n file(s).", nullptr, state.files);
}

QString JobText::schedule(const JobStatus &job)
{
    if (job.schedule.isEmpty())
        return job.isScheduled ? tr("has a timer") : QString();
    return job.isScheduled ? job.schedule : tr("%1 (off)").arg(job.schedule);
}

} // namespace systole
