#include "core/draft/DraftScan.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Kind = FileState::Kind;
using Status = DraftIndex::Entry::Status;

/// Returns the project's current entries in `folder`. Each path maps to true if it is a folder.
QMap<QString, bool> realPathsIn(const QString &folder, const FileTree &lower)
{
    QMap<QString, bool> paths;
    if (lower.resolve(folder) != folder || !QFileInfo(lower.nameOf(folder)).isDir())
        return paths;
    for (QDirIterator entries(lower.nameOf(folder),
                              QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
         entries.hasNext();) {
        if (const QFileInfo entry = entries.nextFileInfo();
            entry.isSymLink() || entry.isFile() || entry.isDir())
            paths.insert(lower.withPaths(entry.filePath()), entry.isDir() && !entry.isSymLink());
    }
    return paths;
}

/// Returns the draft's version of a regular file, or else the project's.
QByteArray contentInDraft(const FileTree &upper, const FileTree &lower, const QString &path)
{
    auto state = FileState::read(path, upper);
    if (state && !state->exists())
        state = FileState::read(path, lower);
    return state && state->kind == Kind::File ? state->bytes : QByteArray();
}

/// Returns true for the files that Vim, Kate, nano and Emacs keep beside a file while it is open.
bool isEditorsSwapFile(const QString &path)
{
    static const QRegularExpression name(uR"(/(?:\.[^/]+\.(?:sw[m-p]|kate-swp)|\.#[^/]+|#[^/]+#)\z)"_s);
    return path.contains(name);
}

bool haveSameBytes(const QString &path, const QString &otherPath)
{
    constexpr qint64 chunk = 1 << 20;
    QFile one(path);
    QFile other(otherPath);
    bool areSame = QFileInfo(path).isFile() && one.size() == other.size() && one.open(QIODevice::ReadOnly)
        && other.open(QIODevice::ReadOnly);
    for (qint64 left = one.size(); areSame && left > 0; left -= chunk)
        areSame = one.read(chunk) == other.read(chunk);
    return areSame;
}

} // namespace

DraftScan::Findings DraftScan::run(const Parts &parts)
{
    DraftScan scan(parts);
    scan.m_layer =
        UpperLayer::read(parts.upperFolder, parts.root, std::bind_front(&DraftScan::isIgnored, &scan));

    // The map is sorted, so a folder comes before its contents.
    for (const auto &[path, item] : std::as_const(scan.m_layer.items).asKeyValueRange()) {
        const bool hidAlready =
            std::exchange(scan.entryFor(path, !item.isHidden).hidesBelow, item.hidesBelow);
        scan.m_result.treeChanged |= hidAlready != item.hidesBelow;
        if (item.hidesBelow && !item.isHidden)
            scan.noteBelow(path, !hidAlready);
    }

    QMap<QString, Entry> &entries = parts.index.entries;
    QSet<QString> unreviewable = scan.m_layer.unreviewable;
    for (auto entry = entries.begin(); entry != entries.end();) {
        const Status former = entry->status;
        const bool stays = scan.update(entry.key(), *entry);
        scan.m_result.treeChanged |= !stays || entry->status != former;
        if (entry->status == Status::Unreviewable && !isAtOrBelowAny(entry.key(), unreviewable))
            unreviewable.insert(entry.key());
        entry = stays ? std::next(entry) : entries.erase(entry);
    }
    scan.noteIgnored();
    parts.index.scannedNs = scan.m_startNs;
    return {scan.m_result, unreviewable, scan.m_hiddenIgnored};
}

DraftScan::DraftScan(const Parts &parts)
    : m_parts(parts)
    , m_startNs(currentTimeNs())
    , m_ignores(parts.root, std::bind_front(contentInDraft, parts.upper, parts.lower))
{
    for (const auto &[path, entry] : std::as_const(parts.index.entries).asKeyValueRange()) {
        for (QString above = path; entry.byTool && above != parts.root; above = above.section(u'/', 0, -2))
            m_wanted.insert(above);
    }
}

bool DraftScan::isIgnored(const QString &path, bool isFolder)
{
    return !m_wanted.contains(path)
        && (m_ignores.ignores(path, isFolder)
            || (isEditorsSwapFile(path) && !QFileInfo::exists(m_parts.lower.nameOf(path))));
}

/// `wasShown` is true if the project's file at `path` was visible in the draft until this scan.
DraftIndex::Entry &DraftScan::entryFor(const QString &path, bool wasShown)
{
    QMap<QString, Entry> &entries = m_parts.index.entries;
    if (const auto known = entries.find(path); known != entries.end())
        return *known;
    const auto base = wasShown ? baseOf(path) : StoredState();
    m_result.treeChanged = true;
    return *entries.insert(path, {base, base.value_or(StoredState())});
}

std::optional<StoredState> DraftScan::baseOf(const QString &path)
{
    if (const auto since = m_parts.index.ignoredSinceAt(path))
        return m_parts.bases.unchangedSince(path, *since, m_parts.blobs);
    return m_parts.bases.baseOf(path, m_parts.index.scannedNs, m_parts.blobs);
}

void DraftScan::noteIgnored()
{
    DraftIndex &index = m_parts.index;
    QMap<QString, qint64> ignored;
    for (const QString &path : std::as_const(m_layer.ignored))
        ignored.insert(path, index.ignoredSinceAt(path).value_or(index.scannedNs));
    m_result.treeChanged |= std::exchange(index.ignoredSince, ignored) != ignored;
}

/// Deleting or replacing a folder deletes only the files that it held at that time. Files that the user adds
/// later get Missing as their base.
void DraftScan::noteBelow(const QString &folder, bool wasShown)
{
    QMap<QString, bool> paths = realPathsIn(folder, m_parts.lower);
    const QMap<QString, bool> former = wasShown ? m_parts.bases.pathsIn(folder) : QMap<QString, bool>();
    for (const auto &[path, isFolder] : former.asKeyValueRange())
        paths[path] |= isFolder;
    for (const auto &[path, isFolder] : std::as_const(paths).asKeyValueRange()) {
        if (!m_parts.index.entries.contains(path) && isIgnored(path, isFolder)) {
            m_hiddenIgnored.insert(path);
            continue;
        }
        const bool hidAlready = entryFor(path, wasShown).hidesBelow;
        if (isFolder)
            noteBelow(path, wasShown && !hidAlready);
    }
}

bool DraftScan::update(const QString &path, Entry &entry)
{
    if (const auto item = m_layer.items.constFind(path); item != m_layer.items.cend()) {
        entry.status = read(path, *item, entry);
        return true;
    }
    // The entry is kept, because its base could not be determined again later.
    if (const bool isUnreviewable = isAtOrBelowAny(path, m_layer.unreviewable);
        isUnreviewable || isAtOrBelowAny(path, m_layer.ignored)) {
        entry.status = isUnreviewable ? Status::Unreviewable : Status::Ignored;
        entry.signature.reset();
        return true;
    }
    const bool isDeleted = m_layer.hides(path);
    entry.status = Status::Reviewed;
    entry.signature.reset();
    setDrafted(path, entry, isDeleted ? StoredState() : entry.base.value_or(StoredState()));
    return isDeleted || entry.original;
}

Status DraftScan::read(const QString &path, const UpperLayer::Item &item, Entry &entry)
{
    if (item.holdsOnlyIgnored && entry.base == StoredState())
        return Status::Ignored;
    if (entry.signature == item.signature && entry.status != Status::Ignored)
        return entry.status;
    entry.signature = item.signature.invalidatedIfRecent(m_startNs);
    const auto state = item.kind == Kind::Missing ? FileState() : FileState::read(path, m_parts.upper);
    const auto stored = state ? m_parts.blobs.put(*state) : fail(state);
    if (!stored) {
        if (state) {
            m_result.failure = stored.error();
            entry.signature.reset();
        }
        // Merely opening a large file for writing copies it to the upper layer, so the copy may be unchanged.
        return haveSameBytes(m_parts.lower.nameOf(path), m_parts.upper.nameOf(path)) ? Status::Untouched
                                                                                     : Status::Unreviewable;
    }
    setDrafted(path, entry, *stored);
    return Status::Reviewed;
}

void DraftScan::setDrafted(const QString &path, Entry &entry, const StoredState &state)
{
    if (entry.drafted == state)
        return;
    m_result.changes.append({.path = path, .before = entry.drafted, .after = state, .inDraft = true});
    m_result.treeChanged = true;
    entry.amendOriginal(state, m_parts.blobs);
    entry.drafted = state;
    entry.followed.reset();
}

} // namespace systole
