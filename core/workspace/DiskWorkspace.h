#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

/// The workspace that reads and writes the user's real files.
class DiskWorkspace final : public Workspace
{
public:
    /// `root` must have its symlinks resolved. `formerRoots` are the project's locations before it was moved.
    /// `journalFolder` holds the UndoJournal.
    DiskWorkspace(const QString &root, const QString &journalFolder, const QStringList &formerRoots = {});

    QString root() const override { return m_root; }
    Place place() const override { return Place::Project; }
    FileTree files() const override { return {}; }
    ProcessSpec process(const QString &program, const QStringList &arguments) const override;
    Result<void> apply(const ChangeSet &changes, const FileMoves &moves = {}) override;

private:
    const QString m_root;
    const QString m_journalFolder;
    const QStringList m_formerRoots;
};

} // namespace systole
