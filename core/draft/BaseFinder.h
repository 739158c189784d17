#pragma once

#include "core/checkpoints/Mirror.h"

namespace systole {

/// Knows the project as it stood before a call changed the draft. The project itself will not do: the user
/// may have saved a file since, and the draft would then seem to take that back.
class BaseFinder
{
public:
    /// The checkpoint is kept in `draftFolder`, for after a crash.
    BaseFinder(const QString &root, const QString &mirrorsFolder, const QString &draftFolder);

    void moveOnTo(const Mirror &project, bool hasChanged);

    /// Puts the bytes into `keeper`. Where no checkpoint covers the path, the project's file counts if it has
    /// not changed since `sinceNs`; otherwise the base is not known.
    std::optional<StoredState> baseOf(const QString &path, qint64 sinceNs, const BlobStore &keeper);

    /// The paths that the checkpoint has in a folder, and whether each is a folder.
    QMap<QString, bool> pathsIn(const QString &folder);

private:
    /// Null if the path is not covered.
    const MirrorNode *find(const QString &path);

    QString m_root;
    QString m_mirrorsFolder;
    QString m_draftFolder;
    std::optional<Checkpoint> m_checkpoint;
    bool m_isLoaded = false;
    bool m_isOfThisRun = false;
};

} // namespace systole
