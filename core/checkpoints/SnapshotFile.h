#pragma once

#include "core/checkpoints/SnapshotNode.h"
#include "core/platform/FileDescriptor.h"

namespace systole {

/// A tree as it was last saved in full. Copies of later trees are hard links to that file, each with a second
/// file to which the differences are appended. So a copy costs as much as has changed.
class SnapshotFile
{
public:
    explicit SnapshotFile(const QString &path);

    /// Loads the tree that save() or copy() left at `path`. Returns nullopt if the file is missing, damaged
    /// or of another version.
    static std::optional<SnapshotNode> read(const QString &path);
    static void remove(const QString &path);

    /// Works like read() for this file.
    std::optional<SnapshotNode> load();
    void save(const SnapshotNode &tree);
    /// Brings the copy at `path` up to date with `tree`. After a failure there is no copy.
    void copy(const SnapshotNode &tree, const QString &path);

private:
    bool linkTo(const QString &path) const;

    QString m_path;
    /// Another session may replace the file at m_path, so the one that holds m_saved stays open.
    FileDescriptor m_file;
    SnapshotNode m_saved;
    QHash<QString, SnapshotNode> m_copies;
};

} // namespace systole
