#pragma once

#include "core/checkpoints/SnapshotStore.h"

#include <QSet>

namespace systole {

/// Finds the base of a drafted file: the project's version before a tool call changed the draft. The
/// project's current file is not a safe base, because the user may have saved it since, and the draft would
/// then seem to revert that save. In case of doubt the base is unknown, which the review shows as a conflict.
class BaseFinder
{
public:
    /// The checkpoint is saved in `draftFolder`, so that it survives a crash. `project` gives the project's
    /// files.
    BaseFinder(const QString &root, const QString &snapshotsFolder, const QString &draftFolder,
               const FileTree &project);

    /// Returns true if the draft's mount shows a different file or folder at `path` than the project has.
    using StaleTest = std::function<bool(const QString &path)>;

    /// Works like DraftLayer::setBaseCheckpoint(). The paths that pass `isStale` get an unknown base.
    void setBaseCheckpoint(SnapshotStore &project, bool hasChanged, const StaleTest &isStale);

    /// Returns the base of a path that the draft first changed after `sinceNs`, or nullopt if the base is
    /// unknown. Stores the base's bytes in `keeper`.
    std::optional<StoredState> baseOf(const QString &path, qint64 sinceNs, const BlobStore &keeper);

    /// Works like baseOf() without the checkpoint: returns the project's current file, or nullopt if that
    /// file has changed since `sinceNs`.
    std::optional<StoredState> unchangedSince(const QString &path, qint64 sinceNs,
                                              const BlobStore &keeper) const;

    /// Returns the checkpoint's entries in `folder`. Each path maps to true if it is a folder.
    QMap<QString, bool> pathsIn(const QString &folder);

private:
    /// Returns the checkpoint's node for `path`, or null if the checkpoint does not cover `path`.
    const SnapshotNode *find(const QString &path);
    void findStale(const SnapshotNode &folder, const SnapshotNode &former, const QByteArray &path,
                   bool isSuspect, const StaleTest &isStale);

    QString m_root;
    QString m_snapshotsFolder;
    QString m_draftFolder;
    FileTree m_project;
    std::optional<Checkpoint> m_checkpoint;
    bool m_isLoaded = false;
    bool m_isOfThisRun = false;
    qint64 m_checkpointNs = currentTimeNs();
    /// The paths for which the draft's mount shows an older version than the checkpoint has. This happens
    /// because a remount cannot drop a file that a job holds open.
    QSet<QString> m_stale;
};

} // namespace systole
