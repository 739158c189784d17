#pragma once

#include "core/permissions/HostRules.h"
#include "core/sandbox/NetworkNamespace.h"

#include <QProcessEnvironment>
#include <QTcpServer>

#include <map>

namespace systole {

/// The network that one sandboxed command gets, and the sockets through which Systole serves it.
struct CommandNetwork {
    NetworkPtr network;
    HostRules rules;
    FileDescriptor proxy; ///< Listens in `network`. Invalid if the command has been granted no host.
    std::map<quint16, FileDescriptor>
        localPorts; ///< Each listens in `network` for that port of this machine.
    quint16 forwardedPort = 0;

    /// Sets the network up, and blocks. A command that is granted hosts gets a network of its own, so that no
    /// other command can use its proxy. Any other stays in `shared`.
    static Result<std::shared_ptr<const CommandNetwork>> open(const NetworkPtr &shared,
                                                              const HostRules &rules, quint16 forwardedPort);

    /// Returns the variables that point programs to the proxy.
    QProcessEnvironment variables() const;
};

/// Connects a CommandNetwork to the outside for as long as this object lives: an HTTP proxy for the granted
/// hosts, the granted ports of this machine, and the port that is forwarded to the command's server.
class NetworkGateway : public QObject
{
    Q_OBJECT

public:
    /// Fails if the port to forward is in use.
    static Result<std::unique_ptr<NetworkGateway>> open(const std::shared_ptr<const CommandNetwork> &network);

    /// Returns notes for the model about the hosts that the proxy has refused.
    QStringList refusals() const;

private:
    QTcpServer *serve(const std::function<void(QTcpSocket *)> &handle);
    void connectToHostPort(QTcpSocket *client, quint16 port);
    void connectToCommand(QTcpSocket *client);

    std::shared_ptr<const CommandNetwork> m_network;
    QMap<QString, bool> m_refused; ///< Maps each host to true if it was refused for its private address.
};

} // namespace systole
