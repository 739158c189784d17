#include "core/session/ChangeHistory.h"

#include "core/base/Async.h"
#include "core/changes/Rebase.h"

#include <QtConcurrentRun>

namespace systole {
namespace {

/// Combines two successive changes to a file. The result leaves out edits that the user made between the two
/// changes, and any hunk of `earlier` that the user modified.
FileChange sumOf(const FileChange &earlier, const FileChange &later)
{
    if (later.before().matches(earlier.after()))
        return {later.path(), earlier.before(), later.after()};
    const auto between = TextFile::decode(later.before().bytes);
    if (!between || later.before().kind != FileState::Kind::File
        || earlier.after().kind != FileState::Kind::File)
        return later;

    const Rebased reversal = rebase({earlier.path(), earlier.after(), earlier.before()}, *between);
    QList<bool> separable;
    for (const bool collides : reversal.collisions)
        separable.append(!collides);
    FileState start = later.before();
    start.bytes = reversal.change.withHunks(separable).encode();
    return {later.path(), start, later.after()};
}

ChangeSet joined(ChangeSet earlier, const ChangesApplied &later)
{
    QHash<QString, qsizetype> rows;
    for (const FileChange &change : std::as_const(earlier))
        rows.insert(change.path(), rows.size());
    for (const FileChange &change : later.changes) {
        if (const qsizetype row = rows.value(change.path(), -1); row >= 0)
            earlier[row] = sumOf(earlier.at(row), change);
        else if (!later.isCorrection)
            earlier.append(change);
    }
    earlier.removeIf(
        [](const FileChange &change) { return change.hunks().isEmpty() || change.concernsOnlyAFolder(); });
    return earlier;
}

} // namespace

void ChangeHistory::add(ChangesApplied applied)
{
    // Not all of a command's changes are listed, and taking back one of the others is no change either.
    if (applied.isRewind)
        applied.changes.removeIf(
            [this](const FileChange &change) { return !m_everListed.contains(change.path()); });
    for (const FileChange &change : std::as_const(applied.changes))
        m_everListed.insert(change.path());
    for (const FileChange &change : applied.observed ? applied.changes : ChangeSet())
        m_observed.insert(change.path());
    enqueue(applied);
}

Result<FileChange> ChangeHistory::find(const request::RevertHunk &wanted) const
{
    const ChangeSet &changes = wanted.isOfTurn ? m_reported.turn : m_reported.session;
    const auto change = std::ranges::find(changes, wanted.path, &FileChange::path);
    if (wanted.revision != m_reported.revision)
        return fail(ErrorKind::Conflict, tr("The files have changed just now. Look at the hunk again."));
    if (change == changes.end() || wanted.hunk < 0 || wanted.hunk >= change->hunks().size())
        return fail(ErrorKind::InvalidInput, tr("There is no such hunk."));
    return *change;
}

void ChangeHistory::enqueue(const Step &step)
{
    m_steps.append(step);
    if (m_steps.size() == 1)
        takeNextStep();
}

void ChangeHistory::takeNextStep()
{
    const auto take = [sums = m_sums, step = m_steps.constFirst()] {
        if (!step)
            return Sums{{}, sums.session};
        return Sums{step->isPast ? sums.turn : joined(sums.turn, *step), joined(sums.session, *step)};
    };
    whenFinished(QtConcurrent::run(take), this, [this](const Sums &sums) {
        m_sums = sums;
        const ChangesApplied taken = m_steps.takeFirst().value_or(ChangesApplied());
        const ChangeSet &added = taken.changes;
        if (m_steps.isEmpty())
            m_observed.removeIf([&sums](const QString &path) {
                return std::ranges::count(sums.session, path, &FileChange::path) == 0;
            });
        else
            takeNextStep();
        // Changes from before the session was reopened arrive one by one, but are reported together.
        if (taken.isPast && m_steps.value(0).value_or(ChangesApplied()).isPast)
            return;
        m_reported = {m_reported.revision + 1, sums.turn, sums.session, m_observed.values(),
                      added.isEmpty() ? QString() : added.first().path()};
        emit updated(m_reported);
    });
}

} // namespace systole
