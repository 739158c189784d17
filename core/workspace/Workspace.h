#pragma once

#include "core/base/Clock.h"
#include "core/changes/ChangeSet.h"
#include "core/platform/ProcessSpec.h"
#include "core/protocol/Place.h"
#include "core/workspace/FileWrite.h"

namespace systole {

struct FileStatus {
    enum class Kind { Missing, File, Folder, Special };

    Kind kind = Kind::Missing;
    Milliseconds modified{};
    qint64 size = 0;
    bool operator==(const FileStatus &) const = default;
};

/// The files that tools see, without a way to change them. Safe to use from any thread.
class WorkspaceView
{
public:
    virtual ~WorkspaceView() = default;

    /// The project's folder, with symlinks resolved.
    virtual QString root() const = 0;

    virtual Place place() const = 0;

    /// For code that walks folders or asks the system itself.
    virtual FileTree files() const = 0;

    /// As FileTree::resolve(). Each call that names a path begins with this.
    virtual Result<QString> resolve(const QString &path) const { return files().resolve(path); }

    FileStatus status(const QString &path) const;
    bool isFolder(const QString &path) const { return status(path).kind == FileStatus::Kind::Folder; }

    /// Fails for anything but a regular file of at most maxFileBytes.
    Result<QByteArray> read(const QString &path) const;

    Result<FileState> stateOf(const QString &path) const { return FileState::read(path, files()); }

    /// How to start a program so that it sees these files.
    virtual ProcessSpec process(const QString &program, const QStringList &arguments) const = 0;

    /// The same for a program that Systole itself relies on; see findHelper().
    ProcessSpec helper(const QString &name, const QStringList &arguments) const
    {
        return process(findHelper(name, root()), arguments);
    }

    /// Nothing if no file is there.
    Result<std::optional<TextFile>> readText(const QString &path) const;

    /// `path` as the model may give it (absolute, from the root, or from "~/"), made absolute.
    QString absolute(const QString &path) const;
};

class Workspace : public WorkspaceView
{
public:
    /// Writes all of the files or none. Fails with Conflict if one is no longer its change's base.
    virtual Result<void> apply(const ChangeSet &changes) = 0;

protected:
    /// Fails as apply() does.
    Result<QList<FileWrite>> writesFor(const ChangeSet &changes) const;
};

} // namespace systole
