#pragma once

#include "core/checkpoints/SnapshotNode.h"

#include <QMap>
#include <QSet>

namespace systole {

/// Lists the contents of an overlay's upper layer, keyed by their paths in the project.
struct UpperLayer {
    struct Item {
        FileState::Kind kind = FileState::Kind::Missing; ///< Missing for a deletion.
        FileSignature signature;
        bool hidesBelow = false; ///< True if the project's files below this path are hidden in the draft.
        bool isHidden = false; ///< True if a parent item already hides the project's file at this path.
        bool holdsOnlyIgnored = false; ///< True for a folder that is not empty and has only ignored content.
    };
    using IgnoreTest = std::function<bool(const QString &path, bool isFolder)>;

    QMap<QString, Item> items;
    /// Ignored paths and special files such as sockets. Ignored folders are not entered.
    QSet<QString> ignored;
    QSet<QString> unreviewable; ///< Folders that cannot be read, and names that are not UTF-8.

    /// Reads the upper layer in `folder`, for the project at `root`.
    static UpperLayer read(const QString &folder, const QString &root, const IgnoreTest &isIgnored);

    /// Returns true if an item above `path` hides the project's file at `path`.
    bool hides(const QString &path) const;
};

/// Returns true if `status` is that of the marker which overlayfs leaves for a deletion.
bool isWhiteout(const struct stat &status);

/// Returns true if `folder` in an upper layer was created in place of a deleted folder.
bool isOpaqueFolder(const QString &folder);

/// Returns true if `paths` contains `path` or one of its parent folders.
bool isAtOrBelowAny(QString path, const QSet<QString> &paths);

} // namespace systole
