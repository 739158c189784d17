#include "core/sandbox/Sandbox.h"

#include "core/platform/Spawn.h"
#include "core/sandbox/SandboxedProcess.h"

#include <QFile>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

std::string localBytesOf(const QString &text)
{
    return QFile::encodeName(text).toStdString();
}

server::MountStep stepFor(const Mount &mount)
{
    using enum server::MountStep::Kind;
    const auto kind = mount.isLink                ? Link
        : mount.access == Mount::Access::Writable ? Writable
        : mount.access == Mount::Access::ReadOnly ? ReadOnly
                                                  : Hidden;
    return {kind, localBytesOf(mount.path), localBytesOf(mount.source.isEmpty() ? mount.path : mount.source)};
}

server::RunRequest requestFor(const ProcessSpec &spec, const QList<Mount> &mounts)
{
    server::RunRequest request{localBytesOf(spec.workingFolder)};
    if (spec.overlay) {
        request.overlayRoot = spec.overlay->root().toStdString();
        request.overlayDevice = std::to_string(spec.overlay->device());
    }
    QProcessEnvironment environment = spec.environment;
    environment.insert(u"PWD"_s, spec.workingFolder);
    std::ranges::transform(QStringList{spec.program} + spec.arguments, std::back_inserter(request.arguments),
                           localBytesOf);
    std::ranges::transform(environment.toStringList(), std::back_inserter(request.environment), localBytesOf);
    std::ranges::transform(mounts, std::back_inserter(request.mounts), stepFor);
    return request;
}

std::unexpected<Error> refusal(const QString &complaint)
{
    QFile restriction(u"/proc/sys/kernel/apparmor_restrict_unprivileged_userns"_s);
    const QString remedy = restriction.open(QIODevice::ReadOnly) && restriction.readAll().startsWith('1')
        ? Sandbox::tr(
              "AppArmor restricts user namespaces. To allow them for Systole's sandbox alone, run %1 with "
              "sudo, and open the session again.")
              .arg(ownHelper(u"systole-apparmor"_s))
        : Sandbox::tr("Allow user namespaces in the kernel or the container; the sandbox needs them.");
    return fail(ErrorKind::Unavailable, u"%1 (%2)"_s.arg(remedy, complaint));
}

} // namespace

Result<Sandbox> Sandbox::open(const QString &privateTmp, UnixSockets sockets)
{
    const auto filter = SystemCallFilter::make(sockets);
    if (!filter)
        return fail(filter);
    const auto server = SandboxServer::start(*filter, privateTmp);
    // The broker needs Linux 5.19, and permission to inspect the commands' processes.
    if (!server)
        return sockets == UnixSockets::Brokered ? open(privateTmp, UnixSockets::None)
                                                : refusal(server.error().message);
    Sandbox sandbox;
    sandbox.m_server = *server;
    return sandbox;
}

ProcessSpec Sandbox::wrap(ProcessSpec spec, const QList<Mount> &mounts, const NetworkPtr &network) const
{
    spec.startInSandbox = [weak = std::weak_ptr(m_server), mounts,
                           network](const ProcessSpec &wrapped,
                                    const StandardStreams &streams) -> Result<std::unique_ptr<ChildProcess>> {
        const auto server = weak.lock();
        if (!server)
            return fail(ErrorKind::Unavailable, u"The sandbox has been closed."_s);
        QList descriptors{streams.input, streams.output, streams.error, network->descriptor().get()};
        if (wrapped.overlay) {
            wrapped.overlay->refresh();
            descriptors.append(wrapped.overlay->descriptor().get());
        }
        auto answers =
            server->request(server::RequestKind::Run, requestFor(wrapped, mounts).encode(), descriptors);
        if (!answers)
            return fail(answers);
        return std::make_unique<SandboxedProcess>(std::move(*answers));
    };
    return spec;
}

Result<OverlayPtr> Sandbox::mountOverlay(const Overlay::Layers &layers) const
{
    return Overlay::mount(layers, *m_server);
}

} // namespace systole
