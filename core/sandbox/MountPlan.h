#pragma once

#include "core/sandbox/Sandbox.h"

#include <QMap>

namespace systole {

/// Works out the mounts that give each path its requested access. The access of a path also applies to
/// everything below it, unless grant() is called for a deeper path.
class MountPlan
{
public:
    /// Says whether the folders above a restricted path may be renamed. The path itself is a mount point and
    /// cannot be renamed, but after a parent folder is renamed, a rule might not match the path any more.
    /// `Stay` turns the parent folders into mounts too, at the price that rename() fails across them.
    enum class Folders { Stay, MayMove };

    /// `overlay` is null for the real files.
    explicit MountPlan(const OverlayPtr &overlay)
        : m_overlay(overlay)
        , m_files(overlay ? overlay->files() : FileTree())
    {
    }

    const MountNamespace *overlay() const { return m_overlay.get(); }

    const FileTree &files() const { return m_files; }

    /// Makes a path visible, whatever the access of the folders above it. Does nothing if the mount's source
    /// is missing.
    void grant(const Mount &mount);

    /// Makes the host's `path` readable under that name, even if the name leads through symlinks.
    void show(const QString &path);

    /// Restricts access to `path`, after resolving symlinks. Does nothing if the path is missing.
    void restrict(Mount::Access access, const QString &path, Folders folders = Folders::Stay);

    /// Returns the mounts in the order that Sandbox::wrap() needs, without restrictions that change nothing.
    QList<Mount> mounts() const;

private:
    struct Request {
        Mount mount;
        bool isGrant = false;
        Folders folders = Folders::MayMove;
    };

    OverlayPtr m_overlay;
    FileTree m_files;
    QMap<QString, Request> m_requests;
};

} // namespace systole
