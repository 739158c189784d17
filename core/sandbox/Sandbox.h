#pragma once

#include "core/platform/ProcessSpec.h"
#include "core/sandbox/ConnectBroker.h"
#include "core/sandbox/Overlay.h"
#include "core/sandbox/SystemCallFilter.h"

#include <QCoreApplication>

namespace systole {

/// How a path looks from inside. All else is read-only.
struct Mount {
    enum class Access { Writable, ReadOnly, Hidden };

    Access access = Access::ReadOnly;
    QString path;
    QString source; ///< What is shown at `path`, if not the host's file of that name.
};

/// Runs programs under bubblewrap. They share a network namespace, which has loopback and nothing else.
class Sandbox
{
    Q_DECLARE_TR_FUNCTIONS(Sandbox)

public:
    /// Tries the sandbox out, which blocks. The error says what the user can do.
    static Result<Sandbox> open(const QString &bubblewrap, const QString &privateTmp);

    /// `mounts` has each folder before what is in it. The result is valid while this lives.
    ProcessSpec wrap(const ProcessSpec &spec, const QList<Mount> &mounts, bool hostNetwork) const;

    /// One that wrap() can put a program in.
    Result<OverlayPtr> mountOverlay(const Overlay::Layers &layers) const;

private:
    Result<void> makeNamespaces();
    Result<void> tryOut(SystemCallFilter::UnixSockets sockets);

    QString m_bubblewrap;
    SystemCallFilter m_filter;
    std::unique_ptr<ConnectBroker> m_broker; ///< Null where there are no Unix sockets.
    // These keep the namespaces alive without a process in them.
    FileDescriptor m_userNamespace;
    FileDescriptor m_networkNamespace;
};

} // namespace systole
