#include "core/tools/EditRun.h"

#include "core/base/Async.h"
#include "core/tools/EditReport.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {

EditRun::EditRun(const QList<EditCall> &calls, const ToolEnvironment &environment, Ask ask,
                 std::stop_token stop, QObject *parent)
    : QObject(parent)
    , m_calls(calls)
    , m_environment(environment)
    , m_ask(std::move(ask))
    , m_stop(std::move(stop))
{
}

void EditRun::start()
{
    const auto stage = [calls = m_calls, &workspace = m_environment.workspace,
                        seen = m_environment.seenFiles] { return StagedEdits(calls, workspace, seen); };
    whenFinished(QtConcurrent::run(&m_environment.pool, stage), this,
                 [this](const StagedEdits &staged) { review(staged); });
}

void EditRun::review(const StagedEdits &staged)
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
        apply(staged, selectEveryHunk(staged.changes(), true), {});
        return;
    }

    for (const qsizetype call : std::as_const(m_proposing))
        emit reported(ToolWaiting{m_calls[call].callId, countLines(staged.hunksOf(*staged.shareOf(call)))});
    ReviewRequest review{staged.changes()};
    for (const FileChange &change : staged.changes()) {
        if (m_environment.policy.isProtected(change.path()))
            review.protectedPaths.append(change.path());
    }
    const ApprovalRequest request{m_calls[m_proposing.first()].callId, review};
    whenFinished(m_ask(request), this, [this, staged](const Decision &decision) {
        apply(staged, decision.approved ? decision.hunks : HunkSelection(), decision.note);
    });
}

void EditRun::apply(const StagedEdits &staged, const HunkSelection &accepted, const QString &note)
{
    if (m_stop.stop_requested()) {
        const ToolOutput stopped{{ToolOutcome::Cancelled}, u"Not applied: the turn was stopped."_s};
        completeAll(QList<ToolOutput>(m_proposing.size(), stopped));
        return;
    }

    m_environment.launcher.expect(staged.changes());
    const auto write = [staged, accepted, note, calls = m_proposing,
                        &workspace = m_environment.workspace](ChangeRecorder &recorder) {
        const auto written = recorder.record(ChangeSource::Edit, staged.changes(), [&] {
            return applySelection(workspace, staged.changes(), accepted);
        });
        Applied applied{written, {}};
        for (const qsizetype call : calls)
            applied.outputs.append(
                written ? reportEdit(staged, *staged.shareOf(call), accepted, *written, workspace.root())
                        : ToolOutput::failure(u"Nothing was written. "_s + written.error().message));
        applied.outputs.last().report.userNote = note;
        return applied;
    };
    whenFinished(m_environment.checkpoints.run(write), this, [this](const Applied &applied) {
        const ChangeSet written = applied.written.value_or(ChangeSet());
        for (const FileChange &change : written) {
            m_environment.seenFiles.addApplied(change);
            m_environment.seenFiles.watch(change.path(), m_environment.workspace.status(change.path()));
        }
        if (!written.isEmpty())
            emit reported(ChangesApplied{written});
        if (!applied.written)
            emit reported(
                Warning{tr("The changes were not written. %1").arg(applied.written.error().message)});
        completeAll(applied.outputs);
    });
}

void EditRun::completeAll(const QList<ToolOutput> &outputs)
{
    for (qsizetype index = 0; index < outputs.size(); ++index)
        emit completed(m_calls[m_proposing[index]].callId, outputs[index]);
}

} // namespace systole
