#include "core/checkpoints/ChangeRecorder.h"

#include "core/base/Paths.h"
#include "core/checkpoints/Retention.h"
#include "core/git/TrackedFiles.h"
#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"

#include <QDateTime>
#include <QDir>

#include <QtConcurrentMap>
#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxSessionBytes = qint64{2} << 30;

constexpr qsizetype changesBetweenTrims = 16;
constexpr qsizetype maxShownChanges = 200;
constexpr qsizetype maxShownBytes = 1 << 20;

template <typename Changes, typename Path>
QStringList pathsOf(const Changes &changes, const Path &path)
{
    QStringList paths;
    std::ranges::transform(changes, std::back_inserter(paths), path);
    return paths;
}

bool isInGitFolder(const QString &path)
{
    return path.split(u'/').contains(u".git");
}

/// Removes the changes that were made in drafts. If `withDraft` is true, keeps the current draft's changes.
QList<LogEntry> filtered(QList<LogEntry> entries, bool withDraft)
{
    for (LogEntry &entry : entries | std::views::reverse) {
        entry.changes.removeIf(
            [withDraft](const StoredChange &change) { return change.inDraft && !withDraft; });
        withDraft &= !entry.endsDraft;
    }
    return entries;
}

} // namespace

ChangeRecorder::ChangeRecorder(const Paths &paths, Observer observer, std::stop_token stop)
    : m_paths(paths)
    , m_observer(std::move(observer))
    , m_stop(std::move(stop))
    , m_log(sessionFolder() + u"/changes.jsonl"_s)
    , m_blobs(sessionFolder() + u"/blobs"_s)
    , m_sharedLog(SnapshotStore::folderFor(paths.root, paths.snapshots) + u"/writes.jsonl"_s, paths.sessionId)
{
}

QList<ChangeRecorder::PastChange> ChangeRecorder::recentChanges() const
{
    // Consecutive changes to a file are joined, so that the file is diffed only once.
    QList<std::pair<StoredChange, bool>> runs;
    QHash<QString, qsizetype> latestRun;
    for (const LogEntry &entry : readLog().value_or(QList<LogEntry>())) {
        for (const StoredChange &step : entry.changes) {
            if (step.ignored || step.inDraft)
                continue;
            if (!latestRun.contains(step.path)
                || runs.at(latestRun.value(step.path)).first.after.blob != step.before.blob) {
                latestRun.insert(step.path, runs.size());
                runs.append({step, false});
            }
            auto &[run, observed] = runs[latestRun.value(step.path)];
            run.after = step.after;
            observed |= entry.source >= ChangeSource::Command;
        }
    }

    QList<PastChange> changes;
    for (const auto &[run, observed] : runs.last(std::min(runs.size(), maxShownChanges))) {
        if (const auto change = loadForDisplay(run))
            changes.append({*change, observed});
    }
    return changes;
}

void ChangeRecorder::recoverAfterCrash()
{
    const QList<LogEntry> entries = readLog().value_or(QList<LogEntry>());
    m_loggedAsRunning = !entries.isEmpty() && entries.last().stillRuns;
    if (m_loggedAsRunning) {
        for (const QString &folder : std::as_const(m_folders))
            snapshotOf(folder).restoreFrom(sessionFolder());
        scanAndLog(ChangeSource::Background);
    }
    removeSavedTrees();
}

void ChangeRecorder::removeSavedTrees() const
{
    for (const QString &saved : QDir(sessionFolder()).entryList({u"tree-*"_s}))
        QDir(sessionFolder()).remove(saved);
}

void ChangeRecorder::warmUp()
{
    if (m_snapshots.empty())
        checkpoint();
}

void ChangeRecorder::syncDraft()
{
    scanDraft(ChangeSource::Command);
    mergeProjectIntoDraft();
}

void ChangeRecorder::endDraft()
{
    LogEntry entry{.source = ChangeSource::Command, .endsDraft = true};
    if (m_draft) {
        entry.changes = m_draft->pending();
        copyBlobsOf(entry.changes, m_draft->blobs());
    }
    log(entry);
}

void ChangeRecorder::mark(const QString &id)
{
    if (m_running > 0)
        checkpoint();
    syncDraft();
    m_uncoveredSinceMark.clear();
    log({.mark = id});
}

ScanResult ChangeRecorder::checkpoint()
{
    ScanResult result = m_running > 0 ? scanAndLog(ChangeSource::Background) : scan(false);
    if (m_logFailure)
        log({});
    if (!result.failure)
        result.failure = m_logFailure;
    return result;
}

ScanResult ChangeRecorder::checkpointBeforeUnconfined()
{
    for (const QString &folder : std::as_const(m_folders))
        snapshotOf(folder).secureGitObjects();
    return checkpoint();
}

void ChangeRecorder::beginCommand(Place place, bool isSandboxed)
{
    if (place == Place::Draft) {
        ++m_runningInDraft;
        return;
    }
    ++m_running;
    log({});
    for (const QString &folder : std::as_const(m_folders))
        snapshotOf(folder).saveTo(sessionFolder());
    m_sharedLog.beginCommand();
    m_headBeforeCommand = isSandboxed ? headCommit(m_paths.root) : QString();
}

ScanResult ChangeRecorder::endCommand(Place place, bool keepsRunning)
{
    if (place == Place::Draft) {
        m_runningInDraft -= keepsRunning ? 0 : 1;
        scanDraft(ChangeSource::Command);
        return {};
    }
    m_running -= keepsRunning ? 0 : 1;
    ScanResult result = scan(true);
    const auto isByOthers = changesByOthers(result.changes);
    LogEntry own{.source = ChangeSource::Command, .uncovered = result.uncovered};
    LogEntry others{.source = ChangeSource::Background};
    for (const StoredChange &change : std::as_const(result.changes))
        (isByOthers(change) ? others : own).changes.append(change);
    log(own);
    log(others);
    showObserved(result.changes);
    return result;
}

/// Returns a predicate for the changes that the user's git or another session may have made during a command.
std::function<bool(const StoredChange &)> ChangeRecorder::changesByOthers(const QList<StoredChange> &changes)
{
    SharedWriteLog::Overlap overlap = m_sharedLog.endCommand(pathsOf(changes, &StoredChange::path));
    if (!changes.isEmpty() && !m_headBeforeCommand.isEmpty()
        && headCommit(m_paths.root) != m_headBeforeCommand) {
        const auto pulled = filesChangedSince(m_paths.root, m_headBeforeCommand);
        for (const QString &path : pulled.value_or(pathsOf(changes, &StoredChange::path)))
            overlap.paths.insert(path);
    }
    return [overlap](const StoredChange &change) {
        return overlap.commandRuns || overlap.paths.contains(change.path);
    };
}

ScanResult ChangeRecorder::endJob(Place place)
{
    if (place == Place::Draft)
        return endCommand(place, false);
    --m_running;
    return scanAndLog(ChangeSource::Background);
}

void ChangeRecorder::endAll()
{
    if (std::exchange(m_running, 0) > 0)
        scanAndLog(ChangeSource::Background);
    scanDraft(ChangeSource::Command);
    if (!m_snapshots.empty())
        removeSavedTrees();
}

Result<ChangeSet> ChangeRecorder::record(ChangeSource source, const ChangeSet &intended,
                                         const std::function<Result<ChangeSet>()> &write, Place place)
{
    if (m_running > 0)
        checkpoint();
    scanDraft(ChangeSource::Command);
    const auto isReal = [&](const FileChange &change) {
        return place == Place::Project || !isWithin(change.path(), m_paths.root);
    };
    if (const auto backedUp = source == ChangeSource::Rewind ? backUp(intended) : Result<void>(); !backedUp)
        return fail(backedUp);
    QStringList newFolders;
    for (const FileChange &change : intended | std::views::filter(isReal)) {
        if (source == ChangeSource::Edit)
            newFolders += FileTree().missingFoldersAbove(change.path());
    }
    newFolders.removeDuplicates();

    if (place == Place::Project)
        m_sharedLog.announce(pathsOf(intended, &FileChange::path));
    auto written = write();
    ChangeSet real = written.value_or(ChangeSet());
    real.removeIf(std::not_fn(isReal));
    LogEntry entry{.source = source};
    for (const QString &folder : std::as_const(newFolders)) {
        if (QFileInfo(folder).isDir() && !isInGitFolder(folder)
            && std::ranges::count(real, folder, &FileChange::path) == 0)
            entry.changes.append({folder, {}, {FileState::Kind::Folder}});
    }
    const auto store = [this](const FileChange &change) -> Result<StoredChange> {
        const auto before = m_blobs.put(change.before());
        const auto after = before ? m_blobs.put(change.after()) : before;
        return after ? Result<StoredChange>({change.path(), *before, *after}) : fail(after);
    };
    for (const auto &stored : QtConcurrent::blockingMapped<std::vector<Result<StoredChange>>>(real, store)) {
        if (!stored)
            m_observer.failed(stored.error());
        else if (!isInGitFolder(stored->path))
            entry.changes.append(*stored);
    }
    log(entry);
    scanDraft(source);
    if (m_running > 0)
        scan(false); // Otherwise the next scan would attribute these changes to a background job.
    return written;
}

void ChangeRecorder::recordMoves(const FileMoves &moves, const QStringList &uncovered)
{
    if (moves.isEmpty())
        return;
    QMap<QString, StoredChange> changes;
    const auto store = [&](const QString &path, const QString &location, StoredState StoredChange::*side) {
        if (std::ranges::any_of(
                uncovered, [&path](const QString &each) { return isWithin(path, QDir::cleanPath(each)); }))
            return;
        walkTree(location, [&](const QString &file, const struct stat &) {
            const auto state = FileState::read(file);
            const QString inProject = path + file.sliced(location.size());
            if (const auto stored = state ? m_blobs.put(*state) : fail(state); !stored) {
                m_observer.failed(stored.error());
            } else if (!isInGitFolder(inProject)) {
                StoredChange &change = changes[inProject];
                change.path = inProject;
                change.ignored = true;
                change.*side = *stored;
            }
            return true;
        });
    };
    for (const FileMove &move : moves.removals)
        store(move.from, move.to, &StoredChange::before);
    for (const FileMove &move : moves.additions)
        store(move.to, move.to, &StoredChange::after);
    changes.removeIf([](QMap<QString, StoredChange>::iterator each) { return each->before == each->after; });
    log({.source = ChangeSource::Edit, .changes = changes.values(), .uncovered = uncovered});
    if (m_running > 0)
        scan(false); // Otherwise the next scan would attribute these changes to a background job.
}

Result<RewindPlan> ChangeRecorder::plan(const QString &mark, bool withJobs, const WorkspaceView &project,
                                        const WorkspaceView &workspace)
{
    if (m_running > 0)
        checkpoint();
    syncDraft();
    const auto entries = readLog();
    if (!entries)
        return fail(entries);
    RewindPlan real = planRewind(filtered(*entries, false), mark, withJobs, m_blobs, project);
    real.bypassesDraft = m_draft && std::ranges::any_of(real.items, [&project](const RewindPlan::Item &item) {
                             return isWithin(item.change.path(), project.root());
                         });
    if (!m_draft || real.bypassesDraft)
        return real;

    QList<LogEntry> drafted = filtered(*entries, true);
    QString latestMark;
    for (LogEntry &entry : drafted) {
        latestMark = entry.mark.isEmpty() ? latestMark : entry.mark;
        // What an apply left in the draft is older than the apply's own mark.
        if (entry.endsDraft && latestMark == mark)
            entry.changes.clear();
        entry.changes.removeIf([&project](const StoredChange &change) {
            return !change.inDraft && isWithin(change.path, project.root());
        });
    }
    return planRewind(drafted, mark, withJobs, m_blobs, workspace);
}

QString ChangeRecorder::sessionFolder() const
{
    return QDir(m_paths.sessions).filePath(m_paths.sessionId);
}

SnapshotStore &ChangeRecorder::snapshotOf(const QString &folder)
{
    return m_snapshots.try_emplace(folder, folder, m_paths.snapshots, Coverage{m_paths.excludedPaths})
        .first->second;
}

/// Stores and syncs the bytes that are about to be replaced. They may be the only copy of the user's work.
Result<void> ChangeRecorder::backUp(const ChangeSet &changes) const
{
    for (const FileChange &change : changes) {
        if (const auto stored = m_blobs.put(change.before()); !stored)
            return fail(stored);
    }
    const auto folder = lockFolder(sessionFolder(), LockMode::Shared);
    if (!folder || ::syncfs(folder->get()) != 0)
        return systemFailure(sessionFolder());
    return {};
}

ScanResult ChangeRecorder::scanAndLog(ChangeSource source)
{
    ScanResult result = scan(true);
    log({.source = source, .changes = result.changes, .uncovered = result.uncovered});
    showObserved(result.changes);
    return result;
}

void ChangeRecorder::copyBlobsOf(const QList<StoredChange> &changes, const BlobStore &blobs) const
{
    for (const StoredChange &change : changes) {
        for (const QString &blob : {change.before.blob, change.after.blob}) {
            if (const auto kept = m_blobs.adopt(blobs, blob); !kept)
                m_observer.failed(kept.error());
        }
    }
}

ScanResult ChangeRecorder::scan(bool reportsChanges)
{
    if (m_draft && m_folders.isEmpty()) {
        scanDraft(ChangeSource::Command);
        if (m_runningInDraft == 0)
            m_draft->setBaseTime();
        mergeProjectIntoDraft();
    }
    ScanResult all;
    for (const QString &folder : std::as_const(m_folders)) {
        SnapshotStore &snapshot = snapshotOf(folder);
        const ScanResult found = snapshot.scan(reportsChanges, m_stop);
        copyBlobsOf(found.changes, snapshot.blobs());
        if (m_draft && folder == m_folders.constFirst()) {
            scanDraft(ChangeSource::Command);
            m_draft->setBaseCheckpoint(snapshot, found.treeChanged);
            mergeProjectIntoDraft();
        }
        snapshot.tidyUp();
        if (m_running > 0)
            snapshot.saveTo(sessionFolder());
        if (found.failure) {
            m_observer.failed(*found.failure);
            all.failure = found.failure;
        }
        all.changes += found.changes;
        all.uncovered += found.uncovered;
        m_hiddenEntries.unite({found.hiddenEntries.cbegin(), found.hiddenEntries.cend()});
    }
    return all;
}

/// Only this session's programs write to a draft, so a background job's changes are as certain as any
/// command's.
void ChangeRecorder::scanDraft(ChangeSource source)
{
    const ScanResult found = m_draft ? m_draft->scan() : ScanResult();
    if (found.failure)
        m_observer.failed(*found.failure);
    if (m_observer.warned)
        std::ranges::for_each(found.warnings, m_observer.warned);
    if (!found.treeChanged)
        return;
    logInDraft(source, found.changes);
    if (source == ChangeSource::Command)
        showObserved(found.changes);
    if (m_observer.draftChanged)
        m_observer.draftChanged();
}

void ChangeRecorder::logInDraft(ChangeSource source, const QList<StoredChange> &changes)
{
    copyBlobsOf(changes, m_draft->blobs());
    log({.source = source, .changes = changes});
}

void ChangeRecorder::mergeProjectIntoDraft()
{
    if (m_draft && m_draft->mergeProjectChanges() && m_observer.draftChanged)
        m_observer.draftChanged();
}

void ChangeRecorder::log(LogEntry entry)
{
    entry.uncovered.removeIf([this](const QString &path) { return m_uncoveredSinceMark.contains(path); });
    entry.stillRuns = m_running > 0;
    if (entry.mark.isEmpty() && entry.changes.isEmpty() && entry.uncovered.isEmpty() && !entry.endsDraft
        && entry.stillRuns == m_loggedAsRunning && !m_logFailure)
        return;
    m_logFailure.reset();
    if (const auto appended = m_log.append(entry); !appended)
        m_observer.failed(m_logFailure.emplace(appended.error()));
    m_loggedAsRunning = entry.stillRuns;
    m_uncoveredSinceMark.unite({entry.uncovered.cbegin(), entry.uncovered.cend()});

    if (entry.changes.isEmpty())
        return;
    if (!m_changesSinceTrim)
        trimStoredSessions(m_paths.sessions, u"blobs"_s, m_paths.sessionId);
    m_changesSinceTrim = m_changesSinceTrim.value_or(changesBetweenTrims) + entry.changes.size();
    if (*m_changesSinceTrim > changesBetweenTrims) {
        m_changesSinceTrim = 0;
        m_blobs.trim({}, std::chrono::seconds::max(), maxSessionBytes);
    }
}

std::optional<FileChange> ChangeRecorder::loadForDisplay(const StoredChange &change) const
{
    if (change.ignored || (change.before.blob.isEmpty() && change.after.blob.isEmpty()))
        return std::nullopt;
    const auto before = m_blobs.get(change.before);
    const auto after = m_blobs.get(change.after);
    if (!before || !after || std::max(before->bytes.size(), after->bytes.size()) > maxShownBytes)
        return std::nullopt;
    return FileChange(change.path, *before, *after);
}

void ChangeRecorder::showObserved(const QList<StoredChange> &changes) const
{
    ChangeSet shown;
    for (const StoredChange &stored : m_observer.observed ? changes : QList<StoredChange>()) {
        if (const auto change = loadForDisplay(stored))
            shown.append(*change);
        if (shown.size() == maxShownChanges)
            break;
    }
    if (!shown.isEmpty())
        m_observer.observed(shown);
}

} // namespace systole
