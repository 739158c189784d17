#pragma once

#include "core/workspace/Workspace.h"

namespace systole {

/// The user's real files.
class DiskWorkspace final : public Workspace
{
public:
    /// `root` has its symlinks resolved already.
    DiskWorkspace(const QString &root, const QString &journalFolder);

    QString root() const override { return m_root; }
    Result<QString> resolve(const QString &path) const override;
    FileStatus status(const QString &path) const override;
    Result<QByteArray> read(const QString &path) const override;
    Result<FileState> stateOf(const QString &path) const override { return FileState::read(path); }
    ProcessSpec process(const QString &program, const QStringList &arguments) const override;
    Result<void> apply(const ChangeSet &changes) override;

private:
    Result<void> checkUnchanged(const FileChange &change) const;

    const QString m_root;
    const QString m_journalFolder;
};

} // namespace systole
