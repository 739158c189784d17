#include "core/checkpoints/TreeScan.h"

#include "core/base/FileDescriptor.h"

#include <QDateTime>
#include <QFile>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

using namespace std::chrono_literals;

namespace systole {
namespace {

using Kind = FileState::Kind;
using Folder = std::unique_ptr<DIR, int (*)(DIR *)>;

constexpr qint64 nsPerSecond = 1'000'000'000;

Folder openFolder(int parent, const char *name)
{
    return {::fdopendir(::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)), ::closedir};
}

bool isLeftOut(std::string_view name)
{
    return name == "." || name == ".." || name == ".git" || name == "__pycache__" || name == ".pytest_cache"
        || name == ".mypy_cache" || name == ".ruff_cache";
}

MirrorNode::Signature signatureOf(const struct stat &status)
{
    return {status.st_ino, status.st_size, status.st_ctim.tv_sec * nsPerSecond + status.st_ctim.tv_nsec};
}

/// A file that changes again within the same tick of the file system's clock would keep its signature.
bool isTooFresh(const MirrorNode::Signature &signature, qint64 nowNs)
{
    const std::chrono::nanoseconds tick = signature.changedNs % nsPerSecond == 0 ? 2000ms : 20ms;
    return signature.changedNs > nowNs - tick.count();
}

} // namespace

ScanResult TreeScan::run(MirrorNode &tree, const Parts &parts)
{
    TreeScan scan(parts);
    const Folder root = openFolder(AT_FDCWD, QFile::encodeName(parts.root).constData());
    const Place top{root ? ::dirfd(root.get()) : -1, {}, false, parts.reportsChanges};
    if (root)
        scan.scanEntries(tree, top);
    else
        scan.removeChildren(tree, top, false);
    return scan.m_result;
}

TreeScan::TreeScan(const Parts &parts)
    : m_parts(parts)
    , m_ignoreRules(parts.root)
    , m_startNs(QDateTime::currentMSecsSinceEpoch() * 1'000'000)
{
}

/// False if it was cut short.
bool TreeScan::scanEntries(MirrorNode &node, const Place &place)
{
    const Folder folder = openFolder(place.folder, ".");
    while (const dirent *entry = folder ? ::readdir(folder.get()) : nullptr) {
        const auto *name = static_cast<const char *>(entry->d_name);
        if (*name == '.' && !place.ignored && qstrlen(name) > 2)
            m_result.hiddenEntries.append(absolute(place.path + name));
        struct stat status = {};
        if (isLeftOut(name) || ::fstatat(place.folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0
            || (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode) && !S_ISLNK(status.st_mode)))
            continue;

        const auto known = node.children.find(std::string_view(name));
        visit(known == node.children.end() ? node.children[name] : known->second, name, status, place);
        if (m_parts.stop.stop_requested() || (m_ignoredFolderLimit && m_size.exceeds(*m_ignoredFolderLimit)))
            return false;
    }
    if (folder)
        removeChildren(node, place, true);
    return folder != nullptr;
}

void TreeScan::visit(MirrorNode &node, const char *name, const struct stat &status, Place place)
{
    const bool isFolder = S_ISDIR(status.st_mode);
    node.lastScan = m_parts.number;
    ++m_size.entries;
    if (!node.covered) {
        const QByteArray path = place.path + name + (isFolder ? "/" : "");
        m_result.uncovered.append(absolute(path));
        // Finding an ignored folder too large again would cost as much as the first time.
        if (isFolder && node.ignored && node.signature.inode == status.st_ino && m_ignoreRules.ignores(path))
            return;
        // What it held is unknown, so what it holds now is no change.
        node = {.lastScan = m_parts.number};
        place.reportsChanges = false;
    }

    if (isFolder) {
        visitFolder(node, name, status, place);
    } else if (node.signature == signatureOf(status)) {
        m_size.bytes += status.st_size;
    } else {
        visitFile(node, place.path + name, status, place);
    }
}

void TreeScan::visitFile(MirrorNode &node, const QByteArray &path, const struct stat &status,
                         const Place &place)
{
    removeChildren(node, {-1, path + '/', place.ignored || node.ignored, place.reportsChanges}, false);
    const bool tooLarge = status.st_size > maxFileBytes;
    m_size.bytes += tooLarge ? 0 : status.st_size;
    if (tooLarge || !path.isValidUtf8() || (node.state.kind == Kind::Missing && isPastALimit())) {
        uncover(node, path);
        return;
    }

    const auto state = FileState::read(absolute(path));
    const auto stored = state ? m_parts.blobs.put(*state) : fail(state);
    if (!stored) {
        if (state)
            m_result.failure = stored.error();
        uncover(node, path);
        return;
    }
    m_result.storedBytes += state->bytes.size();
    m_result.treeChanged = true;
    node.signature = signatureOf(status);
    if (isTooFresh(node.signature, m_startNs))
        node.signature.changedNs = 0;
    node.ignored = false;
    change(node, *stored, path, place);
}

void TreeScan::visitFolder(MirrorNode &node, const char *name, const struct stat &status, const Place &place)
{
    const QByteArray path = place.path + name + '/';
    const bool isNew = node.state.kind != Kind::Folder;
    const FileDescriptor folder(
        ::openat(place.folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!folder || !path.isValidUtf8() || (isNew && isPastALimit())) {
        uncover(node, path);
        return;
    }
    if (isNew)
        node.ignored = place.ignored || m_ignoreRules.ignores(path);
    node.signature = {status.st_ino};

    const qsizetype changesBefore = m_result.changes.size();
    const qsizetype uncoveredBefore = m_result.uncovered.size();
    const Coverage::Size sizeBefore = m_size;
    const bool isOutermostIgnored = node.ignored && !m_ignoredFolderLimit;
    if (const Coverage::Size &room = m_parts.coverage.ignoredFolder; isOutermostIgnored)
        m_ignoredFolderLimit = {m_size.entries + room.entries, m_size.bytes + room.bytes};

    const Place inside{folder.get(), path, node.ignored, place.reportsChanges};
    change(node, {Kind::Folder, {}, status.st_mode & ALLPERMS}, path.chopped(1), inside);
    const bool whole = scanEntries(node, inside);
    if (!isOutermostIgnored)
        return;
    m_ignoredFolderLimit.reset();
    if (!whole && !m_parts.stop.stop_requested()) {
        // To put back a part of node_modules or of a build would do more harm than good.
        m_result.changes.resize(changesBefore);
        m_result.uncovered.resize(uncoveredBefore);
        m_size = sizeBefore;
        uncover(node, path);
    }
}

void TreeScan::change(MirrorNode &node, const StoredState &state, const QByteArray &path, const Place &place)
{
    if (node.state == state)
        return;
    // Another session's command may be about to need the old bytes.
    if (!node.state.blob.isEmpty())
        m_parts.blobs.touch(node.state.blob);
    if (place.reportsChanges)
        m_result.changes.append({absolute(path), node.state, state,
                                 place.ignored || node.ignored || m_ignoreRules.ignores(path)});
    node.state = state;
    m_result.treeChanged = true;
}

void TreeScan::removeChildren(MirrorNode &node, const Place &place, bool onlyUnseen)
{
    for (auto entry = node.children.begin(); entry != node.children.end();) {
        MirrorNode &child = entry->second;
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
        m_result.treeChanged = true;
        entry = node.children.erase(entry);
    }
}

void TreeScan::uncover(MirrorNode &node, const QByteArray &path)
{
    node.covered = false;
    node.state = {path.endsWith('/') ? Kind::Folder : Kind::File};
    node.children.clear();
    m_result.uncovered.append(absolute(path));
}

bool TreeScan::isPastALimit() const
{
    return m_size.exceeds(m_parts.coverage.whole);
}

QString TreeScan::absolute(const QByteArray &path) const
{
    return m_parts.root + (m_parts.root.endsWith(u'/') ? QString() : QString(u'/')) + QFile::decodeName(path);
}

} // namespace systole
