#include "core/checkpoints/Mirror.h"

#include "core/base/Files.h"

#include <QDir>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qsizetype maxMirrors = 8;
constexpr int maxIdleDays = 30;
constexpr qint64 maxUnusedBytes = 256 << 20;

BlobStore blobsIn(const QString &mirrorFolder)
{
    return BlobStore(mirrorFolder + u"/blobs"_s);
}

QString keptIn(const QString &sessionFolder, const QString &mirrorFolder)
{
    return sessionFolder + u"/tree-"_s + QFileInfo(mirrorFolder).fileName();
}

} // namespace

Mirror::Mirror(const QString &root, const QString &mirrorsFolder, const Coverage &coverage)
    : m_root(root)
    , m_folder(folderFor(root, mirrorsFolder))
    , m_coverage(coverage)
    , m_lock(lockFolder(m_folder, LockMode::Shared))
    , m_blobs(blobsIn(m_folder))
{
    load(m_folder + u"/tree"_s);
}

QString Mirror::folderFor(const QString &root, const QString &mirrorsFolder)
{
    return mirrorsFolder + u'/' + digestOf(root.toUtf8()).first(32);
}

void Mirror::keepIn(const QString &sessionFolder) const
{
    QFile::remove(keptIn(sessionFolder, m_folder));
    std::ignore = ::link(QFile::encodeName(m_folder + u"/tree"_s).constData(),
                         QFile::encodeName(keptIn(sessionFolder, m_folder)).constData());
}

void Mirror::takeFrom(const QString &sessionFolder)
{
    load(keptIn(sessionFolder, m_folder));
}

std::optional<Checkpoint> Mirror::checkpoint() const
{
    return m_isWhole ? std::optional<Checkpoint>({m_tree, m_blobs, m_lastScanNs}) : std::nullopt;
}

std::optional<Checkpoint> Mirror::kept(const QString &root, const QString &mirrorsFolder,
                                       const QString &sessionFolder)
{
    const QString folder = folderFor(root, mirrorsFolder);
    auto tree = MirrorNode::load(keptIn(sessionFolder, folder));
    return tree ? std::optional<Checkpoint>({std::move(*tree), blobsIn(folder)}) : std::nullopt;
}

void Mirror::load(const QString &path)
{
    auto stored = MirrorNode::load(path);
    m_isWhole = stored.has_value();
    m_tree = std::move(stored).value_or(MirrorNode());
    // Blobs are not synced, so a power cut may have taken some.
    m_tree.forEach([this](MirrorNode &node) {
        if (!node.state.blob.isEmpty() && !m_blobs.has(node.state.blob, node.signature.size))
            node.signature = {};
    });
}

ScanResult Mirror::scan(bool reportsChanges, const std::stop_token &stop)
{
    reportsChanges &= m_isWhole;
    const std::stop_token abort = reportsChanges ? std::stop_token() : stop;
    ScanResult result = TreeScan::run(m_tree,
                                      {m_root, m_blobs, m_coverage, ++m_scans, reportsChanges, abort,
                                       std::exchange(m_lastScanNs, currentTimeNs())});
    m_isWhole = !abort.stop_requested();
    if (!m_isWhole)
        return result;

    if (result.treeChanged || m_scans == 1)
        m_tree.save(m_folder + u"/tree"_s);
    if (m_bytesSinceTidying)
        *m_bytesSinceTidying += result.storedBytes;
    return result;
}

void Mirror::tidyUp()
{
    if (!m_isWhole || m_bytesSinceTidying.value_or(maxUnusedBytes) < maxUnusedBytes)
        return;
    m_bytesSinceTidying = 0;
    QSet<QString> used;
    m_tree.forEach([&used](const MirrorNode &node) { used.insert(node.state.blob); });
    m_blobs.trim(used, 1h, maxUnusedBytes);
    removeIdleFolders(QFileInfo(m_folder).path(), maxIdleDays, maxMirrors);
}

} // namespace systole
