#include "core/session/Rewinder.h"

#include "core/base/Async.h"
#include "core/base/NewId.h"
#include "core/base/Paths.h"
#include "core/context/Reminders.h"

namespace systole {
namespace {

QStringList filesIn(const ChangeSet &changes, const QString &root)
{
    QStringList paths;
    for (const FileChange &change : changes) {
        if (!change.concernsOnlyAFolder())
            paths.append(displayPath(change.path(), root));
    }
    return paths;
}

} // namespace

Rewinder::Rewinder(Transcript &transcript, Workspace &project, const ToolEnvironment &tools)
    : m_transcript(transcript)
    , m_project(project)
    , m_tools(tools)
{
    connect(&transcript, &Transcript::appended, this, [this](const Record &record) {
        if (const auto *message = record.as<MessagePtr>(); message && (*message)->author == Author::User)
            m_tools.checkpoints.run(&ChangeRecorder::mark, record.id);
    });
}

QList<RewindPoint> Rewinder::points() const
{
    QList<RewindPoint> points;
    QString previous;
    for (const Record &record : m_transcript.records()) {
        const auto *message = record.as<MessagePtr>();
        if (message && (*message)->author == Author::User)
            points.append({record.id, record.time, {(*message)->text()}, std::nullopt, previous});
        else if (const auto attachment = message ? Attachment::in(**message) : std::nullopt;
                 attachment && !points.isEmpty())
            points.last().prompt.attachments.append(*attachment);
        else if (const auto *rewind = record.as<Rewind>())
            points.append({record.id, record.time, {}, *rewind, rewind->from});
        previous = record.id;
    }
    return points;
}

QFuture<Result<RewindPlan>> Rewinder::plan(const QString &pointId, bool withJobs) const
{
    return m_tools.checkpoints.run(&ChangeRecorder::plan, pointId, withJobs,
                                   std::cref<WorkspaceView>(m_project),
                                   std::cref<WorkspaceView>(m_tools.workspace));
}

QFuture<Result<void>> Rewinder::rewind(const RewindChoice &choice)
{
    const QList<RewindPoint> all = points();
    const auto point = std::ranges::find(all, choice.pointId, &RewindPoint::id);
    if (point == all.end() && !choice.pointId.isEmpty())
        return readyFuture<Result<void>>(
            fail(ErrorKind::NotFound, tr("That message is no longer in the conversation.")));

    m_busy = true;
    m_tools.runner.expect(choice.changes);
    const QString id = newId();
    Workspace &workspace = choice.bypassesDraft ? m_project : m_tools.workspace;
    const auto restore = [id, choice, &workspace](ChangeRecorder &recorder) {
        recorder.mark(id);
        auto written = recorder.apply(ChangeSource::Rewind, choice.changes, workspace);
        recorder.syncDraft();
        return written;
    };
    return mapFuture(m_tools.checkpoints.run(restore), this,
                     [this, id, choice, point = point == all.end() ? RewindPoint() : *point](
                         const Result<ChangeSet> &restored) -> Result<void> {
                         m_busy = false;
                         if (!restored)
                             return fail(restored);
                         const QStringList files = filesIn(choice.changes, m_tools.workspace.root());
                         const Rewind rewind{m_transcript.records().constLast().id, int(files.size()),
                                             choice.conversation};
                         m_transcript.branch(id, choice.conversation ? point.lastRecord : rewind.from,
                                             rewind);
                         m_transcript.add(choice.conversation
                                              ? conversationRewoundReminder(m_tools.shell.backgroundJobIds())
                                              : filesRewoundReminder(files));
                         m_transcript.sync();
                         if (choice.conversation) {
                             m_tools.seenFiles = {};
                             m_tools.shell.setFolder(m_tools.workspace.root());
                         }
                         emit rewound({id, rewind}, choice, point);
                         return {};
                     });
}

} // namespace systole
