#include "core/store/StoredDraft.h"

#include "core/base/NewId.h"
#include "core/calls/ReviewRecord.h"
#include "core/changes/Patch.h"
#include "core/context/Reminders.h"
#include "core/draft/DraftOutcome.h"
#include "core/store/Project.h"
#include "core/store/SessionStore.h"
#include "core/transcript/Transcript.h"
#include "core/workspace/DiskWorkspace.h"

#include <QCoreApplication>
#include <QDir>

namespace systole {
namespace {

ChangeRecorder recorderFor(const Locations &locations, const QString &id, const QString &root)
{
    return {{locations.snapshots(), locations.sessionFolder({}), id, root},
            {.failed = [](const Error &error) { qWarning("%s", qUtf8Printable(error.message)); }},
            {}};
}

} // namespace

StoredDraft::StoredDraft(const Locations &locations, const QString &sessionId)
    : m_locations(locations)
    , m_id(sessionId)
{
}

Result<ReviewRequest> StoredDraft::review(Purpose purpose)
{
    const bool readOnly = purpose == Purpose::Show;
    if (const auto locked = lock(); !locked && (!readOnly || locked.error().kind != ErrorKind::Conflict))
        return fail(locked);
    const StoredSession session = SessionStore(m_locations).describe(m_id);
    if (!session.hasDraft)
        return m_review.request;
    const auto root = rootOf(session);
    const auto project = root ? openProject(*root, m_locations, {}) : fail(root);
    if (!project)
        return fail(project);
    m_root = project->root;

    auto draft = Draft::open({m_root, m_locations.draftFolder(m_id), m_locations.snapshots()}, readOnly);
    if (!draft)
        return fail(draft);
    m_draft = std::move(*draft);
    if (purpose == Purpose::ApplyWithIgnored) {
        m_draft->scan();
        if (const auto included = m_draft->includeIgnoredFiles(); !included)
            return fail(included);
    }
    const auto review = DraftReviewer().reviewAll(*m_draft, project->policy, [this] { m_draft->scan(); });
    if (!review)
        return fail(review);
    m_review = *review;
    m_review.request.progress = ReviewRecord(m_locations.draftReviewRecord(m_id)).recall(m_review.request);
    return m_review.request;
}

/// Returns the project's folder. A renamed project is found again if the command is run in its new folder.
Result<QString> StoredDraft::rootOf(const StoredSession &session) const
{
    if (QFileInfo(session.root).isDir())
        return session.root;
    const QString here = QDir::current().canonicalPath();
    if (!Draft::belongsTo(m_locations.draftFolder(m_id), here))
        return fail(ErrorKind::NotFound,
                    QCoreApplication::translate("StoredDraft",
                                                "The project is no longer at %1. If it was moved, run this "
                                                "first: systole --resume %2 NEW_FOLDER")
                        .arg(session.root, m_id));
    const auto moved = SessionStore(m_locations).moveTo(session, here);
    return moved ? Result<QString>(here) : fail(moved);
}

bool StoredDraft::holdsOnlyIgnoredFiles() const
{
    return m_review.request.changes.isEmpty() && m_review.request.draft->ignoredFilesHoldWork;
}

Result<QByteArray> StoredDraft::patch() const
{
    return m_draft ? formatPatch(m_review.changesForPatch(), m_root) : QByteArray();
}

Result<void> StoredDraft::apply()
{
    if (!m_draft || holdsOnlyIgnoredFiles())
        return {};
    const ChangeSet &changes = m_review.request.changes;
    const Decision everything{.approved = true, .hunks = selectEveryHunk(changes, true), .reviewed = changes};
    DiskWorkspace project(m_root, m_locations.undoJournals());
    ChangeRecorder recorder = recorderFor(m_locations, m_id, m_root);
    const QString mark = newId();
    const auto written = ProjectWriter::writeNow(m_review.writeFor(everything, mark), project, recorder);
    if (!written)
        return fail(written);
    m_review.markReviewed(*m_draft, recorder);
    recordInTranscript(
        draftAppliedReminder(DraftOutcome::of(m_review, everything, *written, m_root).writtenFiles, {}),
        Applied{mark, int(written->size())});
    // A failed removal is harmless: the files are written, so the leftover draft has nothing to apply.
    if (m_review.request.draft->unreviewable.isEmpty())
        std::ignore = Draft::remove(m_locations.draftFolder(m_id));
    return {};
}

Result<bool> StoredDraft::discard()
{
    if (const auto locked = lock(); !locked)
        return fail(locked);
    if (!SessionStore(m_locations).describe(m_id).hasDraft)
        return false;
    if (const auto removed = Draft::remove(m_locations.draftFolder(m_id)); !removed)
        return fail(removed);
    recorderFor(m_locations, m_id, {}).endDraft();
    recordInTranscript(draftDiscardedReminder(), std::nullopt);
    return true;
}

Result<void> StoredDraft::lock()
{
    auto file = SessionStore(m_locations).open(m_id);
    if (!file)
        return fail(file);
    m_file = std::move(*file);
    return {};
}

void StoredDraft::recordInTranscript(const Message &reminders, const std::optional<Applied> &applied)
{
    SystemClock clock;
    Transcript transcript(*std::exchange(m_file, std::nullopt), clock, newId);
    if (applied)
        transcript.markAppliedDraft(applied->mark, applied->files);
    transcript.add(reminders);
    transcript.sync();
}

} // namespace systole
