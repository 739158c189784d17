#include "core/network/NetworkGateway.h"

#include "core/base/Async.h"
#include "core/network/ProxyConnection.h"
#include "core/network/Tunnel.h"

#include <QtConcurrentRun>

#include <fcntl.h>
#include <netinet/in.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxRefusals = 10;

/// Qt closes the descriptors that it is given.
int copyForQt(const FileDescriptor &socket)
{
    return ::fcntl(socket.get(), F_DUPFD_CLOEXEC, 0);
}

} // namespace

Result<std::shared_ptr<const CommandNetwork>>
CommandNetwork::open(const NetworkPtr &shared, const HostRules &rules, quint16 forwardedPort)
{
    const auto network = rules.entries.isEmpty() ? shared : shared->createSibling();
    if (!network)
        return fail(network);
    auto opened = std::make_shared<CommandNetwork>(
        CommandNetwork{*network, rules, FileDescriptor(), {}, forwardedPort});
    for (const QString &entry : rules.entries) {
        if (const quint16 port = localPortIn(entry); port > 0) {
            auto socket = opened->network->listen(port);
            if (!socket)
                return fail(socket);
            opened->localPorts[port] = std::move(*socket);
        }
    }
    if (!rules.entries.isEmpty()) {
        auto socket = opened->network->listen(0);
        if (!socket)
            return fail(socket);
        opened->proxy = std::move(*socket);
    }
    return opened;
}

QProcessEnvironment CommandNetwork::variables() const
{
    sockaddr_in address = {};
    socklen_t size = sizeof(address);
    QProcessEnvironment environment;
    if (!proxy || ::getsockname(proxy.get(), reinterpret_cast<sockaddr *>(&address), &size) != 0)
        return environment;
    const QString port = QString::number(ntohs(address.sin_port));
    for (const QString &name : u"http_proxy https_proxy HTTP_PROXY HTTPS_PROXY all_proxy ALL_PROXY "
                               u"npm_config_proxy npm_config_https_proxy "
                               "YARN_HTTP_PROXY YARN_HTTPS_PROXY CARGO_HTTP_PROXY PIP_PROXY"_s.split(u' '))
        environment.insert(name, u"http://127.0.0.1:"_s + port);
    for (const QString &name : {u"no_proxy"_s, u"NO_PROXY"_s})
        environment.insert(name, u"localhost,127.0.0.1,::1"_s);
    environment.insert(u"NODE_USE_ENV_PROXY"_s, u"1"_s);
    // Java ignores the usual variables, and Maven ignores Java's properties unless it is told otherwise.
    environment.insert(u"JAVA_TOOL_OPTIONS"_s,
                       qEnvironmentVariable("JAVA_TOOL_OPTIONS")
                           + u" -Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort=%1 -Dhttps.proxyHost=127.0.0.1 "
                             u"-Dhttps.proxyPort=%1 "
                             "-Daether.connector.http.useSystemProperties=true"_s.arg(port));
    return environment;
}

Result<std::unique_ptr<NetworkGateway>>
NetworkGateway::open(const std::shared_ptr<const CommandNetwork> &network)
{
    auto gateway = std::make_unique<NetworkGateway>();
    NetworkGateway *self = gateway.get();
    self->m_network = network;
    const auto serveProxy = [self](QTcpSocket *client) {
        connect(new ProxyConnection(client, self->m_network->rules, self), &ProxyConnection::refused, self,
                [self](const QString &host, bool isPrivate) {
                    if (self->m_refused.size() < maxRefusals)
                        self->m_refused.insert(host, isPrivate);
                });
    };
    if (network->proxy)
        self->serve(serveProxy)->setSocketDescriptor(copyForQt(network->proxy));
    for (const auto &[port, socket] : network->localPorts)
        self->serve([self, target = port](QTcpSocket *client) { self->connectToHostPort(client, target); })
            ->setSocketDescriptor(copyForQt(socket));

    if (network->forwardedPort > 0) {
        QTcpServer *server = self->serve(std::bind_front(&NetworkGateway::connectToCommand, self));
        if (!server->listen(QHostAddress::LocalHost, network->forwardedPort))
            return fail(
                ErrorKind::Unavailable,
                u"Not run: port %1 cannot be forwarded (%2). Pick another."_s.arg(network->forwardedPort)
                    .arg(server->errorString()));
    }
    return gateway;
}

QStringList NetworkGateway::refusals() const
{
    QStringList notes;
    for (const auto &[host, isPrivate] : m_refused.asKeyValueRange())
        notes.append(
            isPrivate
                ? u"%1 leads to a private address, which takes the user's rule Network(domain:%1)."_s.arg(
                      host)
                : u"The sandbox refused %1. If the command needs it, add it to allowed_domains."_s.arg(host));
    return notes;
}

QTcpServer *NetworkGateway::serve(const std::function<void(QTcpSocket *)> &handle)
{
    auto *server = new QTcpServer(this);
    server->setProxy(QNetworkProxy::NoProxy);
    connect(server, &QTcpServer::pendingConnectionAvailable, this, [server, handle] {
        while (QTcpSocket *client = server->nextPendingConnection())
            handle(client);
    });
    return server;
}

void NetworkGateway::connectToHostPort(QTcpSocket *client, quint16 port)
{
    auto *server = new QTcpSocket(client);
    server->setProxy(QNetworkProxy::NoProxy);
    const auto onFailure = connect(server, &QTcpSocket::errorOccurred, client, &QObject::deleteLater);
    connect(server, &QTcpSocket::connected, this, [this, client, server, onFailure] {
        disconnect(onFailure);
        new Tunnel(client, server, this);
    });
    server->connectToHost(u"localhost"_s, port);
}

void NetworkGateway::connectToCommand(QTcpSocket *client)
{
    const auto connectInside = [network = m_network] {
        return std::make_shared<FileDescriptor>(
            network->network->connectTo(network->forwardedPort).value_or(FileDescriptor()));
    };
    whenFinished(QtConcurrent::run(connectInside), client,
                 [this, client](const std::shared_ptr<FileDescriptor> &socket) {
                     auto *server = new QTcpSocket(client);
                     if (*socket && server->setSocketDescriptor(copyForQt(*socket)))
                         new Tunnel(client, server, this);
                     else
                         client->deleteLater();
                 });
}

} // namespace systole
