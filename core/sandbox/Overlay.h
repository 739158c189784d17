#pragma once

#include "core/platform/FileTree.h"
#include "core/platform/MountNamespace.h"

#include <QCoreApplication>

namespace systole {

/// Mounts an overlay file system over a project's path, in a separate mount namespace, so that writes to the
/// project go to the upper layer. The mount lasts as long as this object or any process in the namespace.
class Overlay final : public MountNamespace
{
    Q_DECLARE_TR_FUNCTIONS(Overlay)

public:
    struct Layers {
        QString root; ///< The project's folder, which is both the lower layer and the mount point.
        QString folder; ///< The folder that holds the upper layer.
        bool isTrial = false; ///< If true, the overlay is never synced to disk, not even on unmount.

        QString upper() const { return folder + QStringLiteral("/files"); }
    };

    /// Mounts the overlay in the sandbox's `userNamespace`. Blocks. On failure, the error tells the user what
    /// to do.
    static Result<std::shared_ptr<const Overlay>> mount(const Layers &layers,
                                                        const FileDescriptor &userNamespace);

    const FileTree &files() const override { return m_files; }
    void refresh() const override;
    bool enter(const char *folder) const override;

private:
    QByteArray m_root;
    dev_t m_device = 0;
    FileTree m_files;
    FileDescriptor m_userNamespace;
    FileDescriptor m_mountNamespace;
    FileDescriptor m_configuration;
};

using OverlayPtr = std::shared_ptr<const Overlay>;

} // namespace systole
