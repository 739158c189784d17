#include "core/trial/Trials.h"

#include "core/calls/ReviewWatch.h"
#include "core/platform/Files.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

TrialOutcome droppedBy(const Error &error)
{
    return reportDroppedTrial(
        ToolOutcome::Failed,
        u"They could not be written (%1). With no_trial, it would run on the real files."_s.arg(
            error.message));
}

QFuture<TrialOutcome> droppedByStop()
{
    return readyFuture(reportDroppedTrial(ToolOutcome::Rejected, u"The user stopped it."_s));
}

} // namespace

Trials::Trials(const Parts &parts)
    : m_parts(parts)
{
}

QFuture<TrialOutcome> Trials::judge(const Case &trialCase, QObject *owner)
{
    if (trialCase.trial->isUntouched())
        return readyFuture(TrialOutcome{{.summary = TrialChanges().summary()}});
    if (trialCase.stop.stop_requested())
        return droppedByStop();
    return chainFuture(
        QtConcurrent::run(&m_parts.pool, TrialChanges::of, trialCase), owner,
        [this, trialCase, owner](const Result<TrialChanges> &changes) {
            if (!changes)
                return readyFuture(reportDroppedTrial(ToolOutcome::Failed, changes.error().message));
            return changes->isEmpty() ? readyFuture(TrialOutcome{{.summary = changes->summary()}})
                                      : decide(trialCase, *changes, owner);
        });
}

void Trials::judgeWhenEnded(const Case &trialCase, ShellJob *job)
{
    // What a trial's command leaves running could change the files after they have been reviewed.
    connect(job, &ShellJob::shellExited, job, &ShellJob::endLeftovers);
    connect(job, &ShellJob::ended, this, [this, ended = trialCase, job]() mutable {
        const auto tell = [this, id = job->id()](const TrialOutcome &outcome) {
            const QString note = outcome.report.userNote.isEmpty()
                ? QString()
                : u"\nThe user's note: "_s + outcome.report.userNote;
            m_parts.shell.remind(u"About background job %1: %2"_s.arg(
                                     id, outcome.text.isEmpty() ? u"It changed no file."_s : outcome.text)
                                 + note);
        };
        ended.output = job->output().excerpt();
        ended.policy = m_parts.policy;
        ended.stop = m_stop.get_token();
        ended.ask = [this](const ReviewRequest &review, const QString &) {
            Approvals::Pending pending = m_parts.approvals.ask(review);
            m_questionIds.append(pending.id);
            return pending;
        };
        whenFinished(job->wasTerminated() ? droppedByStop() : judge(ended, this), this, tell);
    });
}

void Trials::dropAll()
{
    m_stop.request_stop();
    for (const QString &id : std::exchange(m_questionIds, {}))
        m_parts.approvals.withdraw(id);
}

QFuture<TrialOutcome> Trials::decide(const Case &trialCase, const TrialChanges &changes, QObject *owner)
{
    if (changes.strictest.outcome != Permission::Ask || !trialCase.policy.mayAsk()
        || trialCase.stop.stop_requested())
        return land(trialCase, changes, {changes.decisionByRules()}, owner);

    const Approvals::Pending pending =
        trialCase.ask(changes.request, TrialChanges::tr("%1, not yet on disk").arg(changes.summary()));
    auto *watch = new ReviewWatch(changes.request, m_parts.workspace, m_parts.pool, owner);
    connect(watch, &ReviewWatch::revised, owner,
            [this, id = pending.id](const ReviewRequest &revised) { m_parts.approvals.revise(id, revised); });
    return chainFuture(pending.decision, owner, [=, this](const Decision &decision) {
        delete watch;
        return land(trialCase, changes, {decision, true}, owner);
    });
}

QFuture<TrialOutcome> Trials::land(const Case &trialCase, const TrialChanges &changes, TrialResult result,
                                   QObject *owner)
{
    if (result.decision.reviewed.isEmpty())
        result.decision.reviewed = changes.request.changes;
    if (!result.decision.approved) {
        result.decision.hunks.clear();
        result.decision.keeps.clear();
    }

    const auto prepare = [=, this](bool) {
        if (trialCase.stop.stop_requested())
            return droppedByStop();
        if (m_parts.workspace.place() != Place::Project)
            return readyFuture(
                reportDroppedTrial(ToolOutcome::Rejected, u"The session has entered draft mode."_s));
        // A trial in the background has no turn whose token would make closing wait for this write.
        const auto token = std::make_shared<std::optional<Activity::Token>>(std::in_place, m_parts.activity,
                                                                            Activity::Work::ToolCalls);
        const auto landing = QtConcurrent::run(&m_parts.pool, &BulkChanges::prepareLanding, changes.bulk,
                                               result.decision.keeps);
        const auto written =
            chainFuture(landing, owner, [=, this](const Result<BulkChanges::Landing> &prepared) {
                return prepared ? write(trialCase, changes, result, *prepared)
                                : readyFuture(droppedBy(prepared.error()));
            });
        return mapFuture(written, owner, [token](const TrialOutcome &outcome) {
            *token = std::nullopt;
            return outcome;
        });
    };
    return chainFuture(m_parts.activity.whenAllowed(Activity::Work::ToolCalls), owner, prepare);
}

QFuture<TrialOutcome> Trials::write(const Case &trialCase, const TrialChanges &changes,
                                    const TrialResult &result, const BulkChanges::Landing &landing)
{
    const auto conclude = [changes, result, landing,
                           policy = trialCase.policy](const Result<ChangeSet> &written, ChangeRecorder &) {
        if (!landing.moves.stagingFolder.isEmpty())
            removeTree(landing.moves.stagingFolder);
        if (!written)
            return droppedBy(written.error());
        if (!landing.moves.additions.isEmpty())
            changes.alignTimes();
        return reportTrial(changes, {result.decision, result.isByUser, *written, landing.skipped}, policy);
    };
    return m_parts.writer.write({.changes = result.decision.reviewed,
                                 .hunks = result.decision.hunks,
                                 .folders = changes.folders,
                                 .moves = landing.moves,
                                 .uncovered = landing.uncovered},
                                m_parts.workspace, conclude);
}

} // namespace systole
