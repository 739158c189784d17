#include "core/draft/Draft.h"

#include "core/changes/ChangeSet.h"
#include "core/changes/Merge.h"
#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"

#include <QDateTime>
#include <QDir>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Entry = DraftIndex::Entry;

QString indexFileIn(const QString &folder)
{
    return folder + u"/ledger.cbor"_s;
}

bool exists(const QString &path)
{
    return FileSignature::at(path) != FileSignature();
}

} // namespace

Result<std::unique_ptr<Draft>> Draft::open(const Paths &paths, bool readOnly)
{
    if (const auto made = makePrivateFolder(Overlay::Layers{paths.root, paths.folder}.upper()); !made)
        return fail(made);
    auto index = DraftIndex::load(indexFileIn(paths.folder), paths.root);
    if (!index)
        return fail(index);
    if (index->scannedNs == 0)
        index->scannedNs = QFileInfo(paths.folder).birthTime().toMSecsSinceEpoch() * 1'000'000;
    index->rootIdentity = DraftIndex::identityOf(paths.root);
    return std::make_unique<Draft>(paths, std::move(*index), readOnly);
}

Draft::Draft(const Paths &paths, DraftIndex index, bool readOnly)
    : m_paths(paths)
    , m_readOnly(readOnly)
    , m_upper(paths.root,
              FileDescriptor(::open(QFile::encodeName(layers().upper()).constData(), O_PATH | O_CLOEXEC)))
    , m_lower(paths.parent ? paths.parent->files() : FileTree())
    , m_blobs(paths.folder + u"/blobs"_s)
    , m_bases(paths.root, paths.snapshots, paths.folder, m_lower)
    , m_index(std::move(index))
{
}

Result<void> Draft::remove(const QString &folder)
{
    const QString leftover = folder + u".removed"_s;
    removeTree(leftover);
    if (std::rename(QFile::encodeName(folder).constData(), QFile::encodeName(leftover).constData()) != 0
        && errno != ENOENT)
        return systemFailure(folder);
    removeTree(leftover);
    return {};
}

bool Draft::belongsTo(const QString &folder, const QString &root)
{
    const auto index = DraftIndex::load(indexFileIn(folder), root);
    return index && index->rootIdentity == DraftIndex::identityOf(root);
}

ScanResult Draft::scan()
{
    const QStringList warnings = removeStrayRepository();
    // Blobs are trimmed before the scan, because the caller still needs the blobs that the scan replaces.
    if (!m_readOnly && m_mayHaveUnusedBlobs) {
        QSet<QString> used;
        for (const Entry &entry : std::as_const(m_index.entries)) {
            const Entry::Change original = entry.original.value_or(Entry::Change());
            used << entry.drafted.blob << entry.base.value_or(StoredState()).blob << original.base.blob
                 << original.drafted.blob;
        }
        m_blobs.trim(used, std::chrono::minutes(1), 64 << 20);
    }

    if (m_paths.parent)
        m_paths.parent->refresh();
    const qint64 formerScanNs = m_index.scannedNs;
    auto [scan, unreviewable, hiddenIgnored] =
        DraftScan::run({m_paths.root, layers().upper(), m_upper, m_lower, m_blobs, m_index, m_bases});
    // A command that still runs may have read its files long before this scan.
    if (m_paths.snapshots.isEmpty())
        m_index.scannedNs = formerScanNs;
    scan.warnings = warnings;
    m_hiddenIgnored = hiddenIgnored;
    scan.treeChanged |= std::exchange(m_unreviewable, unreviewable) != unreviewable;
    m_mayHaveUnusedBlobs = scan.treeChanged;
    // If saving the index failed, as on a full disk, the next scan retries even if it finds no changes.
    const auto saved = scan.treeChanged || m_isUnsaved ? save() : Result<void>();
    m_isUnsaved = !saved;
    if (!saved)
        scan.failure = saved.error();
    return scan;
}

QList<StoredChange> Draft::pending() const
{
    QList<StoredChange> changes;
    for (const auto &[path, entry] : m_index.entries.asKeyValueRange()) {
        if (entry.isPending() && entry.base && entry.base != entry.drafted)
            changes.append({.path = path, .before = *entry.base, .after = entry.drafted, .inDraft = true});
    }
    return changes;
}

void Draft::setBaseCheckpoint(SnapshotStore &project, bool hasChanged)
{
    if (!m_overlay)
        return;
    m_overlay->refresh();
    m_bases.setBaseCheckpoint(project, hasChanged, [this](const QString &path) {
        const auto entry = m_index.entries.constFind(path);
        const bool hasItsBase =
            entry != m_index.entries.cend() && entry->drafted.kind != FileState::Kind::Folder;
        return !hasItsBase && FileSignature::at(m_overlay->files().nameOf(path)) != FileSignature::at(path);
    });
}

void Draft::setBaseTime()
{
    m_index.scannedNs = currentTimeNs();
    refreshMounts();
}

void Draft::refreshMounts() const
{
    for (const OverlayPtr &mount : {m_paths.parent, m_overlay}) {
        if (mount)
            mount->refresh();
    }
}

bool Draft::mergeProjectChanges()
{
    if (!m_overlay)
        return false;
    refreshMounts();
    const qint64 startNs = currentTimeNs();
    QList<Step> steps;
    for (auto entry = m_index.entries.begin(); entry != m_index.entries.end(); ++entry) {
        const FileSignature signature = FileSignature::at(m_lower.nameOf(entry.key()));
        if (entry->status != Entry::Status::Reviewed || entry->followed == signature)
            continue;
        entry->followed = signature.invalidatedIfRecent(startNs);
        if (const auto step = stepFor(entry.key(), *entry, FileState::read(entry.key(), m_lower)))
            steps.append(*step);
    }

    std::ranges::sort(steps, [](const Step &one, const Step &other) {
        return isWrittenBefore(one.write.path, one.write.after, other.write.path, other.write.after);
    });
    bool syncedAny = false;
    for (const Step &step : std::as_const(steps))
        syncedAny |= syncFromProject(step);
    if (syncedAny)
        m_isUnsaved = !save();
    return syncedAny;
}

/// Returns nullopt if the user has not changed the file, or if the merge conflicts. A conflicting file is
/// left as it is, for the review to show.
std::optional<Draft::Step> Draft::stepFor(const QString &path, const Entry &entry,
                                          const Result<FileState> &real) const
{
    const auto drafted = m_blobs.get(entry.drafted);
    if (!real || !drafted)
        return std::nullopt;
    const auto base = entry.base ? m_blobs.get(*entry.base) : fail(ErrorKind::NotFound, {});
    if (base ? real->matches(*base) : !real->matches(*drafted))
        return std::nullopt;
    const auto merged = base ? entry.mergedWith(*real, m_blobs) : *real;
    if (!merged)
        return std::nullopt;
    const auto restored = base ? mergeStates(*real, *base, *merged) : *drafted;

    const bool isWhole = restored ? restored->matches(*drafted) : base->matches(*drafted);
    return Step{{path, *drafted, *merged, {}, m_overlay->files()}, *real, !isWhole};
}

/// Writes through the mount, so that the file gets a new modification time and `make` notices the change.
bool Draft::syncFromProject(const Step &step)
{
    const auto &[write, real, absorbsChange] = step;
    Entry &entry = m_index.entries[write.path];
    const auto progress = write.progress();
    const bool isWritten = progress == FileWrite::Progress::Done
        || (progress == FileWrite::Progress::NotStarted && performAll({write}));
    const auto now = FileState::read(write.path, write.files);
    const auto drafted = now ? m_blobs.put(*now) : fail(now);
    const auto base = m_blobs.put(real);
    if (!isWritten || !drafted || !base) {
        entry.followed.reset();
        return false;
    }
    if (absorbsChange && !entry.original)
        entry.original = {*entry.base, entry.drafted};
    entry.base = *base;
    entry.drafted = *drafted;
    if (entry.original == Entry::Change{*base, *drafted})
        entry.original.reset();
    return true;
}

bool Draft::holdsChanges() const
{
    return !m_unreviewable.isEmpty() || std::ranges::any_of(m_index.entries, [](const Entry &entry) {
        return entry.isPending() && entry.base != entry.drafted;
    });
}

bool Draft::holdsWork() const
{
    return !m_unreviewable.isEmpty() || std::ranges::any_of(m_index.entries, &Entry::isPending)
        || IgnoredFiles::holdWork(m_index, m_upper);
}

Result<void> Draft::includeIgnoredFiles()
{
    for (const QString &path : IgnoredFiles::pathsOfAll(m_index, m_upper)) {
        if (auto included = track(path, m_upper); !included)
            return included;
    }
    return {};
}

IgnoredFiles Draft::listIgnoredFiles()
{
    IgnoredFiles files = IgnoredFiles::list(m_index, m_upper, m_lower);
    // A file that is too large to store still gets an entry, so that the review lists it and applying waits.
    for (const QString &path : std::as_const(files.moved)) {
        if (!track(path, m_upper))
            m_index.entries.insert(path, {.base = StoredState(), .byTool = true});
    }
    return files;
}

Result<void> Draft::trackWrites(const QList<FileWrite> &writes)
{
    for (const FileWrite &write : writes) {
        if (auto noted = track(write.path, write.files); !noted)
            return noted;
    }
    return save();
}

Result<void> Draft::track(const QString &path, const FileTree &view)
{
    if (!m_index.entries.contains(path)) {
        const auto shown = FileState::read(path, view);
        const auto drafted = shown ? m_blobs.put(*shown) : fail(shown);
        if (!drafted)
            return fail(drafted);
        // A command may have changed an ignored file already.
        const auto since = exists(m_upper.nameOf(path)) ? m_index.ignoredSinceAt(path) : std::nullopt;
        m_index.entries.insert(path,
                               {since ? m_bases.unchangedSince(path, *since, m_blobs) : *drafted, *drafted});
    }
    m_index.entries[path].byTool = true;
    return {};
}

Result<void> Draft::markReviewed(const QMap<QString, FileState> &reviewed, const ChangeSet &kept,
                                 const QSet<QString> &colliding)
{
    const QMap<QString, Entry> former = m_index.entries;
    for (const auto &[path, state] : reviewed.asKeyValueRange()) {
        const auto stored = m_blobs.put(state);
        if (!stored)
            return fail(stored);
        if (const auto entry = m_index.entries.find(path); entry != m_index.entries.end()) {
            entry->base = *stored;
            entry->original.reset();
            entry->followed.reset();
        }
    }
    for (const FileChange &change : kept) {
        const auto entry = m_index.entries.find(change.path());
        const auto real = FileState::read(change.path(), m_lower);
        if (!m_overlay || entry == m_index.entries.end() || !real)
            continue;
        // An edit leaves the mode open, but a base must have the one that the file has.
        const auto withMode = [&real](FileState state) {
            state.mode = state.mode || state.kind != real->kind ? state.mode : real->mode;
            return state;
        };
        // The merge keeps what the model has done since the review began.
        if (const auto step = stepFor(change.path(), *entry, withMode(change.after())))
            syncFromProject(*step);
        const auto base = m_blobs.put(withMode(change.before()));
        if (!base)
            return fail(base);
        entry->base = colliding.contains(change.path()) ? former.value(change.path()).base : *base;
        entry->original.reset();
    }
    return save();
}

/// A repository created in the draft would never be applied, but git would use its configuration when one of
/// the user's own hooks runs git.
QStringList Draft::removeStrayRepository() const
{
    const auto isStray = [this](const QString &name) {
        return !m_readOnly && exists(layers().upper() + name) && !exists(m_paths.root + name);
    };
    // A HEAD file can make git treat the folder itself as a repository.
    if (const QString head = layers().upper() + u"/HEAD"_s; isStray(u"/HEAD"_s))
        std::rename(QFile::encodeName(head).constData(),
                    QFile::encodeName(head + u".from-sandbox"_s).constData());
    if (!isStray(u"/.git"_s))
        return {};
    removeTree(layers().upper() + u"/.git"_s);
    return {
        tr("A command made a git repository in the draft. A draft cannot bring one into the project, so it "
           "was removed. The files stay.")};
}

Result<void> Draft::save() const
{
    return m_readOnly ? Result<void>() : m_index.save(indexFileIn(m_paths.folder), m_paths.root);
}

} // namespace systole
