#include "core/checkpoints/ChangeRecorder.h"

#include "core/base/Files.h"
#include "core/base/Paths.h"

#include <QDateTime>
#include <QDir>

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr std::chrono::days maxAge(30);
constexpr qint64 maxSessionBytes = qint64{2} << 30;
constexpr qint64 maxBytesOfOtherSessions = qint64{2} << 30;
constexpr qsizetype changesBetweenTrims = 16;
constexpr qsizetype maxShownChanges = 200;
constexpr qsizetype maxShownBytes = 1 << 20;

QString blobsOf(const QString &sessionFolder)
{
    return sessionFolder + u"/blobs"_s;
}

/// With the changes in a draft only from the one that is under way, if `withDraft`.
QList<LogEntry> filtered(QList<LogEntry> entries, bool withDraft)
{
    for (LogEntry &entry : entries | std::views::reverse) {
        withDraft &= !entry.endsDraft;
        entry.changes.removeIf(
            [withDraft](const StoredChange &change) { return change.inDraft && !withDraft; });
    }
    return entries;
}

} // namespace

ChangeRecorder::ChangeRecorder(const Places &places, Observer observer, std::stop_token stop)
    : m_places(places)
    , m_observer(std::move(observer))
    , m_stop(std::move(stop))
    , m_log(sessionFolder() + u"/changes.jsonl"_s)
    , m_blobs(blobsOf(sessionFolder()))
{
}

QList<ChangeRecorder::PastChange> ChangeRecorder::past() const
{
    // Steps that follow on from each other are joined, so that a file is compared once.
    QList<std::pair<StoredChange, bool>> runs;
    QHash<QString, qsizetype> latestRun;
    for (const LogEntry &entry : m_log.read().value_or(QList<LogEntry>())) {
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
        if (const auto change = forShowing(run))
            changes.append({*change, observed});
    }
    return changes;
}

void ChangeRecorder::catchUp()
{
    const QList<LogEntry> entries = m_log.read().value_or(QList<LogEntry>());
    m_loggedAsRunning = !entries.isEmpty() && entries.last().stillRuns;
    if (!m_loggedAsRunning)
        return;
    for (const QString &folder : std::as_const(m_folders))
        mirrorOf(folder).takeFrom(sessionFolder());
    scan(ChangeSource::Background);
}

void ChangeRecorder::warmUp()
{
    if (m_mirrors.empty())
        checkpoint();
}

void ChangeRecorder::syncDraft()
{
    surveyDraft(ChangeSource::Command);
    followInDraft();
}

void ChangeRecorder::endDraft()
{
    log({.endsDraft = true});
    if (m_draft)
        logInDraft(ChangeSource::Command, m_draft->pending());
}

void ChangeRecorder::mark(const QString &id)
{
    if (m_running > 0)
        checkpoint();
    syncDraft();
    m_uncoveredSinceMark.clear();
    log({.mark = id});
}

QStringList ChangeRecorder::checkpoint()
{
    return scan(m_running > 0 ? std::optional(ChangeSource::Background) : std::nullopt);
}

void ChangeRecorder::beginCommand(Place place)
{
    if (place == Place::Draft)
        return;
    ++m_running;
    log({});
    for (const QString &folder : std::as_const(m_folders))
        mirrorOf(folder).keepIn(sessionFolder());
}

QStringList ChangeRecorder::endCommand(Place place, bool goesOn)
{
    if (place == Place::Draft) {
        surveyDraft(ChangeSource::Command);
        return {};
    }
    m_running -= goesOn ? 0 : 1;
    return scan(ChangeSource::Command);
}

QStringList ChangeRecorder::endJob(Place place)
{
    if (place == Place::Draft)
        return endCommand(place, false);
    --m_running;
    return scan(ChangeSource::Background);
}

void ChangeRecorder::endAll()
{
    if (std::exchange(m_running, 0) > 0)
        scan(ChangeSource::Background);
    surveyDraft(ChangeSource::Command);
}

Result<ChangeSet> ChangeRecorder::record(ChangeSource source, const ChangeSet &intended,
                                         const std::function<Result<ChangeSet>()> &write, Place place)
{
    if (m_running > 0)
        checkpoint();
    surveyDraft(ChangeSource::Command);
    const auto isReal = [&](const FileChange &change) {
        return place == Place::Project || !isWithin(change.path(), m_folders.constFirst());
    };
    if (const auto secured = source == ChangeSource::Rewind ? secure(intended) : Result<void>(); !secured)
        return fail(secured);
    QStringList newFolders;
    for (const FileChange &change : intended | std::views::filter(isReal)) {
        if (source == ChangeSource::Edit)
            newFolders += FileTree().missingFoldersAbove(change.path());
    }
    newFolders.removeDuplicates();

    auto written = write();
    ChangeSet real = written.value_or(ChangeSet());
    real.removeIf(std::not_fn(isReal));
    LogEntry entry{.source = source};
    for (const QString &folder : std::as_const(newFolders)) {
        if (QFileInfo(folder).isDir() && !folder.split(u'/').contains(u".git")
            && std::ranges::count(real, folder, &FileChange::path) == 0)
            entry.changes.append({folder, {}, {FileState::Kind::Folder}});
    }
    for (const FileChange &change : std::as_const(real)) {
        const auto before = m_blobs.put(change.before());
        const auto after = m_blobs.put(change.after());
        if (!before || !after)
            m_observer.failed((before ? after : before).error());
        else if (!change.path().split(u'/').contains(u".git"))
            entry.changes.append({change.path(), *before, *after});
    }
    log(entry);
    surveyDraft(source);
    if (m_running > 0)
        scan(std::nullopt); // Or the next would take the same changes for a job's.
    return written;
}

Result<ChangeSet> ChangeRecorder::apply(ChangeSource source, const ChangeSet &changes, Workspace &workspace)
{
    const auto write = [&]() -> Result<ChangeSet> {
        const auto applied = workspace.apply(changes);
        return applied ? Result<ChangeSet>(changes) : fail(applied);
    };
    return record(source, changes, write, workspace.place());
}

Result<RewindPlan> ChangeRecorder::plan(const QString &mark, bool withJobs, const WorkspaceView &project,
                                        const WorkspaceView &workspace)
{
    if (m_running > 0)
        checkpoint();
    syncDraft();
    const auto entries = m_log.read();
    if (!entries)
        return fail(entries);
    RewindPlan real = RewindPlan::make(filtered(*entries, false), mark, withJobs, m_blobs, project);
    real.bypassesDraft = m_draft && std::ranges::any_of(real.items, [&project](const RewindPlan::Item &item) {
                             return isWithin(item.change.path(), project.root());
                         });
    if (!m_draft || real.bypassesDraft)
        return real;

    QList<LogEntry> drafted = filtered(*entries, true);
    for (LogEntry &entry : drafted)
        entry.changes.removeIf([&project](const StoredChange &change) {
            return !change.inDraft && isWithin(change.path, project.root());
        });
    return RewindPlan::make(drafted, mark, withJobs, m_blobs, workspace);
}

QString ChangeRecorder::sessionFolder() const
{
    return QDir(m_places.sessions).filePath(m_places.sessionId);
}

Mirror &ChangeRecorder::mirrorOf(const QString &folder)
{
    return m_mirrors.try_emplace(folder, folder, m_places.mirrors, Coverage{m_places.leftOut}).first->second;
}

/// Puts the bytes that are about to be replaced on the disk. They may be the user's own, and nowhere else.
Result<void> ChangeRecorder::secure(const ChangeSet &changes) const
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

/// Without a `source`, what has changed is not logged.
QStringList ChangeRecorder::scan(std::optional<ChangeSource> source)
{
    LogEntry entry{.source = source.value_or(ChangeSource::Command)};
    QStringList hiddenEntries;
    for (const QString &folder : std::as_const(m_folders)) {
        Mirror &mirror = mirrorOf(folder);
        const ScanResult found = mirror.scan(source.has_value(), m_stop);
        for (const StoredChange &change : found.changes) {
            m_blobs.adopt(mirror.blobs(), change.before.blob);
            m_blobs.adopt(mirror.blobs(), change.after.blob);
        }
        if (m_draft && folder == m_folders.constFirst()) {
            surveyDraft(ChangeSource::Command);
            m_draft->moveOnTo(mirror, found.treeChanged);
            followInDraft();
        }
        mirror.tidyUp();
        if (m_running > 0)
            mirror.keepIn(sessionFolder());
        if (found.failure)
            m_observer.failed(*found.failure);
        entry.changes += found.changes;
        entry.uncovered += found.uncovered;
        hiddenEntries += found.hiddenEntries;
    }
    if (source) {
        log(entry);
        showObserved(entry.changes);
    }
    return hiddenEntries;
}

/// Nothing in a draft is the user's, so a background job's changes are as certain as any command's.
void ChangeRecorder::surveyDraft(ChangeSource source)
{
    const ScanResult found = m_draft ? m_draft->survey() : ScanResult();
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
    for (const StoredChange &change : changes) {
        m_blobs.adopt(m_draft->blobs(), change.before.blob);
        m_blobs.adopt(m_draft->blobs(), change.after.blob);
    }
    log({.source = source, .changes = changes});
}

void ChangeRecorder::followInDraft()
{
    if (m_draft && m_draft->follow() && m_observer.draftChanged)
        m_observer.draftChanged();
}

void ChangeRecorder::log(LogEntry entry)
{
    entry.uncovered.removeIf([this](const QString &path) { return m_uncoveredSinceMark.contains(path); });
    entry.stillRuns = m_running > 0;
    if (entry.mark.isEmpty() && entry.changes.isEmpty() && entry.uncovered.isEmpty() && !entry.endsDraft
        && entry.stillRuns == m_loggedAsRunning)
        return;
    if (const auto appended = m_log.append(entry); !appended)
        m_observer.failed(appended.error());
    m_loggedAsRunning = entry.stillRuns;
    m_uncoveredSinceMark.unite({entry.uncovered.cbegin(), entry.uncovered.cend()});

    if (m_running == 0) {
        for (const QString &kept : QDir(sessionFolder()).entryList({u"tree-*"_s}))
            QDir(sessionFolder()).remove(kept);
    }
    if (entry.changes.isEmpty())
        return;
    if (!m_changesSinceTrim)
        prune();
    m_changesSinceTrim = m_changesSinceTrim.value_or(changesBetweenTrims) + entry.changes.size();
    if (*m_changesSinceTrim > changesBetweenTrims) {
        m_changesSinceTrim = 0;
        m_blobs.trim({}, std::chrono::seconds::max(), maxSessionBytes);
    }
}

std::optional<FileChange> ChangeRecorder::forShowing(const StoredChange &change) const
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
        if (const auto change = forShowing(stored))
            shown.append(*change);
        if (shown.size() == maxShownChanges)
            break;
    }
    if (!shown.isEmpty())
        m_observer.observed(shown);
}

/// Frees the old bytes of other sessions, from those that changed a file longest ago.
void ChangeRecorder::prune() const
{
    QList<std::pair<QDateTime, QString>> stores;
    const QDir sessions(m_places.sessions);
    for (const QString &id : sessions.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::NoSort)) {
        if (const QFileInfo store(blobsOf(sessions.filePath(id))); id != m_places.sessionId && store.isDir())
            stores.append({store.lastModified(), store.filePath()});
    }
    std::ranges::sort(stores, std::greater());

    qint64 room = maxBytesOfOtherSessions;
    for (const auto &[modified, folder] : std::as_const(stores)) {
        room -= BlobStore(folder).trim({}, maxAge, room);
        QDir().rmdir(folder);
    }
}

} // namespace systole
