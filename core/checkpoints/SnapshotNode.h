#pragma once

#include "core/checkpoints/BlobStore.h"

#include <map>
#include <string>

#include "core/platform/FileSignature.h"

namespace systole {

/// What a SnapshotStore knows of one path, and of all below it.
struct SnapshotNode {
    StoredState state;
    FileSignature signature;
    bool covered = true; ///< If not, `state` says nothing.
    bool ignored = false; ///< Known for folders only.
    std::map<std::string, SnapshotNode, std::less<>> children;
    int lastScan = 0;

    /// Nothing if the file is missing, damaged or of another version; a scan then makes it anew.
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
