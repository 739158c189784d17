#pragma once

#include "core/checkpoints/SnapshotNode.h"

#include <QMap>

namespace systole {

/// Records the base of each of a draft's changes, which the overlay's upper layer does not store.
struct DraftIndex {
    struct Entry {
        /// Reviewed means that the path belongs in the review, not that the user has seen it. An Unreviewable
        /// path could not be read or stored. Nor could an Untouched file, but it equals the project's file.
        enum class Status { Reviewed, Ignored, Unreviewable, Untouched };

        struct Change {
            StoredState base;
            StoredState drafted;

            bool operator==(const Change &) const = default;
        };

        /// The project's version from which the draft's version derives. Empty if that version is unknown.
        std::optional<StoredState> base;
        StoredState drafted; ///< The draft's version at the last scan.
        /// True if the draft hides the project's files below this path. The files that were there when the
        /// hiding began have entries of their own.
        bool hidesBelow = false;
        /// True if a tool wrote the file or the file was moved here. Such a file is reviewed even if git
        /// ignores it.
        bool byTool = false;

        /// The change as the agent made it. It is set once a merge with the user's work has absorbed part of
        /// the change. The user may revert that work, as with `git stash pop`, and then the full change is
        /// needed again.
        std::optional<Change> original;

        // The next three fields are not saved to disk.
        Status status = Status::Reviewed;
        std::optional<FileSignature> signature; ///< The signature of the file that `drafted` was read from.
        /// The signature of the project's file when Draft::mergeProjectChanges() last checked it.
        std::optional<FileSignature> followed;

        /// Returns true if the entry holds a change that awaits the user's decision.
        bool isPending() const { return status == Status::Reviewed && (base != drafted || original); }

        /// Merges the agent's change into `real`, the project's file. Returns nullopt on a conflict, or if
        /// the base is unknown.
        std::optional<FileState> mergedWith(const FileState &real, const BlobStore &blobs) const;
        /// Applies the agent's change from `drafted` to `next` to `original` as well.
        void amendOriginal(const StoredState &next, const BlobStore &blobs);
    };

    QMap<QString, Entry> entries;
    /// The outermost ignored paths in the draft, each with a time from before the draft had that path.
    /// Ignored paths have no entry, but may get an entry later.
    QMap<QString, qint64> ignoredSince;
    qint64 scannedNs = 0; ///< The time at which the last scan began, or of Draft::setBaseTime().
    QString rootIdentity; ///< Identifies the project's folder even after a rename.

    static QString identityOf(const QString &folder);

    /// Returns the time recorded for the entry of `ignoredSince` that equals or contains `path`, if any.
    std::optional<qint64> ignoredSinceAt(QString path) const;

    /// Loads an index, or returns an empty index if the file does not exist. Paths are stored relative to
    /// `root`, so a draft moves with its project.
    static Result<DraftIndex> load(const QString &path, const QString &root);
    Result<void> save(const QString &path, const QString &root) const;
};

} // namespace systole
