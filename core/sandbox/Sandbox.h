#pragma once

#include "core/platform/ProcessSpec.h"
#include "core/sandbox/Overlay.h"
#include "core/sandbox/SandboxServer.h"

#include <QCoreApplication>

namespace systole {

/// Describes how a path appears inside the sandbox. Paths that no Mount covers do not exist there.
struct Mount {
    enum class Access { Writable, ReadOnly, Hidden };

    Access access = Access::ReadOnly;
    QString path; ///< It must not lead through a symlink, and nor must the `source` of a real mount.
    QString source; ///< The file or folder to show at `path`. Empty to show the host's own `path`.
    bool isLink = false; ///< If true, `path` is only a symlink to `source`.
};

/// Runs programs in namespaces of their own. The programs share a network that has only a loopback interface.
/// They are all killed when the Sandbox is destroyed, or Systole dies.
class Sandbox
{
    Q_DECLARE_TR_FUNCTIONS(Sandbox)

public:
    using UnixSockets = SystemCallFilter::UnixSockets;

    /// Sets up the sandbox and tests it. Blocks. On failure, the error tells the user what to do.
    /// `privateTmp` is the host folder that commands see as /tmp.
    /// Commands get no Unix sockets if the system cannot broker them.
    static Result<Sandbox> open(const QString &privateTmp, UnixSockets sockets = UnixSockets::Brokered);

    /// Returns a ProcessSpec that runs `spec` in the sandbox. `mounts` must list each folder before its
    /// contents. `network` is sharedNetwork() or a sibling of it.
    ProcessSpec wrap(ProcessSpec spec, const QList<Mount> &mounts, const NetworkPtr &network) const;

    const NetworkPtr &sharedNetwork() const { return m_server->network(); }

    /// Mounts an overlay in which wrap() can run a program.
    Result<OverlayPtr> mountOverlay(const Overlay::Layers &layers) const;

private:
    std::shared_ptr<const SandboxServer> m_server;
};

} // namespace systole
