#pragma once

#include "core/checkpoints/BlobStore.h"
#include "core/git/GitObjects.h"
#include "core/platform/FileSignature.h"

#include <QMap>

#include <string>

namespace systole {

/// A node in a SnapshotStore's tree: the recorded state of one path and of the paths below it. Nodes are
/// small, since there is one for each file, and a copy of a tree shares all that has not changed since.
class SnapshotNode
{
public:
    /// The blob of a file that isInGit() is git's id, which no BlobStore knows.
    StoredState state() const;
    void setState(const StoredState &state);
    FileState::Kind kind() const { return m_kind; }

    /// Returns true if the file's bytes are left to git, which has them as the blob gitId().
    bool isInGit() const { return m_digestSize == sizeof(GitId); }
    GitId gitId() const;
    void setInGit(const GitId &id, int mode);

    /// Returns state() with the bytes in `keeper`, taking them from `blobs` or from `git`.
    Result<StoredState> copyTo(const BlobStore &keeper, const BlobStore &blobs, const GitObjects &git) const;

    /// Returns true if the nodes are equal apart from their children.
    bool hasSameFields(const SnapshotNode &other) const;

    template <typename Visit>
    void forEach(const Visit &visit) const
    {
        visit(*this);
        for (const SnapshotNode &child : children)
            child.forEach(visit);
    }

    FileSignature signature;
    QMap<std::string, SnapshotNode> children;
    bool covered = true; ///< False if the path is excluded from checkpoints. Only kind() is then valid.
    bool ignored = false; ///< True if git ignores the path. Set for folders only.
    bool holdsUncovered = false; ///< False if every path below this one is certainly covered.

private:
    quint8 m_digestSize = 0;
    std::array<char, 32> m_digest{};
    FileState::Kind m_kind = FileState::Kind::Missing;
    std::optional<qint16> m_mode;
};

} // namespace systole
