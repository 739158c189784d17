#pragma once

#include "core/platform/MountNamespace.h"

#include <QCoreApplication>

namespace systole {

class SandboxServer;

using OverlayPtr = std::shared_ptr<const MountNamespace>;

/// Mounts an overlay file system over a project's path, in a separate mount namespace, so that writes to the
/// project go to the upper layer.
class Overlay
{
    Q_DECLARE_TR_FUNCTIONS(Overlay)

public:
    struct Layers {
        QString root; ///< The project's folder, which is both the lower layer and the mount point.
        QString folder; ///< The folder that holds the upper layer.
        bool isTrial = false; ///< If true, the overlay is never synced to disk, not even on unmount.
        OverlayPtr parent; ///< If set, the new overlay shows this one's files instead of the project's.

        QString upper() const { return folder + QStringLiteral("/files"); }
    };

    /// Blocks. The mount lasts as long as the result or any process in the namespace. On failure, the error
    /// tells the user what to do.
    static Result<OverlayPtr> mount(const Layers &layers, const SandboxServer &server);
};

} // namespace systole
