#include "core/network/ProxyConnection.h"

#include "core/base/Proxy.h"
#include "core/network/Tunnel.h"

#include <QHostInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxLineBytes = 64 << 10;
constexpr qsizetype maxHeadLines = 200;

} // namespace

ProxyConnection::ProxyConnection(QTcpSocket *client, const HostRules &rules, QObject *parent)
    : QObject(parent)
    , m_client(client)
    , m_rules(rules)
{
    client->setParent(this);
    client->setReadBufferSize(maxLineBytes);
    connect(client, &QTcpSocket::readyRead, this, &ProxyConnection::readRequest);
    connect(client, &QTcpSocket::disconnected, this, &QObject::deleteLater);
}

void ProxyConnection::readRequest()
{
    bool isComplete = false;
    while (!isComplete && m_head.size() < maxHeadLines && m_client->canReadLine())
        isComplete = m_head.emplace_back(m_client->readLine().trimmed()).isEmpty();
    if (!isComplete && m_head.size() < maxHeadLines && m_client->bytesAvailable() < maxLineBytes)
        return;
    disconnect(m_client, &QTcpSocket::readyRead, this, nullptr);

    const QByteArrayList words = m_head.value(0).split(' ');
    m_isConnect = words.first() == "CONNECT";
    m_url = QUrl::fromEncoded((m_isConnect ? "https://" : "") + words.value(1), QUrl::StrictMode);
    m_url.setPort(m_url.port(m_isConnect ? 443 : 80));
    if (!isComplete || words.size() != 3 || m_url.host().isEmpty()
        || (!m_isConnect && m_url.scheme() != u"http"))
        failWith("400 Bad Request",
                 u"This is Systole's HTTP proxy, and the request is not one for a proxy."_s);
    else if (const auto access = m_rules.accessTo(m_url.host(), m_url.port());
             access == HostRules::Access::None)
        refuse(false);
    else
        route(access);
}

void ProxyConnection::route(HostRules::Access access)
{
    const auto proxy = proxyFor(m_url);
    if (!proxy) {
        failWith("502 Bad Gateway", proxy.error().message);
    } else if (proxy->type() == QNetworkProxy::HttpProxy && !m_isConnect) {
        // Many proxies allow CONNECT only to port 443.
        m_forwardingProxy = *proxy;
        connectTo(proxy->hostName(), proxy->port(), QNetworkProxy::NoProxy);
    } else if (proxy->type() != QNetworkProxy::NoProxy) {
        connectTo(m_url.host(), m_url.port(), *proxy);
    } else {
        // The connection goes to an address that was checked, since a second lookup could give another.
        QHostInfo::lookupHost(m_url.host(), this, [this, access](const QHostInfo &found) {
            m_addresses = found.addresses();
            if (!std::ranges::all_of(m_addresses, std::bind_front(HostRules::admits, access)))
                refuse(true);
            else if (m_addresses.isEmpty())
                failWith("502 Bad Gateway", found.errorString());
            else
                connectToNextAddress();
        });
    }
}

void ProxyConnection::connectToNextAddress()
{
    connectTo(m_addresses.takeFirst().toString(), m_url.port(), QNetworkProxy::NoProxy);
}

void ProxyConnection::connectTo(const QString &host, quint16 port, const QNetworkProxy &proxy)
{
    auto *server = new QTcpSocket(this);
    server->setProxy(proxy);
    connect(server, &QTcpSocket::errorOccurred, this, [this, server] {
        server->disconnect(this);
        if (m_addresses.isEmpty())
            failWith("502 Bad Gateway", server->errorString());
        else
            connectToNextAddress();
    });
    connect(server, &QTcpSocket::connected, this, [this, server] {
        server->disconnect(this);
        m_client->disconnect(this);
        if (m_isConnect)
            m_client->write("HTTP/1.1 200 Connection established\r\n\r\n");
        else
            server->write(requestForServer());
        new Tunnel(m_client, server, parent());
        deleteLater();
    });
    server->connectToHost(host, port);
}

QByteArray ProxyConnection::requestForServer() const
{
    QUrl url = m_url.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveFragment);
    url.setPort(url.port() == 80 ? -1 : url.port());
    url.setPath(url.path().isEmpty() ? u"/"_s : url.path(QUrl::FullyEncoded), QUrl::StrictMode);
    QByteArrayList words = m_head.first().split(' ');
    words[1] = url.toEncoded(m_forwardingProxy ? QUrl::None : QUrl::RemoveScheme | QUrl::RemoveAuthority);

    // The connection serves one request, since the next could be for a host that has not been checked.
    QByteArrayList lines{words.join(' '), "Host: " + url.authority(QUrl::FullyEncoded).toLatin1(),
                         "Connection: close"};
    if (m_forwardingProxy && !m_forwardingProxy->user().isEmpty())
        lines.append(
            "Proxy-Authorization: Basic "
            + QString(m_forwardingProxy->user() + u':' + m_forwardingProxy->password()).toUtf8().toBase64());
    for (const QByteArray &line : m_head.sliced(1)) {
        if (const QByteArray lower = line.toLower();
            !lower.startsWith("host:") && !lower.startsWith("connection:") && !lower.startsWith("proxy-"))
            lines.append(line);
    }
    return lines.join("\r\n") + "\r\n";
}

void ProxyConnection::refuse(bool leadsToPrivateAddress)
{
    emit refused(m_url.host(), leadsToPrivateAddress);
    failWith("403 Forbidden", u"Systole's sandbox does not let this command reach %1."_s.arg(m_url.host()));
}

void ProxyConnection::failWith(const QByteArray &status, const QString &reason)
{
    m_client->write("HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n"
                    + reason.toUtf8() + '\n');
    m_client->disconnectFromHost();
}

} // namespace systole
