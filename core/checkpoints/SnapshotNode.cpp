#include "core/checkpoints/SnapshotNode.h"

using namespace Qt::StringLiterals;

namespace systole {

StoredState SnapshotNode::state() const
{
    return {m_kind, QString::fromLatin1(QByteArray::fromRawData(m_digest.data(), m_digestSize).toHex()),
            m_mode};
}

void SnapshotNode::setState(const StoredState &state)
{
    const QByteArray digest = QByteArray::fromHex(state.blob.toLatin1()).left(m_digest.size());
    m_kind = state.kind;
    m_mode = state.mode;
    m_digestSize = digest.size();
    m_digest = {};
    std::ranges::copy(digest, m_digest.begin());
}

GitId SnapshotNode::gitId() const
{
    GitId id{};
    std::ranges::copy_n(m_digest.begin(), id.size(), id.begin());
    return id;
}

void SnapshotNode::setInGit(const GitId &id, int mode)
{
    m_kind = FileState::Kind::File;
    m_mode = mode;
    m_digestSize = id.size();
    m_digest = {};
    std::ranges::copy(id, m_digest.begin());
}

Result<StoredState> SnapshotNode::copyTo(const BlobStore &keeper, const BlobStore &blobs,
                                         const GitObjects &git) const
{
    if (!isInGit()) {
        const auto adopted = keeper.adopt(blobs, state().blob);
        return adopted ? Result<StoredState>(state()) : fail(adopted);
    }
    const std::optional<QByteArray> bytes = git.read(gitId());
    if (!bytes)
        return fail(ErrorKind::NotFound, u"The repository no longer has the blob %1."_s.arg(state().blob));
    return keeper.put({m_kind, *bytes, m_mode});
}

bool SnapshotNode::hasSameFields(const SnapshotNode &other) const
{
    const auto fieldsOf = [](const SnapshotNode &node) {
        return std::tie(node.signature, node.covered, node.ignored, node.m_digest, node.m_kind, node.m_mode);
    };
    return fieldsOf(*this) == fieldsOf(other);
}

} // namespace systole
