#pragma once

#include "core/git/GitIndex.h"

#include <QStringList>

#include <memory>
#include <optional>

struct git_odb;

namespace systole {

/// Reads blobs from git's object folders, without a process. The folders are opened on first use.
class GitObjects
{
public:
    explicit GitObjects(const QStringList &folders = {})
        : m_folders(folders)
    {
    }

    /// Returns the id that git gives a blob with these bytes.
    static GitId idOf(QByteArrayView bytes);

    std::optional<QByteArray> read(const GitId &id) const;
    std::optional<qint64> sizeOf(const GitId &id) const;

    /// Hard-links the objects in `folder` into `links`, so that they outlast a `git gc` or the deletion of
    /// the repository. Removes the links to objects that git dropped over an hour ago. Returns false on
    /// failure.
    static bool linkAll(const QString &folder, const QString &links);

private:
    git_odb *database() const;

    QStringList m_folders;
    mutable std::shared_ptr<git_odb> m_database;
};

} // namespace systole
