#include "core/checkpoints/SnapshotFile.h"

#include <QDataStream>
#include <QTemporaryFile>

#include <cstdio>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint32 treeVersion = 1;

QString differencesOf(const QString &path)
{
    return path + u".changes"_s;
}

bool isSame(const SnapshotNode &one, const SnapshotNode &other)
{
    return one.hasSameFields(other)
        && (one.children.isSharedWith(other.children)
            || (std::equal(one.children.keyBegin(), one.children.keyEnd(), other.children.keyBegin(),
                           other.children.keyEnd())
                && std::equal(one.children.begin(), one.children.end(), other.children.begin(), isSame)));
}

/// Writes `node` with those children that differ from the children of `former`. A child that is gone is
/// written as Missing.
void writeNode(QDataStream &stream, const SnapshotNode &node, const SnapshotNode &former)
{
    static const SnapshotNode missing;
    QList<std::tuple<std::string_view, const SnapshotNode *, const SnapshotNode *>> differing;
    for (auto child = node.children.begin(); child != node.children.end(); ++child) {
        const auto known = former.children.find(child.key());
        if (const SnapshotNode &was = known == former.children.end() ? missing : *known; !isSame(*child, was))
            differing.append({child.key(), &*child, &was});
    }
    for (auto child = former.children.begin(); child != former.children.end(); ++child) {
        if (!node.children.contains(child.key()))
            differing.append({child.key(), &missing, &missing});
    }

    const StoredState state = node.state();
    stream << state.kind << state.blob.toLatin1() << state.mode.value_or(-1) << node.signature.inode
           << node.signature.size << node.signature.changedNs << node.covered << node.ignored
           << static_cast<qint32>(differing.size());
    for (const auto &[name, child, was] : std::as_const(differing)) {
        stream.writeBytes(name.data(), name.size());
        writeNode(stream, *child, *was);
    }
}

/// Applies what writeNode() wrote to `node`.
void readNode(QDataStream &stream, SnapshotNode &node)
{
    FileState::Kind kind{};
    QByteArray text;
    qint32 mode = 0;
    qint32 count = 0;
    stream >> kind >> text >> mode >> node.signature.inode >> node.signature.size >> node.signature.changedNs
        >> node.covered >> node.ignored >> count;
    node.setState({kind, QString::fromLatin1(text), mode < 0 ? std::nullopt : std::optional(mode)});
    for (; count > 0 && stream.status() == QDataStream::Ok; --count) {
        stream >> text;
        SnapshotNode &child = node.children[text.toStdString()];
        readNode(stream, child);
        node.holdsUncovered |= !child.covered || child.holdsUncovered;
        if (child.kind() == FileState::Kind::Missing)
            node.children.remove(text.toStdString());
    }
}

std::optional<SnapshotNode> readTree(QFile &file)
{
    QDataStream stream(&file);
    qint32 version = 0;
    if (file.isOpen())
        stream >> version;
    if (version != treeVersion)
        return std::nullopt;
    SnapshotNode root;
    readNode(stream, root);
    return stream.status() == QDataStream::Ok ? std::optional(root) : std::nullopt;
}

} // namespace

SnapshotFile::SnapshotFile(const QString &path)
    : m_path(path)
{
}

std::optional<SnapshotNode> SnapshotFile::read(const QString &path)
{
    std::optional<SnapshotNode> tree = SnapshotFile(path).load();
    QFile differences(differencesOf(path));
    QDataStream stream(differences.open(QIODevice::ReadOnly) ? differences.readAll() : QByteArray());
    // A crash may have cut the last differences short. They are then left out.
    while (tree && !stream.atEnd() && stream.status() == QDataStream::Ok) {
        SnapshotNode next = *tree;
        readNode(stream, next);
        if (stream.status() == QDataStream::Ok)
            tree = next;
    }
    return tree;
}

void SnapshotFile::remove(const QString &path)
{
    QFile::remove(path);
    QFile::remove(differencesOf(path));
}

std::optional<SnapshotNode> SnapshotFile::load()
{
    QFile file(m_path);
    auto tree = file.open(QIODevice::ReadOnly) ? readTree(file) : std::nullopt;
    if (tree) {
        m_file = FileDescriptor(::fcntl(file.handle(), F_DUPFD_CLOEXEC, 0));
        m_saved = *tree;
    }
    return tree;
}

void SnapshotFile::save(const SnapshotNode &tree)
{
    // QSaveFile is not used, because its sync would cost more than the scan.
    QTemporaryFile file(m_path);
    if (!file.open())
        return;
    QDataStream stream(&file);
    stream << treeVersion;
    writeNode(stream, tree, {});
    if (file.flush() && stream.status() == QDataStream::Ok
        && std::rename(QFile::encodeName(file.fileName()).constData(), QFile::encodeName(m_path).constData())
            == 0) {
        m_file = FileDescriptor(::fcntl(file.handle(), F_DUPFD_CLOEXEC, 0));
        m_saved = tree;
    }
}

void SnapshotFile::copy(const SnapshotNode &tree, const QString &path)
{
    if (!m_copies.contains(path) || !QFile::exists(path)) {
        remove(path);
        if (!linkTo(path)) {
            save(tree);
            linkTo(path);
        }
        m_copies.insert(path, m_saved);
    }
    const SnapshotNode former = std::exchange(m_copies[path], tree);
    if (isSame(tree, former))
        return;
    QFile differences(differencesOf(path));
    const bool isOpen = differences.open(QIODevice::Append);
    QDataStream stream(&differences);
    if (isOpen)
        writeNode(stream, tree, former);
    if (!isOpen || !differences.flush() || stream.status() != QDataStream::Ok)
        remove(path);
}

/// Fails if the file has lost its last name.
bool SnapshotFile::linkTo(const QString &path) const
{
    const QByteArray name = "/proc/self/fd/" + QByteArray::number(m_file.get());
    return ::linkat(AT_FDCWD, name.constData(), AT_FDCWD, QFile::encodeName(path).constData(),
                    AT_SYMLINK_FOLLOW)
        == 0;
}

} // namespace systole
