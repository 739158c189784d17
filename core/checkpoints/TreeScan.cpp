#include "core/checkpoints/TreeScan.h"

#include "core/base/Paths.h"
#include "core/git/TrackedFiles.h"
#include "core/platform/Files.h"

#include <QFile>

#include <fcntl.h>

namespace systole {
namespace {

using Kind = FileState::Kind;

/// Subtracts each entry below a folder from `room`. Returns false as soon as `room` runs out.
bool fitsInto(int parent, const char *name, qint64 &room)
{
    const OpenFolder folder = openFolder(parent, name);
    while (const dirent *entry = folder ? ::readdir(folder.get()) : nullptr) {
        const auto *inner = static_cast<const char *>(entry->d_name);
        if (qstrcmp(inner, ".") == 0 || qstrcmp(inner, "..") == 0)
            continue;
        --room;
        if (room < 0 || (entry->d_type == DT_DIR && !fitsInto(::dirfd(folder.get()), inner, room)))
            return false;
    }
    return true;
}

} // namespace

bool isNeverCovered(std::string_view name)
{
    return name == "." || name == ".." || name == ".git"
        || (name.contains("cache") && isCacheFolder(QString::fromUtf8(name.data(), name.size())));
}

ScanResult TreeScan::run(SnapshotNode &tree, const Parts &parts)
{
    TreeScan scan(parts);
    const OpenFolder root = openFolder(AT_FDCWD, QFile::encodeName(parts.root).constData());
    const Place top{root ? ::dirfd(root.get()) : -1, {}, false, parts.reportsChanges};
    if (root)
        scan.scanEntries(tree, top);
    else
        scan.removeChildren(tree, top, false);
    scan.markPossibleOnlyCopies();
    return scan.m_result;
}

TreeScan::TreeScan(const Parts &parts)
    : m_parts(parts)
    , m_ignoreRules(parts.root)
    , m_startNs(currentTimeNs())
{
    m_parts.coverage.excludedPaths.removeIf(
        [&parts](const QString &path) { return !isWithin(path, parts.root); });
}

void TreeScan::scanEntries(SnapshotNode &node, const Place &place)
{
    const OpenFolder folder = openFolder(place.folder, ".");
    while (const dirent *entry = folder ? ::readdir(folder.get()) : nullptr) {
        const auto *name = static_cast<const char *>(entry->d_name);
        if (*name == '.' && !place.ignored && qstrlen(name) > 2)
            m_result.hiddenEntries.append(absolute(place.path + name));
        // Only the existence of .git is recorded, so that its deletion is reported.
        if (qstrcmp(name, ".git") == 0)
            node.children[name] = {.state = {Kind::Folder}, .covered = false, .lastScan = m_parts.number};

        const auto known = node.children.find(std::string_view(name));
        struct stat status = {};
        if (isLeftOut(name, place) || (known == node.children.end() && ignoredFolderIsFull())
            || ::fstatat(place.folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0
            || (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode) && !S_ISLNK(status.st_mode)))
            continue;
        visit(known == node.children.end() ? node.children[name] : known->second, name, status, place);
        if (m_parts.stop.stop_requested())
            return;
    }
    if (folder)
        removeChildren(node, place, true);
}

void TreeScan::visit(SnapshotNode &node, const char *name, const struct stat &status, Place place)
{
    const bool isFolder = S_ISDIR(status.st_mode);
    node.lastScan = m_parts.number;
    ++m_size.entries;
    if (!node.covered) {
        const QByteArray path = place.path + name + (isFolder ? "/" : "");
        m_result.uncovered.append(absolute(path));
        // An uncovered ignored folder is measured again on the first scan, and whenever it has lost or gained
        // an entry.
        if (isFolder && node.ignored && node.signature == FileSignature::of(status) && m_parts.number > 1)
            return;
        // The path's earlier content is unknown, so its current content is not reported as a change.
        node = {.lastScan = m_parts.number};
        place.reportsChanges = false;
    }

    if (isFolder) {
        visitFolder(node, name, status, place);
    } else if (node.signature == FileSignature::of(status)) {
        count(status);
    } else {
        visitFile(node, place.path + name, status, place);
    }
}

void TreeScan::visitFile(SnapshotNode &node, const QByteArray &path, const struct stat &status,
                         const Place &place)
{
    removeChildren(node, {-1, path + '/', place.ignored || node.ignored, place.reportsChanges}, false);
    const bool tooLarge = status.st_size > maxFileBytes;
    if (tooLarge || !path.isValidUtf8()
        || (node.state.kind == Kind::Missing && !hasRoomFor(path, status, place))) {
        exclude(node, path);
        return;
    }
    count(status);

    const auto state = FileState::read(absolute(path));
    const auto stored = state ? m_parts.blobs.put(*state) : fail(state);
    if (!stored) {
        if (state)
            m_result.failure = stored.error();
        exclude(node, path);
        return;
    }
    m_result.storedBytes += state->bytes.size();
    m_result.treeChanged = true;
    node.signature = FileSignature::of(status).invalidatedIfRecent(m_startNs);
    node.ignored = false;
    const qsizetype reported = m_result.changes.size();
    change(node, *stored, path, place);
    // A file that is older than the command must have been moved here.
    if (m_result.changes.size() > reported)
        m_result.changes.last().mayBeOnlyCopy = status.st_mtim.tv_sec < m_parts.lastScanNs / nsPerSecond - 2;
}

void TreeScan::visitFolder(SnapshotNode &node, const char *name, const struct stat &status,
                           const Place &place)
{
    const QByteArray path = place.path + name + '/';
    const bool isNew = node.state.kind != Kind::Folder;
    const FileDescriptor folder(
        ::openat(place.folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!folder || !path.isValidUtf8() || (isNew && !hasRoomFor(path.chopped(1), status, place))) {
        exclude(node, path);
        return;
    }
    // Since Systole last ran, the user may have changed the ignore rules or added the folder to git.
    if (isNew || (node.ignored && m_parts.number == 1))
        node.ignored = place.ignored || m_ignoreRules.ignores(absolute(path.chopped(1)), true);
    node.signature = FileSignature::of(status);

    const Coverage::Size &room = m_parts.coverage.ignoredFolder;
    const bool isOutermostIgnored = node.ignored && !m_ignoredFolderLimit;
    if (qint64 entries = room.entries;
        isOutermostIgnored && isNew && !fitsInto(place.folder, name, entries)) {
        exclude(node, path);
        return;
    }
    const qsizetype changesBefore = m_result.changes.size();
    const qsizetype uncoveredBefore = m_result.uncovered.size();
    const std::pair sizesBefore(m_size, m_bytesInLargeFiles);
    if (isOutermostIgnored)
        m_ignoredFolderLimit = {m_size.entries + room.entries, m_size.bytes + room.bytes};

    const Place inside{folder.get(), path, node.ignored, place.reportsChanges};
    change(node, {Kind::Folder, {}, status.st_mode & ALLPERMS}, path.chopped(1), inside);
    scanEntries(node, inside);
    if (isOutermostIgnored && ignoredFolderIsFull()) {
        // Deleted and changed files can still be restored. New files are dropped from the result, because
        // deleting only part of a build would do more harm than good.
        const auto made = std::ranges::remove_if(
            m_result.changes.begin() + changesBefore, m_result.changes.end(),
            [](const StoredChange &each) { return each.before.kind == Kind::Missing; });
        m_result.changes.erase(made.begin(), made.end());
        m_result.uncovered.resize(uncoveredBefore);
        std::tie(m_size, m_bytesInLargeFiles) = sizesBefore;
        exclude(node, path);
    }
    if (isOutermostIgnored)
        m_ignoredFolderLimit.reset();
}

void TreeScan::change(SnapshotNode &node, const StoredState &state, const QByteArray &path,
                      const Place &place)
{
    if (node.state == state)
        return;
    // Another session's command may be about to need the old bytes.
    if (!node.state.blob.isEmpty())
        m_parts.blobs.touch(node.state.blob);
    if (place.reportsChanges)
        m_result.changes.append(
            {absolute(path), node.state, state,
             place.ignored || node.ignored || m_ignoreRules.ignores(absolute(path), false)});
    node.state = state;
    m_result.treeChanged = true;
}

void TreeScan::removeChildren(SnapshotNode &node, const Place &place, bool onlyUnseen)
{
    for (auto entry = node.children.begin(); entry != node.children.end();) {
        SnapshotNode &child = entry->second;
        if (onlyUnseen && child.lastScan == m_parts.number) {
            ++entry;
            continue;
        }
        const QByteArray path = place.path + entry->first.c_str();
        removeChildren(child, {-1, path + '/', child.ignored, place.reportsChanges}, false);
        if (child.covered)
            change(child, {}, path, place);
        else
            m_result.uncovered.append(
                absolute(child.state.kind == Kind::Folder ? QByteArray(path + '/') : path));
        m_uncoveredVanished |= !child.covered && !place.ignored;
        m_result.treeChanged = true;
        entry = node.children.erase(entry);
    }
}

void TreeScan::exclude(SnapshotNode &node, const QByteArray &path)
{
    node.covered = false;
    node.state = {path.endsWith('/') ? Kind::Folder : Kind::File};
    node.children.clear();
    m_result.uncovered.append(absolute(path));
}

/// After `mv data dataset` or `gzip huge.csv`, deleting the new file in a rewind would delete the only copy.
void TreeScan::markPossibleOnlyCopies()
{
    QSet<QString> kept;
    for (const StoredChange &each : std::as_const(m_result.changes))
        kept.insert(each.before.blob);
    for (StoredChange &each : m_result.changes)
        each.mayBeOnlyCopy = each.after.kind == Kind::File && !kept.contains(each.after.blob)
            && (each.mayBeOnlyCopy || (m_uncoveredVanished && each.before.kind == Kind::Missing));
}

bool TreeScan::isLeftOut(const char *name, const Place &place) const
{
    const QStringList &paths = m_parts.coverage.excludedPaths;
    return isNeverCovered(name) || (!paths.isEmpty() && paths.contains(absolute(place.path + name)));
}

bool TreeScan::hasRoomFor(const QByteArray &path, const struct stat &status, const Place &place)
{
    if (ignoredFolderIsFull())
        return false;
    const bool isLarge = S_ISREG(status.st_mode) && status.st_size > m_parts.coverage.smallFileBytes;
    const Coverage::Size used{m_size.entries,
                              isLarge ? m_bytesInLargeFiles : m_size.bytes - m_bytesInLargeFiles};
    const auto fitsInto = [&, room = m_parts.coverage.room](double share) {
        return !used.exceeds({qint64(room.entries * share), qint64(room.bytes * share)});
    };
    if (fitsInto(0.5))
        return true;
    if (place.ignored || !fitsInto(2))
        return false;
    return fitsInto(1) ? !m_ignoreRules.ignores(absolute(path), S_ISDIR(status.st_mode))
                       : isTracked(absolute(path));
}

void TreeScan::count(const struct stat &status)
{
    m_size.bytes += status.st_size;
    if (status.st_size > m_parts.coverage.smallFileBytes)
        m_bytesInLargeFiles += status.st_size;
}

QString TreeScan::absolute(const QByteArray &path) const
{
    // The path is decoded as a whole, because a name decoded alone would lose a leading U+FEFF.
    return QFile::decodeName(QFile::encodeName(m_parts.root) + (m_parts.root.endsWith(u'/') ? "" : "/")
                             + path);
}

} // namespace systole
