#include "core/checkpoints/SnapshotStore.h"

#include "core/platform/Files.h"

#include <QDir>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qsizetype maxSnapshots = 8;
constexpr int maxIdleDays = 30;
constexpr qint64 maxUnusedBytes = 256 << 20;

BlobStore blobsIn(const QString &snapshotFolder)
{
    return BlobStore(snapshotFolder + u"/blobs"_s);
}

GitObjects gitObjectsFor(const QString &snapshotFolder, const QString &repositoryObjects)
{
    QStringList folders{repositoryObjects, snapshotFolder + u"/objects"_s};
    folders.removeAll(QString());
    return GitObjects(folders);
}

/// Blobs are not synced, so a power cut may have destroyed some of them. Their files are then read again.
bool forgetLostBlobs(SnapshotNode &node, const BlobStore &blobs)
{
    const auto isLost = [&blobs](const SnapshotNode &each) {
        return !each.isInGit() && each.kind() != FileState::Kind::Folder && !each.state().blob.isEmpty()
            && !blobs.has(each.state().blob, each.signature.size);
    };
    bool hasChanged = isLost(node);
    if (hasChanged)
        node.signature = {};
    // Only a changed child is written back, so that the tree stays shared with the saved one.
    const QMap<std::string, SnapshotNode> children = node.children;
    for (auto entry = children.begin(); entry != children.end(); ++entry) {
        if (SnapshotNode child = *entry; forgetLostBlobs(child, blobs)) {
            node.children.insert(entry.key(), child);
            hasChanged = true;
        }
    }
    return hasChanged;
}

QString keptIn(const QString &sessionFolder, const QString &snapshotFolder)
{
    return sessionFolder + u"/tree-"_s + QFileInfo(snapshotFolder).fileName();
}

} // namespace

SnapshotStore::SnapshotStore(const QString &root, const QString &snapshotsFolder, const Coverage &coverage)
    : m_root(root)
    , m_folder(folderFor(root, snapshotsFolder))
    , m_coverage(coverage)
    , m_lock(lockFolder(m_folder, LockMode::Shared))
    , m_blobs(blobsIn(m_folder))
    , m_file(m_folder + u"/tree"_s)
    , m_watch(QFile::encodeName(root))
{
    adopt(m_file.load());
}

SnapshotStore::~SnapshotStore()
{
    saveIfOutdated();
}

void SnapshotStore::saveIfOutdated()
{
    constexpr qint64 maxCost = 1 << 20;
    if (m_isComplete && m_costOfRescan > maxCost) {
        m_file.save(m_tree);
        m_costOfRescan = 0;
    }
}

QString SnapshotStore::folderFor(const QString &root, const QString &snapshotsFolder)
{
    return snapshotsFolder + u'/' + digestOf(root.toUtf8()).first(32);
}

void SnapshotStore::saveTo(const QString &sessionFolder)
{
    if (m_scans == 1)
        saveIfOutdated();
    if (m_isComplete)
        m_file.copy(m_tree, keptIn(sessionFolder, m_folder));
}

void SnapshotStore::restoreFrom(const QString &sessionFolder)
{
    adopt(SnapshotFile::read(keptIn(sessionFolder, m_folder)));
}

std::optional<Checkpoint> SnapshotStore::checkpoint() const
{
    if (!m_isComplete)
        return std::nullopt;
    return Checkpoint{m_tree, m_blobs, gitObjectsFor(m_folder, m_gitObjects), m_lastScanNs};
}

std::optional<Checkpoint> SnapshotStore::loadSaved(const QString &root, const QString &snapshotsFolder,
                                                   const QString &sessionFolder)
{
    const QString folder = folderFor(root, snapshotsFolder);
    const auto tree = SnapshotFile::read(keptIn(sessionFolder, folder));
    if (!tree)
        return std::nullopt;
    const auto repository = GitRepository::find(root);
    return Checkpoint{*tree, blobsIn(folder),
                      gitObjectsFor(folder, repository ? repository->objectFolder() : QString())};
}

void SnapshotStore::adopt(std::optional<SnapshotNode> tree)
{
    m_isComplete = tree.has_value();
    m_tree = std::move(tree).value_or(SnapshotNode());
    forgetLostBlobs(m_tree, m_blobs);
    m_watch.markChanged({});
    m_scannedIndex.reset();
}

ScanResult SnapshotStore::scan(bool reportsChanges, const std::stop_token &stop)
{
    reportsChanges &= m_isComplete;
    const std::stop_token abort = reportsChanges ? std::stop_token() : stop;
    const qint64 previousNs = std::exchange(m_lastScanNs, currentTimeNs());
    std::optional<CleanFiles> clean = cleanFilesIfIndexChanged();
    if (clean && m_tree.children.isEmpty())
        clean->readAllSizes();
    if (clean && m_scans > 0)
        markFilesThatGitDropped(m_tree, {}, *clean);
    const GitObjects git = gitObjectsFor(m_folder, m_gitObjects);
    ScanResult result = TreeScan::run(m_tree,
                                      {m_root, m_blobs, git, clean ? &*clean : nullptr, m_watch, m_usage,
                                       m_coverage, ++m_scans == 1, reportsChanges, abort, previousNs});
    m_isComplete = !abort.stop_requested();
    if (!m_isComplete) {
        m_watch.markChanged({});
        m_scannedIndex.reset();
    }
    m_costOfRescan += result.storedBytes + result.updatedFiles * 4096;
    if (m_bytesSinceTidying)
        *m_bytesSinceTidying += result.storedBytes;
    return result;
}

void SnapshotStore::secureGitObjects()
{
    const FileSignature index = indexSignature();
    if (!m_reliesOnGit || !m_repository || std::exchange(m_securedIndex, index) == index)
        return;
    // Hard links cannot cross file systems. The next scan then copies the files.
    m_reliesOnGit = GitObjects::linkAll(m_gitObjects, m_folder + u"/objects"_s);
    if (!m_reliesOnGit)
        m_scannedIndex.reset();
}

/// Looks the repository up again whenever its index is not the one that was scanned.
FileSignature SnapshotStore::indexSignature()
{
    const auto current = [this] {
        return m_repository ? FileSignature::at(m_repository->indexFile()) : FileSignature();
    };
    if (m_repository && current() == m_scannedIndex)
        return *m_scannedIndex;
    const auto found = GitRepository::find(m_root);
    m_repository = found ? std::optional(*found) : std::nullopt;
    if (found)
        m_gitObjects = found->objectFolder();
    return current();
}

/// No file can have become clean, and no blob can have left the index, unless the index has changed.
std::optional<CleanFiles> SnapshotStore::cleanFilesIfIndexChanged()
{
    if (const FileSignature index = indexSignature(); std::exchange(m_scannedIndex, index) == index)
        return std::nullopt;
    return m_repository && m_reliesOnGit ? CleanFiles(*m_repository, m_root) : CleanFiles();
}

/// Git may prune a blob that has left the index, so the scan has to copy that file.
void SnapshotStore::markFilesThatGitDropped(const SnapshotNode &folder, const QByteArray &path,
                                            const CleanFiles &clean)
{
    for (auto entry = folder.children.begin(); entry != folder.children.end(); ++entry) {
        const QByteArray inner = path + entry.key().c_str();
        if (entry->isInGit() && !clean.hasBlob(inner, entry->gitId()))
            m_watch.markChanged(inner);
        else if (!entry->children.isEmpty())
            markFilesThatGitDropped(*entry, inner + '/', clean);
    }
}

void SnapshotStore::tidyUp()
{
    if (!m_isComplete || m_bytesSinceTidying.value_or(maxUnusedBytes) < maxUnusedBytes)
        return;
    m_bytesSinceTidying = 0;
    QSet<QString> used;
    m_tree.forEach([&used](const SnapshotNode &node) {
        if (!node.isInGit())
            used.insert(node.state().blob);
    });
    m_blobs.trim(used, 1h, maxUnusedBytes);
    removeIdleFolders(QFileInfo(m_folder).path(), maxIdleDays, maxSnapshots);
}

} // namespace systole
