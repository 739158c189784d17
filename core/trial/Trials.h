#pragma once

#include "core/base/Activity.h"
#include "core/process/Shell.h"
#include "core/trial/TrialReport.h"

#include <QThreadPool>

namespace systole {

/// Takes each trial of a session and its subagents along the path of an edit: ChangeSet, decision, apply.
class Trials : public QObject, public TrialJudge
{
    Q_OBJECT

public:
    struct Parts {
        Workspace &workspace;
        const Policy &policy; ///< Applies to a trial that ends in the background.
        Shell &shell;
        Activity &activity;
        Approvals &approvals;
        ProjectWriter &writer;
        QThreadPool &pool;
    };

    explicit Trials(const Parts &parts);

    QFuture<TrialOutcome> judge(const Case &trialCase, QObject *owner) override;
    void judgeWhenEnded(const Case &trialCase, ShellJob *job) override;

    /// Drops the trials that still run in the background, or wait there for their review.
    void dropAll();

private:
    QFuture<TrialOutcome> decide(const Case &trialCase, const TrialChanges &changes, QObject *owner);
    QFuture<TrialOutcome> land(const Case &trialCase, const TrialChanges &changes, TrialResult result,
                               QObject *owner);
    QFuture<TrialOutcome> write(const Case &trialCase, const TrialChanges &changes, const TrialResult &result,
                                const BulkChanges::Landing &landing);

    Parts m_parts;
    std::stop_source m_stop;
    QStringList m_questionIds;
};

} // namespace systole
