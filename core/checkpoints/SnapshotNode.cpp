#include "core/checkpoints/SnapshotNode.h"

#include <QDataStream>
#include <QTemporaryFile>

#include <cstdio>

namespace systole {
namespace {

constexpr qint32 treeVersion = 1;

void write(QDataStream &stream, const SnapshotNode &node)
{
    stream << node.state.kind << node.state.blob.toLatin1() << node.state.mode.value_or(-1)
           << node.signature.inode << node.signature.size << node.signature.changedNs << node.covered
           << node.ignored << static_cast<qint32>(node.children.size());
    for (const auto &[name, child] : node.children) {
        stream.writeBytes(name.data(), name.size());
        write(stream, child);
    }
}

void read(QDataStream &stream, SnapshotNode &node)
{
    QByteArray text;
    qint32 mode = 0;
    qint32 count = 0;
    stream >> node.state.kind >> text >> mode >> node.signature.inode >> node.signature.size
        >> node.signature.changedNs >> node.covered >> node.ignored >> count;
    node.state.blob = QString::fromLatin1(text);
    node.state.mode = mode < 0 ? std::nullopt : std::optional(mode);
    for (; count > 0 && stream.status() == QDataStream::Ok; --count) {
        stream >> text;
        read(stream, node.children[text.toStdString()]);
    }
}

} // namespace

std::optional<SnapshotNode> SnapshotNode::load(const QString &path)
{
    QFile file(path);
    QDataStream stream(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray());
    qint32 version = 0;
    stream >> version;
    SnapshotNode root;
    if (version == treeVersion)
        read(stream, root);
    if (version != treeVersion || stream.status() != QDataStream::Ok)
        return std::nullopt;
    return root;
}

void SnapshotNode::save(const QString &path) const
{
    // QSaveFile is not used, because its sync would cost more than the scan.
    QTemporaryFile file(path);
    if (!file.open())
        return;
    QDataStream stream(&file);
    stream << treeVersion;
    write(stream, *this);
    if (file.flush() && stream.status() == QDataStream::Ok)
        std::rename(QFile::encodeName(file.fileName()).constData(), QFile::encodeName(path).constData());
}

} // namespace systole
