#include "core/process/Sandbox.h"

#include "core/process/RunProcess.h"
#include "core/process/SystemCallFilter.h"

#include <QFileInfo>

#include <fcntl.h>
#include <linux/nsfs.h>
#include <sched.h>
#include <sys/ioctl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int startupLimitMs = 10'000;

QStringList mountArguments(const QList<Mount> &mounts)
{
    QStringList arguments{u"--ro-bind"_s, u"/"_s, u"/"_s, u"--dev"_s, u"/dev"_s, u"--proc"_s, u"/proc"_s};
    QStringList afterwards;
    for (const Mount &mount : mounts) {
        const QString source = mount.source.isEmpty() ? mount.path : mount.source;
        if (mount.access != Mount::Access::Hidden) {
            arguments +=
                {mount.access == Mount::Access::Writable ? u"--bind"_s : u"--ro-bind"_s, source, mount.path};
        } else if (QFileInfo(mount.path).isDir()) {
            // It stays writable until the mounts inside it have their mount points.
            arguments += {u"--tmpfs"_s, mount.path};
            afterwards += {u"--remount-ro"_s, mount.path};
        } else {
            // Devices cannot be opened on such a mount, so this reads as "Permission denied", not as empty.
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

Result<Sandbox> Sandbox::open(const QString &bubblewrap)
{
    if (!QFileInfo::exists(bubblewrap))
        return fail(ErrorKind::Unavailable, tr("Install the package “bubblewrap”."));
    auto filter = makeSystemCallFilter();
    if (!filter)
        return fail(filter);

    Sandbox sandbox;
    sandbox.m_bubblewrap = bubblewrap;
    sandbox.m_filter = std::move(*filter);
    if (const auto made = sandbox.makeNamespaces(); !made)
        return fail(made);
    if (const auto tried = sandbox.tryOut(); !tried)
        return fail(tried);
    return sandbox;
}

ProcessSpec Sandbox::wrap(const ProcessSpec &spec, const QList<Mount> &mounts, bool hostNetwork) const
{
    // No --new-session: each job leads a session without a terminal already, and is found by it.
    const QStringList isolation{u"--unshare-user"_s,
                                u"--unshare-pid"_s,
                                u"--unshare-ipc"_s,
                                u"--cap-drop"_s,
                                u"ALL"_s,
                                u"--seccomp"_s,
                                QString::number(m_filter.get())};
    const QStringList command{u"--chdir"_s, spec.workingFolder, u"--"_s, spec.program};

    const auto enter = [hostNetwork, user = m_userNamespace.get(), network = m_networkNamespace.get(),
                        filter = m_filter.get(),
                        filterPath = QByteArray("/proc/self/fd/" + QByteArray::number(m_filter.get()))] {
        // Opened again, so that each bubblewrap reads it from the start.
        const bool entered = ::dup2(::open(filterPath.constData(), O_RDONLY | O_CLOEXEC), filter) >= 0
            && (hostNetwork || (::setns(user, CLONE_NEWUSER) == 0 && ::setns(network, CLONE_NEWNET) == 0));
        if (!entered) {
            constexpr std::string_view complaint = "the sandbox could not be entered\n";
            std::ignore = ::write(STDERR_FILENO, complaint.data(), complaint.size());
            ::_exit(125);
        }
    };
    return {m_bubblewrap, isolation + mountArguments(mounts) + command + spec.arguments, spec.workingFolder,
            spec.environment, enter};
}

/// bubblewrap makes them, since it brings loopback up, and is what AppArmor profiles allow to.
Result<void> Sandbox::makeNamespaces()
{
    QProcess holder;
    holder.start(m_bubblewrap,
                 {u"--unshare-user"_s, u"--unshare-net"_s, u"--ro-bind"_s, u"/"_s, u"/"_s, u"/bin/sh"_s,
                  u"-c"_s, u"echo $$; read -r line"_s});
    if (holder.waitForReadyRead(startupLimitMs)) {
        const QByteArray path = "/proc/" + holder.readLine().trimmed() + "/ns/net";
        m_networkNamespace = FileDescriptor(::open(path.constData(), O_RDONLY | O_CLOEXEC));
        m_userNamespace = FileDescriptor(::ioctl(m_networkNamespace.get(), NS_GET_USERNS));
    }
    holder.closeWriteChannel();
    holder.waitForFinished(startupLimitMs);
    if (!m_userNamespace)
        return refusal(holder.readAllStandardError());
    return {};
}

Result<void> Sandbox::tryOut() const
{
    const auto trial = runAndWait(wrap({u"/bin/true"_s, {}, u"/"_s, childEnvironment()}, {}, false));
    if (!trial)
        return fail(trial);
    if (trial->exitCode != 0)
        return refusal(trial->standardError);
    return {};
}

} // namespace systole
