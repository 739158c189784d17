#include "core/draft/BaseFinder.h"

#include <QFile>
#include <QMap>

namespace systole {
namespace {

using Kind = FileState::Kind;

bool isNewerThan(const FileSignature &signature, qint64 timeNs)
{
    return signature.inode != 0 && signature.invalidatedIfRecent(timeNs).changedNs == 0;
}

} // namespace

BaseFinder::BaseFinder(const QString &root, const QString &snapshotsFolder, const QString &draftFolder,
                       const FileTree &project)
    : m_root(root)
    , m_snapshotsFolder(snapshotsFolder)
    , m_draftFolder(draftFolder)
    , m_project(project)
{
}

void BaseFinder::setBaseCheckpoint(SnapshotStore &project, bool hasChanged, const StaleTest &isStale)
{
    m_stale.removeIf([&isStale](const QString &path) { return !isStale(path); });
    if (m_isOfThisRun && !hasChanged)
        return;
    const SnapshotNode former = m_isOfThisRun ? m_checkpoint->tree : SnapshotNode();
    m_checkpoint = project.checkpoint();
    m_isLoaded = true;
    m_isOfThisRun = m_checkpoint.has_value();
    if (!m_checkpoint)
        return;
    findStale(m_checkpoint->tree, former, QFile::encodeName(m_root), false, isStale);
    m_checkpointNs = m_checkpoint->timeNs;
    if (m_stale.isEmpty()) // With stale paths, the older checkpoint is safer after a crash.
        project.saveTo(m_draftFolder);
}

/// In a folder that was replaced, even files with old timestamps may be stale.
void BaseFinder::findStale(const SnapshotNode &folder, const SnapshotNode &former, const QByteArray &path,
                           bool isSuspect, const StaleTest &isStale)
{
    if (!isSuspect && folder.children.isSharedWith(former.children))
        return;
    for (const auto &[name, node] : folder.children.asKeyValueRange()) {
        const bool isFolder = node.kind() == Kind::Folder;
        const bool mayDiffer = isSuspect || isNewerThan(node.signature, m_checkpointNs);
        if (!isFolder && !mayDiffer)
            continue;
        const QByteArray inner = path + '/' + name.c_str();
        const bool differs = mayDiffer && isStale(QFile::decodeName(inner));
        if (isFolder)
            findStale(node, former.children.value(name), inner, differs, isStale);
        else if (differs)
            m_stale.insert(QFile::decodeName(inner));
    }
}

std::optional<StoredState> BaseFinder::baseOf(const QString &path, qint64 sinceNs, const BlobStore &keeper)
{
    if (m_stale.contains(path))
        return std::nullopt;
    const SnapshotNode *node = find(path);
    if (!node)
        return unchangedSince(path, sinceNs, keeper);

    const auto base = node->copyTo(keeper, m_checkpoint->blobs, m_checkpoint->git);
    if (!base)
        return std::nullopt;
    // The file may have been changed and changed back, as by `git stash` and `git stash pop`. The tool call
    // may then have seen either version.
    if (const FileSignature now = FileSignature::at(path); !base->blob.isEmpty() && now != node->signature
        && now.changedNs > std::max(sinceNs, m_checkpoint->timeNs)) {
        if (const auto real = FileState::read(path); real && keeper.put(*real) == *base)
            return std::nullopt;
    }
    return *base;
}

std::optional<StoredState> BaseFinder::unchangedSince(const QString &path, qint64 sinceNs,
                                                      const BlobStore &keeper) const
{
    const auto state = FileState::read(path, m_project);
    if (!state
        || (state->kind != Kind::Folder && isNewerThan(FileSignature::at(m_project.nameOf(path)), sinceNs)))
        return std::nullopt;
    const auto stored = keeper.put(*state);
    return stored ? std::optional(*stored) : std::nullopt;
}

QMap<QString, bool> BaseFinder::pathsIn(const QString &folder)
{
    QMap<QString, bool> paths;
    if (const SnapshotNode *node = find(folder)) {
        for (const auto &[name, child] : node->children.asKeyValueRange())
            paths.insert(QFile::decodeName(QFile::encodeName(folder) + '/' + name.c_str()),
                         child.kind() == Kind::Folder);
    }
    return paths;
}

const SnapshotNode *BaseFinder::find(const QString &path)
{
    static const SnapshotNode missing;
    if (!std::exchange(m_isLoaded, true))
        m_checkpoint = SnapshotStore::loadSaved(m_root, m_snapshotsFolder, m_draftFolder);
    if (!m_checkpoint)
        return nullptr;
    const SnapshotNode *node = &m_checkpoint->tree;
    for (const QByteArray &name : QFile::encodeName(path.sliced(m_root.size() + 1)).split('/')) {
        const auto child = node->children.find(name.toStdString());
        if (child == node->children.end())
            return isNeverCovered(name.constData()) ? nullptr : &missing;
        node = &*child;
        if (!node->covered)
            return nullptr;
    }
    return node;
}

} // namespace systole
