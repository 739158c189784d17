#include "core/session/Rewinder.h"

#include "core/base/Async.h"
#include "core/base/NewId.h"
#include "core/base/Paths.h"
#include "core/context/Reminders.h"
#include "core/workspace/Revert.h"

#include <QSet>
#include <QtConcurrentRun>
#include <array>
#include <fcntl.h>
#include <sys/stat.h>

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

/// Returns the programs, object files and ignored binary files that the plan restores.
QSet<QString> buildProductsIn(const RewindPlan &plan)
{
    QSet<QString> paths;
    for (const RewindPlan::Item &item : plan.items) {
        if (const QByteArray bytes = item.change.after().bytes;
            bytes.startsWith("\177ELF") || (item.ignored && bytes.contains('\0')))
            paths.insert(item.change.path());
    }
    return paths;
}

/// A restored program would otherwise be newer than the sources that the user has edited since it was built,
/// and `make` would not build it again.
void markOutOfDate(const QString &path, const FileTree &files)
{
    constexpr time_t startOf2000 = 946'684'800;
    const std::array times{timespec{.tv_nsec = UTIME_OMIT}, timespec{.tv_sec = startOf2000}};
    if (const auto pinned = files.pin(path))
        ::utimensat(AT_FDCWD, pinned->name.constData(), times.data(), AT_SYMLINK_NOFOLLOW);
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
        else if (const auto attachment = message ? Attachment::fromMessage(**message) : std::nullopt;
                 attachment && !points.isEmpty())
            points.last().prompt.attachments.append(*attachment);
        else if (const auto *rewind = record.as<Rewind>())
            points.append({record.id, record.time, {}, *rewind, rewind->from});
        previous = record.id;
    }
    return points;
}

QFuture<Result<RewindPlan>> Rewinder::plan(const QString &pointId, bool withJobs)
{
    forgetPlan();
    const auto made =
        m_tools.checkpoints.run(&ChangeRecorder::plan, pointId, withJobs, std::cref<WorkspaceView>(m_project),
                                std::cref<WorkspaceView>(m_tools.workspace));
    return mapFuture(made, this, [this, pointId](Result<RewindPlan> result) {
        if (result) {
            result->id = newId();
            m_plan = {pointId, *result};
        }
        return result;
    });
}

QFuture<Result<void>> Rewinder::rewind(const request::RewindTo &wanted)
{
    const auto allowed = m_tools.activity.checkMayStart(Activity::Work::Rewind);
    const auto changes = allowed ? selectedChanges(wanted) : fail(allowed);
    if (!changes)
        return readyFuture<Result<void>>(fail(changes));
    const QList<RewindPoint> all = points();
    const auto point = std::ranges::find(all, wanted.pointId, &RewindPoint::id);
    if (point == all.end())
        return readyFuture<Result<void>>(
            fail(ErrorKind::NotFound, tr("That message is no longer in the conversation.")));

    m_token.emplace(m_tools.activity, Activity::Work::Rewind);
    const bool bypassesDraft = !wanted.planId.isEmpty() && m_plan->plan.bypassesDraft;
    return write(*changes, bypassesDraft ? m_project : m_tools.workspace, wanted, *point);
}

QFuture<Result<void>> Rewinder::revert(const FileChange &change, int hunk)
{
    if (const auto allowed = m_tools.activity.checkMayStart(Activity::Work::Rewind); !allowed)
        return readyFuture(allowed);
    m_token.emplace(m_tools.activity, Activity::Work::Rewind);
    const auto reversal = QtConcurrent::run(&m_tools.pool, revertHunk,
                                            std::cref<WorkspaceView>(m_tools.workspace), change, hunk);
    return chainFuture(reversal, this, [this](const Result<FileChange> &reverted) {
        if (reverted)
            return write({*reverted}, m_tools.workspace, {}, {});
        m_token.reset();
        return readyFuture<Result<void>>(fail(reverted));
    });
}

Result<ChangeSet> Rewinder::selectedChanges(const request::RewindTo &wanted) const
{
    if (wanted.planId.isEmpty() && wanted.selected.isEmpty())
        return {};
    if (!m_plan || m_plan->plan.id != wanted.planId || m_plan->pointId != wanted.pointId)
        return fail(ErrorKind::Conflict, tr("The session has moved on since that preview."));
    if (wanted.selected.size() != m_plan->plan.items.size())
        return fail(ErrorKind::InvalidInput, tr("The selection does not fit the preview."));
    return m_plan->plan.changesFor(wanted.selected);
}

QFuture<Result<void>> Rewinder::write(const ChangeSet &changes, Workspace &workspace,
                                      const request::RewindTo &wanted, const RewindPoint &point)
{
    const QSet<QString> products = wanted.planId.isEmpty() ? QSet<QString>() : buildProductsIn(m_plan->plan);
    forgetPlan();
    const ProjectWrite planned{.source = ChangeSource::Rewind, .changes = changes, .mark = newId()};
    const auto afterWrite = [products, &workspace](const Result<ChangeSet> &written,
                                                   ChangeRecorder &recorder) {
        for (const FileChange &change : written.value_or(ChangeSet())) {
            if (products.contains(change.path()))
                markOutOfDate(change.path(), workspace.files());
        }
        recorder.syncDraft();
        return written;
    };
    return mapFuture(
        m_tools.writer.write(planned, workspace, afterWrite), this,
        [this, id = planned.mark, wanted, point](const Result<ChangeSet> &written) -> Result<void> {
            m_token.reset();
            if (!written)
                return fail(written);
            record(id, *written, wanted, point);
            return {};
        });
}

void Rewinder::record(const QString &id, const ChangeSet &changes, const request::RewindTo &wanted,
                      const RewindPoint &point)
{
    const QStringList files = filesIn(changes, m_tools.workspace.root());
    // The transcript may be empty: a hook can change a file before the first record, and the user can revert
    // that change.
    const QList<Record> &records = m_transcript.records();
    const Rewind rewind{records.isEmpty() ? QString() : records.constLast().id, int(files.size()),
                        wanted.conversation};
    m_transcript.branch(id, wanted.conversation ? point.lastRecord : rewind.from, rewind);
    const bool undoesRewind = point.rewind && !point.rewind->appliesDraft;
    m_transcript.add(wanted.conversation ? conversationRewoundReminder(m_tools.shell.backgroundJobIds())
                         : undoesRewind  ? rewindUndoneReminder(files)
                                         : filesRewoundReminder(files));
    m_transcript.sync();
    if (wanted.conversation) {
        m_tools.seenFiles = {};
        m_tools.shell.setFolder(m_tools.workspace.root());
    }
    emit rewound({id, rewind}, point, wanted.returnsPrompt);
}

} // namespace systole
