#pragma once

#include "core/sandbox/Sandbox.h"

#include <QMap>

namespace systole {

/// Works out the mounts that give each path the access that was asked for. What is asked for a path holds
/// for all below it, until something is granted there.
class MountPlan
{
public:
    /// A mount point cannot be renamed. The folders above it could, and then a rule might no longer name it.
    /// To hold them makes mounts of them, across which rename() fails.
    enum class Folders { Stay, MayMove };

    explicit MountPlan(const FileTree &files)
        : m_files(files)
    {
    }

    const FileTree &files() const { return m_files; }

    /// Shows a path, whatever holds above it. Nothing happens if its source is missing.
    void grant(const Mount &mount);

    /// Takes access away, from where `path` leads. Nothing happens if it is missing.
    void restrict(Mount::Access access, const QString &path, Folders folders = Folders::Stay);

    QList<Mount> mounts() const;

private:
    struct Request {
        Mount mount;
        bool isGrant = false;
        Folders folders = Folders::MayMove;
    };

    FileTree m_files;
    QMap<QString, Request> m_requests;
};

} // namespace systole
