#pragma once

#include "core/platform/ProcessSpec.h"
#include "core/sandbox/ConnectBroker.h"
#include "core/sandbox/NetworkNamespace.h"
#include "core/sandbox/Overlay.h"
#include "core/sandbox/SystemCallFilter.h"

#include <QCoreApplication>

namespace systole {

/// Describes how a path appears inside the sandbox. Paths that no Mount covers do not exist there.
struct Mount {
    enum class Access { Writable, ReadOnly, Hidden };

    Access access = Access::ReadOnly;
    QString path;
    QString source; ///< The file or folder to show at `path`. Empty to show the host's own `path`.
    bool isLink = false; ///< If true, `path` is only a symlink to `source`.
};

/// Runs programs under bubblewrap. The programs share a network namespace that has only a loopback interface.
class Sandbox
{
    Q_DECLARE_TR_FUNCTIONS(Sandbox)

public:
    /// Sets up the sandbox and tests it. Blocks. On failure, the error tells the user what to do.
    /// `bubblewrap` is the path of the program. `privateTmp` is the host folder that commands see as /tmp.
    static Result<Sandbox> open(const QString &bubblewrap, const QString &privateTmp);

    /// Returns a ProcessSpec that runs `spec` in the sandbox, and is valid as long as this object lives.
    /// `mounts` must list each folder before its contents. `network` is sharedNetwork() or a sibling of it.
    ProcessSpec wrap(const ProcessSpec &spec, const QList<Mount> &mounts, const NetworkPtr &network) const;

    const NetworkPtr &sharedNetwork() const { return m_network; }

    /// Mounts an overlay in which wrap() can run a program.
    Result<OverlayPtr> mountOverlay(const Overlay::Layers &layers) const;

private:
    Result<void> makeNamespaces();
    Result<void> tryOut(SystemCallFilter::UnixSockets sockets);

    QString m_bubblewrap;
    SystemCallFilter m_filter;
    std::unique_ptr<ConnectBroker> m_broker; ///< Null if commands get no Unix sockets.
    NetworkPtr m_network; ///< It keeps the namespaces alive while no process is in them.
};

} // namespace systole
