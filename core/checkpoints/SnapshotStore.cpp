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
{
    load(m_folder + u"/tree"_s);
}

QString SnapshotStore::folderFor(const QString &root, const QString &snapshotsFolder)
{
    return snapshotsFolder + u'/' + digestOf(root.toUtf8()).first(32);
}

void SnapshotStore::saveTo(const QString &sessionFolder) const
{
    QFile::remove(keptIn(sessionFolder, m_folder));
    std::ignore = ::link(QFile::encodeName(m_folder + u"/tree"_s).constData(),
                         QFile::encodeName(keptIn(sessionFolder, m_folder)).constData());
}

void SnapshotStore::restoreFrom(const QString &sessionFolder)
{
    load(keptIn(sessionFolder, m_folder));
}

std::optional<Checkpoint> SnapshotStore::checkpoint() const
{
    return m_isComplete ? std::optional<Checkpoint>({m_tree, m_blobs, m_lastScanNs}) : std::nullopt;
}

std::optional<Checkpoint> SnapshotStore::loadSaved(const QString &root, const QString &snapshotsFolder,
                                                   const QString &sessionFolder)
{
    const QString folder = folderFor(root, snapshotsFolder);
    auto tree = SnapshotNode::load(keptIn(sessionFolder, folder));
    return tree ? std::optional<Checkpoint>({std::move(*tree), blobsIn(folder)}) : std::nullopt;
}

void SnapshotStore::load(const QString &path)
{
    auto stored = SnapshotNode::load(path);
    m_isComplete = stored.has_value();
    m_tree = std::move(stored).value_or(SnapshotNode());
    // Blobs are not synced, so a power cut may have destroyed some of them.
    m_tree.forEach([this](SnapshotNode &node) {
        if (!node.state.blob.isEmpty() && !m_blobs.has(node.state.blob, node.signature.size))
            node.signature = {};
    });
}

ScanResult SnapshotStore::scan(bool reportsChanges, const std::stop_token &stop)
{
    reportsChanges &= m_isComplete;
    const std::stop_token abort = reportsChanges ? std::stop_token() : stop;
    ScanResult result = TreeScan::run(m_tree,
                                      {m_root, m_blobs, m_coverage, ++m_scans, reportsChanges, abort,
                                       std::exchange(m_lastScanNs, currentTimeNs())});
    m_isComplete = !abort.stop_requested();
    if (!m_isComplete)
        return result;

    if (result.treeChanged || m_scans == 1)
        m_tree.save(m_folder + u"/tree"_s);
    if (m_bytesSinceTidying)
        *m_bytesSinceTidying += result.storedBytes;
    return result;
}

void SnapshotStore::tidyUp()
{
    if (!m_isComplete || m_bytesSinceTidying.value_or(maxUnusedBytes) < maxUnusedBytes)
        return;
    m_bytesSinceTidying = 0;
    QSet<QString> used;
    m_tree.forEach([&used](const SnapshotNode &node) { used.insert(node.state.blob); });
    m_blobs.trim(used, 1h, maxUnusedBytes);
    removeIdleFolders(QFileInfo(m_folder).path(), maxIdleDays, maxSnapshots);
}

} // namespace systole
