#include "core/calls/EditBatch.h"

#include "core/base/Async.h"
#include "core/calls/EditReport.h"
#include "core/calls/ReviewWatch.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

EditBatch::EditBatch(const QList<EditCall> &calls, const ToolEnvironment &environment, Ask ask,
                     std::stop_token stop, QObject *parent)
    : QObject(parent)
    , m_calls(calls)
    , m_environment(environment)
    , m_ask(std::move(ask))
    , m_stop(std::move(stop))
{
}

void EditBatch::start()
{
    const auto stage = [calls = m_calls, &workspace = m_environment.workspace,
                        seen = m_environment.seenFiles] { return StagedEdits(calls, workspace, seen); };
    whenFinished(QtConcurrent::run(&m_environment.pool, stage), this,
                 [this](const StagedEdits &staged) { review(staged); });
}

void EditBatch::review(const StagedEdits &staged)
{
    for (qsizetype call = 0; call < m_calls.size(); ++call) {
        if (const auto &share = staged.shareOf(call); share)
            m_proposing.append(call);
        else
            emit completed(m_calls[call].callId, share.error());
    }
    if (m_proposing.isEmpty())
        return;
    if (!m_ask || m_stop.stop_requested()) {
        apply(staged, {.approved = true, .hunks = selectEveryHunk(staged.changes(), true)});
        return;
    }

    for (const qsizetype call : std::as_const(m_proposing))
        emit eventEmitted(
            ToolWaiting{m_calls[call].callId, countLines(staged.hunksOf(*staged.shareOf(call)))});
    ReviewRequest review{.changes = staged.changes(), .place = m_environment.workspace.place()};
    for (const FileChange &change : staged.changes()) {
        if (m_environment.policy.isProtected(change.path()))
            review.protectedPaths.append(change.path());
    }
    const Approvals::Pending pending = m_ask(review);
    auto *watch = new ReviewWatch(review, m_environment.workspace, m_environment.pool, this);
    connect(watch, &ReviewWatch::revised, this, [this, id = pending.id](const ReviewRequest &revised) {
        m_environment.approvals.revise(id, revised);
    });
    whenFinished(pending.decision, this, [this, staged, watch](const Decision &decision) {
        delete watch;
        apply(staged, decision);
    });
}

void EditBatch::apply(const StagedEdits &staged, Decision decision)
{
    if (m_stop.stop_requested()) {
        const ToolOutput stopped{{ToolOutcome::Cancelled}, u"Not applied: the turn was stopped."_s};
        completeAll(QList<ToolOutput>(m_proposing.size(), stopped));
        return;
    }
    if (decision.reviewed.isEmpty())
        decision.reviewed = staged.changes();
    if (!decision.approved)
        decision.hunks.clear();

    const auto conclude = [staged, decision, calls = m_proposing, root = m_environment.workspace.root()](
                              const Result<ChangeSet> &written, ChangeRecorder &) {
        const EditReport report(staged.changes(), decision, written.value_or(ChangeSet()), root);
        Applied applied{written, {}, report.rewrittenPaths()};
        for (const qsizetype call : calls)
            applied.outputs.append(
                written ? report.of(*staged.shareOf(call))
                        : ToolOutput::failure(u"Nothing was written. "_s + written.error().message));
        applied.outputs.last().report.userNote = report.userNote();
        return applied;
    };
    const ProjectWrite planned{ChangeSource::Edit, decision.reviewed, decision.hunks};
    whenFinished(m_environment.writer.write(planned, m_environment.workspace, conclude), this,
                 [this](const Applied &applied) {
                     if (applied.written)
                         noteWritten(*applied.written, applied.rewrittenPaths);
                     else
                         emit eventEmitted(Warning{
                             tr("The changes were not written. %1").arg(applied.written.error().message)});
                     completeAll(applied.outputs);
                 });
}

void EditBatch::noteWritten(const ChangeSet &written, const QStringList &rewrittenPaths)
{
    for (const FileChange &change : written) {
        // Otherwise a Write based on the model's own version would undo the user's correction.
        if (rewrittenPaths.contains(change.path()))
            m_environment.seenFiles.forgetContentOf(change.path());
        else
            m_environment.seenFiles.addApplied(change);
        m_environment.seenFiles.watch(change.path(), m_environment.workspace.status(change.path()));
    }
}

void EditBatch::completeAll(const QList<ToolOutput> &outputs)
{
    for (qsizetype index = 0; index < outputs.size(); ++index)
        emit completed(m_calls[m_proposing[index]].callId, outputs[index]);
}

} // namespace systole
