#pragma once

#include "core/git/GitObjects.h"
#include "core/git/GitRepository.h"

namespace systole {

/// Tells which files in a folder have exactly the bytes of a blob in git's index. Git never prunes such a
/// blob. The answers are those of the index at the time of construction. All functions block.
class CleanFiles
{
public:
    /// Knows of no file.
    CleanFiles() = default;
    CleanFiles(const GitRepository &repository, const QString &folder);

    /// Reads the sizes of all blobs on every core. This pays if blobOf() is going to be called for most
    /// files.
    void readAllSizes();

    // Each `path` is relative to the folder.

    /// Returns the blob with the bytes of the regular file at `path`, whose state is `status`. The file is
    /// read only if git's own record of it leaves a doubt.
    std::optional<GitId> blobOf(const QByteArray &path, const struct stat &status) const;
    bool hasBlob(const QByteArray &path, const GitId &id) const;
    /// Returns true if the index has a file below `path`, which ends in "/".
    bool hasFilesBelow(const QByteArray &path) const;

private:
    bool mayRewriteFiles(const GitRepository &repository) const;

    QByteArray m_folder;
    QByteArray m_prefix; ///< The folder's path in the index.
    qint64 m_indexNs = 0;
    GitIndex m_index;
    QString m_objectFolder;
    GitObjects m_objects;
    std::vector<std::optional<qint64>> m_sizes; ///< One for each entry of the index, after readAllSizes().
    bool m_mayRewriteFiles = true;
};

} // namespace systole
