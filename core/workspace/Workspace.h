#pragma once

#include "core/base/Clock.h"
#include "core/changes/ChangeSet.h"
#include "core/platform/ProcessSpec.h"
#include "core/protocol/Place.h"
#include "core/workspace/FileMove.h"
#include "core/workspace/FileWrite.h"

namespace systole {

struct FileStatus {
    enum class Kind { Missing, File, Folder, Special };

    Kind kind = Kind::Missing;
    Milliseconds modified{};
    qint64 size = 0;
    bool operator==(const FileStatus &) const = default;
};

/// Gives read-only access to the files that tools see. It is safe to use from any thread.
class WorkspaceView
{
public:
    virtual ~WorkspaceView() = default;

    /// Returns the project's folder, with symlinks resolved.
    virtual QString root() const = 0;

    virtual Place place() const = 0;

    /// Returns the file tree, for code that walks folders or makes its own system calls.
    virtual FileTree files() const = 0;

    /// Works like FileTree::resolve(). Every tool call that names a path calls this first.
    virtual Result<QString> resolve(const QString &path) const { return files().resolve(path); }

    /// Follows symlinks, unlike stateOf(). A path that cannot be examined is reported as Missing.
    FileStatus status(const QString &path) const;
    bool isFolder(const QString &path) const { return status(path).kind == FileStatus::Kind::Folder; }

    /// Returns a file's content. Fails unless `path` is a regular file of at most maxFileBytes.
    Result<QByteArray> read(const QString &path) const;

    Result<FileState> stateOf(const QString &path) const { return FileState::read(path, files()); }

    /// Returns a ProcessSpec that starts `program` so that it sees this workspace's files.
    virtual ProcessSpec process(const QString &program, const QStringList &arguments) const = 0;

    /// Works like process() for a program that Systole itself relies on. See findHelper().
    ProcessSpec helper(const QString &name, const QStringList &arguments) const
    {
        return process(findHelper(name, root()), arguments);
    }

    /// Reads and decodes a text file. Returns nullopt if the file does not exist.
    Result<std::optional<TextFile>> readText(const QString &path) const;

    /// Makes a path from the model absolute. `path` may be absolute, relative to root(), or start with "~/".
    QString absolute(const QString &path) const;
};

class Workspace : public WorkspaceView
{
public:
    /// Writes all of the files or none. Fails with Conflict if a file differs from its change's before()
    /// state.
    /// `moves` are part of the same all-or-nothing step.
    virtual Result<void> apply(const ChangeSet &changes, const FileMoves &moves = {}) = 0;

protected:
    /// Returns the writes that carry out `changes`. Fails with Conflict in the cases where apply() does.
    Result<QList<FileWrite>> writesFor(const ChangeSet &changes) const;
};

} // namespace systole
