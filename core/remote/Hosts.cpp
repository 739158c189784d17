#include "core/remote/Hosts.h"

#include "core/remote/RemoteBackend.h"

namespace systole {

Hosts::Hosts(Backend &local, const WindowSettings &settings, Clock &clock)
    : m_local(local)
    , m_settings(settings)
    , m_clock(clock)
{
}

Hosts::~Hosts() = default;

Backend &Hosts::backendOf(const QString &host)
{
    return host.isEmpty() ? m_local : remote(host);
}

LinkStatus Hosts::linkOf(const QString &host) const
{
    if (host.isEmpty())
        return {LinkStatus::State::Connected};
    return m_remotes.contains(host) ? m_remotes.at(host)->link().status() : LinkStatus();
}

QStringList Hosts::reachable() const
{
    QStringList names{QString()};
    for (const auto &[host, backend] : m_remotes) {
        if (backend->link().status().isConnected())
            names.append(host);
    }
    return names;
}

QStringList Hosts::withUndeliveredRequests() const
{
    QStringList names;
    for (const auto &[host, backend] : m_remotes) {
        if (backend->link().hasUndeliveredRequests())
            names.append(host);
    }
    return names;
}

void Hosts::connectTo(const QString &host)
{
    remote(host).link().connectNow();
}

bool Hosts::disconnectFrom(const QString &host)
{
    if (remote(host).hasSessions())
        return false;
    remote(host).link().hangUp();
    return true;
}

QFuture<std::optional<Provider>> Hosts::findLendable(const Provider &remote)
{
    using Found = std::optional<Provider>;
    // The other machine names only the provider. Which key that stands for is up to this machine's settings.
    return chainFuture(m_local.readSettings({}), this, [this, remote](const Result<Settings> &settings) {
        const Found own = findProvider(settings.value_or(Settings()).providers, remote.name);
        if (!own || own->origin() != remote.origin())
            return readyFuture(Found());
        return mapFuture(m_local.findKey(*own), this, [this, own](KeySource) {
            return m_local.keyToLend(*own).text.isEmpty() ? Found() : own;
        });
    });
}

QFuture<Result<void>> Hosts::lendKey(const QString &sessionId, const Provider &provider)
{
    return backendOf(hostOf(sessionId)).lendKey(sessionId, provider, m_local.keyToLend(provider));
}

RemoteBackend &Hosts::remote(const QString &host)
{
    std::unique_ptr<RemoteBackend> &backend = m_remotes[host];
    if (backend)
        return *backend;
    backend = std::make_unique<RemoteBackend>(
        host, m_local, [this, host] { return m_settings.remotes.value(host); }, m_clock);
    connect(&backend->link(), &RemoteLink::statusChanged, this, [this, host] { emit linkChanged(host); });
    connect(&backend->link(), &RemoteLink::asked, this,
            [this, host](SshQuestion *question) { emit asked(host, question); });
    connect(backend.get(), &RemoteBackend::sessionLost, this, &Hosts::sessionLost);
    connect(backend.get(), &RemoteBackend::sessionTakenOver, this, &Hosts::sessionTakenOver);
    return *backend;
}

} // namespace systole
