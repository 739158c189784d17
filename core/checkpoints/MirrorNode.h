#pragma once

#include "core/checkpoints/BlobStore.h"

#include <map>
#include <string>

#include <sys/stat.h>

namespace systole {

/// What a Mirror knows of one path, and of all below it.
struct MirrorNode {
    /// Changes whenever the file does: no program can set a file's ctime.
    struct Signature {
        quint64 inode = 0;
        qint64 size = 0;
        qint64 changedNs = 0;

        static Signature of(const struct stat &status);
        /// Empty if nothing is there.
        static Signature at(const QString &path);

        /// The same, or one that matches nothing if the file could change again within the same tick of the
        /// file system's clock.
        Signature unlessFresh(qint64 nowNs) const;
        bool operator==(const Signature &) const = default;
    };

    StoredState state;
    Signature signature;
    bool covered = true; ///< If not, `state` says nothing.
    bool ignored = false; ///< Known for folders only.
    std::map<std::string, MirrorNode, std::less<>> children;
    int lastScan = 0;

    /// Nothing if the file is missing, damaged or of another version; a scan then makes it anew.
    static std::optional<MirrorNode> load(const QString &path);
    void save(const QString &path) const;

    template <typename Visit>
    void forEach(const Visit &visit)
    {
        visit(*this);
        for (auto &[name, child] : children)
            child.forEach(visit);
    }
};

/// On the clock that file times follow.
qint64 currentTimeNs();

} // namespace systole
