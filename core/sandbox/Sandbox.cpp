#include "core/sandbox/Sandbox.h"

#include "core/platform/RunProcess.h"

#include <QFileInfo>

#include <fcntl.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int startupLimitMs = 10'000;

QStringList mountArguments(const QList<Mount> &mounts, const FileTree &files)
{
    const bool showsRoot = mounts.value(0).path == u'/';
    QStringList arguments = showsRoot ? QStringList{u"--ro-bind"_s, u"/"_s, u"/"_s} : QStringList();
    arguments += {u"--dev"_s, u"/dev"_s, u"--proc"_s, u"/proc"_s};
    QStringList afterwards{u"--remount-ro"_s, u"/"_s};
    for (const Mount &mount : mounts.sliced(showsRoot ? 1 : 0)) {
        const QString source = mount.source.isEmpty() ? mount.path : mount.source;
        if (mount.isLink) {
            arguments += {u"--symlink"_s, source, mount.path};
        } else if (mount.access != Mount::Access::Hidden) {
            arguments +=
                {mount.access == Mount::Access::Writable ? u"--bind"_s : u"--ro-bind"_s, source, mount.path};
        } else if (QFileInfo(files.nameOf(mount.path)).isDir()) {
            // The tmpfs stays writable until the mount points inside it have been created.
            arguments += {u"--tmpfs"_s, mount.path};
            afterwards += {u"--remount-ro"_s, mount.path};
        } else {
            // Devices cannot be opened on such a mount, so reading fails with "Permission denied" instead of
            // showing an empty file.
            arguments += {u"--ro-bind"_s, u"/dev/null"_s, mount.path};
        }
    }
    return arguments + afterwards;
}

std::unexpected<Error> refusal(const QByteArray &complaint)
{
    QFile restriction(u"/proc/sys/kernel/apparmor_restrict_unprivileged_userns"_s);
    const QString remedy = restriction.open(QIODevice::ReadOnly) && restriction.readAll().startsWith('1')
        ? Sandbox::tr(
              "Add the AppArmor profile from docs/sandbox.md, which lets bubblewrap use user namespaces.")
        : Sandbox::tr("Allow user namespaces in the kernel or the container; bubblewrap needs them.");
    return fail(ErrorKind::Unavailable, u"%1 (%2)"_s.arg(remedy, QString::fromUtf8(complaint).simplified()));
}

} // namespace

Result<Sandbox> Sandbox::open(const QString &bubblewrap, const QString &privateTmp)
{
    if (!QFileInfo::exists(bubblewrap))
        return fail(ErrorKind::Unavailable, tr("Install the package “bubblewrap”."));
    Sandbox sandbox;
    sandbox.m_bubblewrap = bubblewrap;
    if (const auto made = sandbox.makeNamespaces(); !made)
        return fail(made);

    // The broker needs Linux 5.19, and permission to inspect the commands' processes.
    sandbox.m_broker = std::make_unique<ConnectBroker>(privateTmp);
    if (sandbox.tryOut(SystemCallFilter::UnixSockets::Brokered))
        return sandbox;
    sandbox.m_broker.reset();
    if (const auto tried = sandbox.tryOut(SystemCallFilter::UnixSockets::None); !tried)
        return fail(tried);
    return sandbox;
}

ProcessSpec Sandbox::wrap(const ProcessSpec &spec, const QList<Mount> &mounts,
                          const NetworkPtr &network) const
{
    // --new-session is left out: each job already leads a session without a terminal, and the job's processes
    // are found by that session.
    const QStringList isolation{u"--unshare-user"_s, u"--unshare-pid"_s, u"--unshare-ipc"_s, u"--cap-drop"_s,
                                u"ALL"_s};
    const QStringList command{u"--chdir"_s, spec.workingFolder, u"--"_s, spec.program};

    // A child that has entered an overlay is already in the user namespace.
    const auto enter = [isInside = bool(spec.overlay), network, filter = m_filter, broker = m_broker.get()] {
        const bool joined = (isInside || ::setns(network->userNamespace().get(), CLONE_NEWUSER) == 0)
            && ::setns(network->descriptor().get(), CLONE_NEWNET) == 0;
        const int calls = joined ? filter.load() : -1;
        if (calls < 0 || (broker && !broker->take(calls)))
            exitChildWithError("the sandbox could not be entered\n");
    };
    const QStringList arguments = isolation + mountArguments(mounts, spec.files()) + command + spec.arguments;
    return {m_bubblewrap, arguments, spec.workingFolder, spec.environment, enter, spec.overlay, true};
}

Result<OverlayPtr> Sandbox::mountOverlay(const Overlay::Layers &layers) const
{
    return Overlay::mount(layers, m_network->userNamespace());
}

/// Has bubblewrap create the namespaces, because bubblewrap brings up the loopback interface and is the
/// program that AppArmor profiles allow to create them.
Result<void> Sandbox::makeNamespaces()
{
    QProcess holder;
    holder.start(m_bubblewrap,
                 {u"--unshare-user"_s, u"--unshare-net"_s, u"--ro-bind"_s, u"/"_s, u"/"_s, u"/bin/sh"_s,
                  u"-c"_s, u"echo $$; read -r line"_s});
    if (holder.waitForReadyRead(startupLimitMs)) {
        const QByteArray path = "/proc/" + holder.readLine().trimmed() + "/ns/net";
        FileDescriptor network(::open(path.constData(), O_RDONLY | O_CLOEXEC));
        if (FileDescriptor user(::ioctl(network.get(), NS_GET_USERNS)); user)
            m_network = std::make_shared<NetworkNamespace>(std::move(user), std::move(network));
    }
    holder.closeWriteChannel();
    holder.waitForFinished(startupLimitMs);
    if (!m_network)
        return refusal(holder.readAllStandardError());
    return {};
}

Result<void> Sandbox::tryOut(SystemCallFilter::UnixSockets sockets)
{
    const auto filter = SystemCallFilter::make(sockets);
    if (!filter)
        return fail(filter);
    m_filter = *filter;
    // Connecting a datagram socket sends no data and needs no listener.
    const auto trial = runAndWait(
        wrap({u"/bin/bash"_s, {u"-c"_s, u": > /dev/udp/127.0.0.1/9"_s}, u"/"_s, childEnvironment()},
             {{Mount::Access::ReadOnly, u"/"_s}}, m_network));
    if (!trial)
        return fail(trial);
    if (trial->exitCode != 0)
        return refusal(trial->standardError);
    return {};
}

} // namespace systole
