#pragma once

#include "core/platform/ProcessSpec.h"
#include "core/sandbox/ConnectBroker.h"
#include "core/sandbox/Overlay.h"
#include "core/sandbox/SystemCallFilter.h"

#include <QCoreApplication>

namespace systole {

/// Describes how a path appears inside the sandbox. Paths that no Mount covers are read-only.
struct Mount {
    enum class Access { Writable, ReadOnly, Hidden };

    Access access = Access::ReadOnly;
    QString path;
    QString source; ///< The file or folder to show at `path`. Empty to show the host's own `path`.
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
    /// `mounts` must list each folder before its contents. With `hostNetwork`, the program uses the host's
    /// network instead of the shared namespace.
    ProcessSpec wrap(const ProcessSpec &spec, const QList<Mount> &mounts, bool hostNetwork) const;

    /// Mounts an overlay in which wrap() can run a program.
    Result<OverlayPtr> mountOverlay(const Overlay::Layers &layers) const;

private:
    Result<void> makeNamespaces();
    Result<void> tryOut(SystemCallFilter::UnixSockets sockets);

    QString m_bubblewrap;
    SystemCallFilter m_filter;
    std::unique_ptr<ConnectBroker> m_broker; ///< Null if commands get no Unix sockets.
    // These descriptors keep the namespaces alive while no process is in them.
    FileDescriptor m_userNamespace;
    FileDescriptor m_networkNamespace;
};

} // namespace systole
