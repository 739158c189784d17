#pragma once

#include "core/calls/Approvals.h"
#include "core/permissions/Policy.h"
#include "core/process/ShellJob.h"
#include "core/process/Trial.h"

#include <stop_token>

namespace systole {

/// What became of the changes that commands made on trial.
struct TrialOutcome {
    CallReport report; ///< Its outcome is Succeeded if everything landed, or there was nothing to land.
    QString text; ///< Tells the model what landed and what was dropped. Empty if nothing changed.
    bool isDenied = false; ///< True if a rule or the mode dropped a change, as opposed to the user.
    QStringList rules; ///< The rules with which the dropped changes would have landed.
};

/// Decides what becomes of a trial's changes, as the same edits would be decided, and lands those that pass.
class TrialJudge
{
public:
    struct Case {
        TrialPtr trial;
        QStringList commands;
        QString output; ///< The output of the last command.
        Policy policy;
        /// True if one of the user's hooks checks edits. It cannot check these, so the user has to.
        bool needsReview = false;
        std::function<Approvals::Pending(const ReviewRequest &, const QString &summary)> ask;
        std::stop_token stop; ///< A stop drops the changes, unless they are already being written.
    };

    virtual ~TrialJudge() = default;

    /// Call this once all of the trial's processes have ended. The work ends with `owner`.
    virtual QFuture<TrialOutcome> judge(const Case &trialCase, QObject *owner) = 0;

    /// Takes over a trial whose `job` has moved to the background. When the job ends, the trial is judged,
    /// and the model gets a reminder. The case's `output`, `ask` and `stop` are not used.
    virtual void judgeWhenEnded(const Case &trialCase, ShellJob *job) = 0;
};

} // namespace systole
