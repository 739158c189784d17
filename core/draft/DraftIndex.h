#pragma once

#include "core/checkpoints/SnapshotNode.h"

#include <QMap>

namespace systole {

/// What the upper layer does not say: where each of a draft's changes started from.
struct DraftIndex {
    struct Entry {
        enum class Status { Reviewed, Ignored, Unreviewable, Untouched };

        struct Change {
            StoredState base;
            StoredState drafted;

            bool operator==(const Change &) const = default;
        };

        /// The project's version that the draft's derives from. Nothing if that is not known.
        std::optional<StoredState> base;
        StoredState drafted; ///< At the last survey.
        bool hidesBelow = false; ///< And what was there then has entries.
        bool byTool = false; ///< Or it was moved here. It is reviewed even if git ignores it.

        /// The change as the agent made it. It is set once a merge with the user's work has absorbed some of
        /// the change, since the user may go back, as with `git stash pop`, and then it is needed again.
        std::optional<Change> original;

        // These are not stored.
        Status status = Status::Reviewed;
        std::optional<FileSignature> signature; ///< Of `drafted`.
        std::optional<FileSignature> followed; ///< Of the project's file, when it was last taken up.

        bool isPending() const { return status == Status::Reviewed && (base != drafted || original); }

        /// Returns the project's file with the agent's change, or nothing if the two collide.
        std::optional<FileState> mergedWith(const FileState &real, const BlobStore &blobs) const;
        /// Carries the agent's step from `drafted` to `next` over to `original`.
        void amendOriginal(const StoredState &next, const BlobStore &blobs);
    };

    QMap<QString, Entry> entries;
    /// What is ignored has no entry, but may get one later. These are the outermost such paths, each with a
    /// time before the draft had it.
    QMap<QString, qint64> ignoredSince;
    qint64 scannedNs = 0; ///< When the last survey began.
    QString rootIdentity; ///< Tells the project's folder again after it was renamed.

    static QString identityOf(const QString &folder);

    /// For a path that is, or is in, one of `ignoredSince`.
    std::optional<qint64> ignoredSinceAt(QString path) const;

    /// Empty if there is no such file. The paths in it start at `root`, so a draft moves with its project.
    static Result<DraftIndex> load(const QString &path, const QString &root);
    Result<void> save(const QString &path, const QString &root) const;
};

} // namespace systole
