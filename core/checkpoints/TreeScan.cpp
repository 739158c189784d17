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

void exclude(SnapshotNode &node, Kind kind)
{
    node.covered = false;
    node.setState({kind});
    node.children.clear();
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
    QStringList &uncovered = scan.m_result.uncovered;
    scan.listUncovered(tree, {}, uncovered);
    if (const ChangedPaths changes = parts.watch.takeChanges(); !changes.isEmpty()) {
        scan.scanRoot(tree, changes);
        // A write through the new name has changed the file under its old name too, without an event there.
        if (scan.m_foundNewHardLink && !changes.isWhole)
            scan.scanRoot(tree, {true});
    }
    scan.listUncovered(tree, {}, uncovered);
    uncovered.removeDuplicates();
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

void TreeScan::scanRoot(SnapshotNode &tree, const ChangedPaths &changes)
{
    const OpenFolder root = openFolder(AT_FDCWD, QFile::encodeName(m_parts.root).constData());
    const Place top{root ? ::dirfd(root.get()) : -1, {}, false, m_parts.reportsChanges};
    if (!root) {
        removeChildren(tree, top);
        m_parts.watch.markChanged({});
    } else if (changes.isWhole) {
        m_parts.usage = {};
        m_parts.watch.add(top.folder, {});
        scanAllEntries(tree, top);
    } else {
        scanChanges(tree, top, changes);
    }
}

/// Visits only the changed entries of a folder that the tree knows.
void TreeScan::scanChanges(SnapshotNode &node, const Place &place, const ChangedPaths &changes)
{
    for (const auto &[name, below] : changes.entries) {
        const SnapshotNode known = node.children.value(name);
        // An ignored folder is always read as a whole, because its size decides whether it is covered.
        const bool isOnTheWay =
            !below.isWhole && known.kind() == Kind::Folder && known.covered && !known.ignored;
        if (const OpenFolder folder =
                isOnTheWay ? openFolder(place.folder, name.c_str()) : OpenFolder(nullptr, ::closedir)) {
            SnapshotNode &child = node.children[name];
            struct stat status = {};
            ::fstat(::dirfd(folder.get()), &status);
            child.signature = FileSignature::of(status);
            scanChanges(child,
                        {::dirfd(folder.get()), place.path + name.c_str() + '/', false, place.reportsChanges},
                        below);
            node.holdsUncovered |= child.holdsUncovered;
            continue;
        }
        known.forEach([this](const SnapshotNode &each) { count(each, -1); });
        if (!scanEntry(node, name, place))
            removeChild(node, name, place);
    }
}

void TreeScan::scanAllEntries(SnapshotNode &node, const Place &place)
{
    const OpenFolder folder = openFolder(place.folder, ".");
    std::vector<std::string> found;
    while (const dirent *entry = folder ? ::readdir(folder.get()) : nullptr) {
        std::string name = static_cast<const char *>(entry->d_name);
        if (scanEntry(node, name, place))
            found.push_back(std::move(name));
        if (m_parts.stop.stop_requested())
            return;
    }
    if (!folder) {
        m_parts.watch.markChanged(place.path);
    } else if (std::cmp_less(found.size(), node.children.size())) {
        std::ranges::sort(found);
        for (const std::string &name : node.children.keys()) {
            if (!std::ranges::binary_search(found, name))
                removeChild(node, name, place);
        }
    }
}

/// Returns false if the entry is missing, or does not belong in the tree.
bool TreeScan::scanEntry(SnapshotNode &parent, const std::string &name, const Place &place)
{
    struct stat status = {};
    const bool isRepository = name == ".git";
    const auto known = parent.children.constFind(name);
    const bool isKnown = known != parent.children.cend();
    if ((!isRepository && isLeftOut(name.c_str(), place)) || (!isKnown && ignoredFolderIsFull())
        || ::fstatat(place.folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0
        || (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode) && !S_ISLNK(status.st_mode)))
        return false;
    const QByteArray path = place.path + name.c_str();
    if (name.starts_with('.') && !place.ignored)
        m_result.hiddenEntries.append(absolute(path));
    // A write through another name of the file causes no event here.
    if (S_ISREG(status.st_mode) && status.st_nlink > 1) {
        m_parts.watch.markChanged(path);
        m_foundNewHardLink |= !isKnown || known->signature.inode != status.st_ino;
    }
    if (isKnown && isUnchanged(*known, path, status)) {
        count(*known);
        return true;
    }

    SnapshotNode &node = parent.children[name];
    // Only the existence of .git is recorded, so that its deletion is reported.
    if (isRepository) {
        exclude(node, Kind::Folder);
        count(node);
    } else {
        visit(node, name.c_str(), status, place);
        parent.holdsUncovered |= !node.covered || node.holdsUncovered;
    }
    return true;
}

bool TreeScan::isUnchanged(const SnapshotNode &node, const QByteArray &path, const struct stat &status) const
{
    if (node.signature != FileSignature::of(status))
        return false;
    // An uncovered ignored folder is measured again on the first scan, and whenever it has lost or gained an
    // entry.
    if (S_ISDIR(status.st_mode))
        return !node.covered && node.ignored && !m_parts.isFirst;
    return node.covered && (!node.isInGit() || !m_parts.clean || m_parts.clean->hasBlob(path, node.gitId()));
}

void TreeScan::visit(SnapshotNode &node, const char *name, const struct stat &status, Place place)
{
    // The path's earlier content is unknown, so its current content is not reported as a change.
    if (!node.covered) {
        node = {};
        place.reportsChanges = false;
    }
    if (S_ISDIR(status.st_mode))
        visitFolder(node, name, status, place);
    else
        visitFile(node, place.path + name, status, place);
    count(node);
}

void TreeScan::visitFile(SnapshotNode &node, const QByteArray &path, const struct stat &status,
                         const Place &place)
{
    if (!node.children.isEmpty())
        removeChildren(node, {-1, path + '/', place.ignored || node.ignored, place.reportsChanges});
    const bool isStorable = status.st_size <= maxFileBytes && path.isValidUtf8();
    // A reported change needs its bytes for longer than git may keep them.
    if (const auto id = isStorable && m_parts.clean && !place.reportsChanges
            ? m_parts.clean->blobOf(path, status)
            : std::nullopt) {
        node.setInGit(*id, status.st_mode & ALLPERMS);
    } else if (!isStorable || (node.kind() == Kind::Missing && !hasRoomFor(path, status, place))
               || !storeFile(node, path, status, place)) {
        exclude(node, Kind::File);
        return;
    }
    m_result.treeChanged = true;
    ++m_result.updatedFiles;
    node.signature = FileSignature::of(status).invalidatedIfRecent(m_startNs);
    node.ignored = false;
}

bool TreeScan::storeFile(SnapshotNode &node, const QByteArray &path, const struct stat &status,
                         const Place &place)
{
    const auto state = FileState::read(absolute(path));
    const auto stored = state ? m_parts.blobs.put(*state) : fail(state);
    if (!stored) {
        if (state)
            m_result.failure = stored.error();
        m_parts.watch.markChanged(path);
        return false;
    }
    m_result.storedBytes += state->bytes.size();
    // The old bytes are at hand if they have not changed, even if git has lost them.
    if (place.reportsChanges && node.isInGit() && GitObjects::idOf(state->bytes) == node.gitId())
        node.setState({Kind::File, stored->blob, node.state().mode});

    const qsizetype reported = m_result.changes.size();
    change(node, *stored, path, place);
    // A file that is older than the command must have been moved here.
    if (m_result.changes.size() > reported)
        m_result.changes.last().mayBeOnlyCopy = status.st_mtim.tv_sec < m_parts.lastScanNs / nsPerSecond - 2;
    return true;
}

void TreeScan::visitFolder(SnapshotNode &node, const char *name, const struct stat &status,
                           const Place &place)
{
    const QByteArray path = place.path + name + '/';
    const bool isNew = node.kind() != Kind::Folder;
    const bool isTracked = m_parts.clean && m_parts.clean->hasFilesBelow(path);
    const FileDescriptor folder(
        ::openat(place.folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!folder || !path.isValidUtf8()
        || (isNew && !isTracked && !hasRoomFor(path.chopped(1), status, place))) {
        exclude(node, Kind::Folder);
        return;
    }
    m_parts.watch.add(folder.get(), path);
    // Since Systole last ran, the user may have changed the ignore rules or added the folder to git.
    if (isNew || (node.ignored && m_parts.isFirst))
        node.ignored =
            place.ignored || (!isTracked && m_ignoreRules.ignores(absolute(path.chopped(1)), true));

    const Coverage::Size &room = m_parts.coverage.ignoredFolder;
    const bool isOutermostIgnored = node.ignored && !m_ignoredFolderLimit;
    qint64 entries = room.entries;
    bool fits = !isOutermostIgnored || !isNew || fitsInto(place.folder, name, entries);
    const qsizetype changesBefore = m_result.changes.size();
    const Coverage::Usage usageBefore = m_parts.usage;
    if (isOutermostIgnored)
        m_ignoredFolderLimit = {usageBefore.size.entries + room.entries, usageBefore.size.bytes + room.bytes};

    if (fits) {
        const Place inside{folder.get(), path, node.ignored, place.reportsChanges};
        change(node, {Kind::Folder, {}, status.st_mode & ALLPERMS}, path.chopped(1), inside);
        scanAllEntries(node, inside);
        fits = !isOutermostIgnored || !ignoredFolderIsFull();
    }
    node.signature = FileSignature::of(status);
    if (!fits) {
        // Deleted and changed files can still be restored. New files are dropped from the result, because
        // deleting only part of a build would do more harm than good.
        const auto made = std::ranges::remove_if(
            m_result.changes.begin() + changesBefore, m_result.changes.end(),
            [](const StoredChange &each) { return each.before.kind == Kind::Missing; });
        m_result.changes.erase(made.begin(), made.end());
        m_parts.usage = usageBefore;
        exclude(node, Kind::Folder);
    }
    if (isOutermostIgnored)
        m_ignoredFolderLimit.reset();
}

void TreeScan::change(SnapshotNode &node, const StoredState &state, const QByteArray &path,
                      const Place &place)
{
    StoredState before = node.state();
    // If git has lost the blob, the change names a blob that no store has, and a rewind says so.
    if (place.reportsChanges && node.isInGit())
        before = node.copyTo(m_parts.blobs, m_parts.blobs, m_parts.git).value_or(before);
    if (before == state && !node.isInGit())
        return;
    // Another session's command may be about to need the old bytes.
    if (!before.blob.isEmpty() && !node.isInGit())
        m_parts.blobs.touch(before.blob);
    if (place.reportsChanges && before != state)
        m_result.changes.append({absolute(path), before, state,
                                 place.ignored || node.ignored
                                     || (!node.isInGit() && m_ignoreRules.ignores(absolute(path), false))});
    node.setState(state);
    m_result.treeChanged = true;
}

void TreeScan::removeChild(SnapshotNode &parent, const std::string &name, const Place &place)
{
    if (!parent.children.contains(name))
        return;
    SnapshotNode child = parent.children.take(name);
    const QByteArray path = place.path + name.c_str();
    removeChildren(child, {-1, path + '/', child.ignored, place.reportsChanges});
    if (child.covered)
        change(child, {}, path, place);
    else if (name == ".git")
        m_result.uncovered.append(absolute(path + '/'));
    m_uncoveredVanished |= !child.covered && !place.ignored;
    m_result.treeChanged = true;
}

void TreeScan::removeChildren(SnapshotNode &node, const Place &place)
{
    for (const std::string &name : node.children.keys())
        removeChild(node, name, place);
}

void TreeScan::listUncovered(const SnapshotNode &node, const QByteArray &path, QStringList &paths) const
{
    for (auto child = node.children.begin(); node.holdsUncovered && child != node.children.end(); ++child) {
        if (child->covered && !child->holdsUncovered)
            continue;
        const QByteArray inner = path + child.key().c_str() + (child->kind() == Kind::Folder ? "/" : "");
        if (child->covered)
            listUncovered(*child, inner, paths);
        else if (child.key() != ".git")
            paths.append(absolute(inner));
    }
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
    const auto &[size, bytesInLargeFiles] = m_parts.usage;
    const Coverage::Size used{size.entries, isLarge ? bytesInLargeFiles : size.bytes - bytesInLargeFiles};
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

/// Adds the node itself to the usage, or takes it away if `sign` is -1.
void TreeScan::count(const SnapshotNode &node, int sign) const
{
    if (node.isInGit() || node.kind() == Kind::Missing)
        return;
    const qint64 bytes = node.covered && node.kind() != Kind::Folder ? node.signature.size : 0;
    m_parts.usage.size.entries += sign;
    m_parts.usage.size.bytes += sign * bytes;
    if (bytes > m_parts.coverage.smallFileBytes)
        m_parts.usage.bytesInLargeFiles += sign * bytes;
}

bool TreeScan::ignoredFolderIsFull() const
{
    return m_ignoredFolderLimit && m_parts.usage.size.exceeds(*m_ignoredFolderLimit);
}

QString TreeScan::absolute(const QByteArray &path) const
{
    // The path is decoded as a whole, because a name decoded alone would lose a leading U+FEFF.
    return QFile::decodeName(QFile::encodeName(m_parts.root) + (m_parts.root.endsWith(u'/') ? "" : "/")
                             + path);
}

} // namespace systole
