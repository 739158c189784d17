#include "core/checkpoints/Mirror.h"

#include "core/base/Files.h"

#include <QDateTime>
#include <QDir>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qsizetype maxMirrors = 8;
constexpr int maxIdleDays = 30;
constexpr qint64 maxUnusedBytes = 256 << 20;

} // namespace

Mirror::Mirror(const QString &root, const QString &mirrorsFolder, const Coverage &coverage)
    : m_root(root)
    , m_folder(mirrorsFolder + u'/' + digestOf(root.toUtf8()).first(32))
    , m_coverage(coverage)
    , m_lock(lockFolder(m_folder, LockMode::Shared))
    , m_blobs(m_folder + u"/blobs"_s)
{
    load(m_folder + u"/tree"_s);
}

void Mirror::keepIn(const QString &sessionFolder) const
{
    QFile::remove(keptIn(sessionFolder));
    std::ignore = ::link(QFile::encodeName(m_folder + u"/tree"_s).constData(),
                         QFile::encodeName(keptIn(sessionFolder)).constData());
}

void Mirror::takeFrom(const QString &sessionFolder)
{
    load(keptIn(sessionFolder));
}

QString Mirror::keptIn(const QString &sessionFolder) const
{
    return sessionFolder + u"/tree-"_s + QFileInfo(m_folder).fileName();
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
    ScanResult result =
        TreeScan::run(m_tree,
                      {m_root, m_blobs, m_coverage, ++m_scans, reportsChanges, abort,
                       std::exchange(m_lastScanNs, QDateTime::currentMSecsSinceEpoch() * 1'000'000)});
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
