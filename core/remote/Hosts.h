#pragma once

#include "core/remote/LinkStatus.h"
#include "core/remote/SshQuestion.h"
#include "core/session/Backend.h"

#include <map>

namespace systole {

class RemoteBackend;

/// The machines on which a window has sessions: this one, whose name is empty, and those that it reaches
/// through ssh.
class Hosts : public QObject
{
    Q_OBJECT

public:
    /// All arguments must outlive this object, which must outlive its sessions.
    Hosts(Backend &local, const WindowSettings &settings, Clock &clock);
    ~Hosts() override;

    Backend &local() const { return m_local; }
    /// Returns the machine's backend. Opening a session with it connects to the machine.
    Backend &backendOf(const QString &host);

    LinkStatus linkOf(const QString &host) const;
    /// Returns this machine's name, and those of the connected ones.
    QStringList reachable() const;
    /// Returns the machines for which requests wait, because their links are down.
    QStringList withUndeliveredRequests() const;
    void connectTo(const QString &host);
    /// Ends the link to a machine. Returns false if a session there is still open.
    bool disconnectFrom(const QString &host);

    /// Returns the provider of this machine whose key can be lent to a session that uses `remote`. It has the
    /// same name and origin, and a key.
    QFuture<std::optional<Provider>> findLendable(const Provider &remote);
    /// `provider` comes from findLendable().
    QFuture<Result<void>> lendKey(const QString &sessionId, const Provider &provider);

signals:
    void linkChanged(const QString &host);
    void asked(const QString &host, systole::SshQuestion *question);
    /// Emitted when an engine no longer has an open session, as after a restart. Open the session again.
    void sessionLost(const QString &id);
    void sessionTakenOver(const QString &id);

private:
    RemoteBackend &remote(const QString &host);

    Backend &m_local;
    const WindowSettings &m_settings;
    Clock &m_clock;
    std::map<QString, std::unique_ptr<RemoteBackend>> m_remotes;
};

} // namespace systole
