#pragma once

#include "core/checkpoints/SnapshotNode.h"

#include <QMap>
#include <QSet>

namespace systole {

/// What an overlay's upper layer holds, by the paths that it has in the project.
struct UpperLayer {
    struct Item {
        FileState::Kind kind = FileState::Kind::Missing; ///< Missing for a deletion.
        FileSignature signature;
        bool hidesBelow = false; ///< What the project has under this path does not show through.
        bool isHidden = false; ///< An item above it does that already.
        bool holdsOnlyIgnored = false;
    };
    using IgnoreTest = std::function<bool(const QString &path, bool isFolder)>;

    QMap<QString, Item> items;
    QSet<QString> ignored; ///< Sockets and the like too. Such folders are not entered.
    QSet<QString> unreviewable; ///< Folders that cannot be read, and names that are not UTF-8.

    static UpperLayer read(const QString &folder, const QString &root, const IgnoreTest &isIgnored);

    /// Whether an item above `path` hides what the project has there.
    bool hides(const QString &path) const;
};

/// Whether `path`, or a folder above it, is among `paths`.
bool isAtOrBelowAny(QString path, const QSet<QString> &paths);

} // namespace systole
