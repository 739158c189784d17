#pragma once

#include "core/checkpoints/SnapshotStore.h"

#include <QSet>

namespace systole {

/// Knows the project as it stood before a call changed the draft. The project itself will not do: the user
/// may have saved a file since, and the draft would then seem to take that back. Where there is a doubt the
/// base is unknown, which the review shows as a conflict.
class BaseFinder
{
public:
    /// The checkpoint is kept in `draftFolder`, for after a crash.
    BaseFinder(const QString &root, const QString &snapshotsFolder, const QString &draftFolder);

    /// Whether the view has another file or folder at a path than the project.
    using StaleTest = std::function<bool(const QString &path)>;

    void moveOnTo(const SnapshotStore &project, bool hasChanged, const StaleTest &isStale);

    /// For a path that the draft first changed after `sinceNs`. The bytes go into `keeper`.
    std::optional<StoredState> baseOf(const QString &path, qint64 sinceNs, const BlobStore &keeper);

    /// The same without the checkpoint: the project's file, unless it has changed since.
    static std::optional<StoredState> unchangedSince(const QString &path, qint64 sinceNs,
                                                     const BlobStore &keeper);

    /// The paths that the checkpoint has in a folder, and whether each is a folder.
    QMap<QString, bool> pathsIn(const QString &folder);

private:
    /// Null if the path is not covered.
    const SnapshotNode *find(const QString &path);
    void findStale(const SnapshotNode &folder, const QByteArray &path, bool isSuspect,
                   const StaleTest &isStale);

    QString m_root;
    QString m_snapshotsFolder;
    QString m_draftFolder;
    std::optional<Checkpoint> m_checkpoint;
    bool m_isLoaded = false;
    bool m_isOfThisRun = false;
    qint64 m_movedOnNs = currentTimeNs();
    /// The view has an older version than the checkpoint: a remount cannot take away what a job holds open.
    QSet<QString> m_stale;
};

} // namespace systole
