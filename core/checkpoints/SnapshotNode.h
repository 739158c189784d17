#pragma once

#include "core/checkpoints/BlobStore.h"
#include "core/platform/FileSignature.h"

#include <map>
#include <string>

namespace systole {

/// A node in a SnapshotStore's tree: the recorded state of one path and of the paths below it.
struct SnapshotNode {
    StoredState state;
    FileSignature signature;
    bool covered = true; ///< False if the path is excluded from checkpoints. `state` is then not valid.
    bool ignored = false; ///< True if git ignores the path. Set for folders only.
    std::map<std::string, SnapshotNode, std::less<>> children;
    int lastScan = 0; ///< The number of the last scan that saw the path. See TreeScan::Parts::number.

    /// Loads a saved tree. Returns nullopt if the file is missing, damaged or of another version. The next
    /// scan then rebuilds the tree.
    static std::optional<SnapshotNode> load(const QString &path);
    void save(const QString &path) const;

    template <typename Visit>
    void forEach(const Visit &visit)
    {
        visit(*this);
        for (auto &[name, child] : children)
            child.forEach(visit);
    }
};

} // namespace systole
