#pragma once

#include "core/permissions/HostRules.h"

#include <QHostAddress>
#include <QNetworkProxy>
#include <QTcpSocket>
#include <QUrl>

namespace systole {

/// Serves one connection to a command's HTTP proxy. It reads the request, checks the host, connects to it
/// directly or through the user's own proxy, and hands both sockets to a Tunnel. It then deletes itself.
class ProxyConnection : public QObject
{
    Q_OBJECT

public:
    /// Takes ownership of `client`. `parent` also becomes the Tunnel's parent.
    ProxyConnection(QTcpSocket *client, const HostRules &rules, QObject *parent);

signals:
    /// `leadsToPrivateAddress` is true if the host was granted, but its name leads to a private address.
    void refused(const QString &host, bool leadsToPrivateAddress);

private:
    void readRequest();
    void route(HostRules::Access access);
    void connectToNextAddress();
    void connectTo(const QString &host, quint16 port, const QNetworkProxy &proxy);
    QByteArray requestForServer() const;
    void refuse(bool leadsToPrivateAddress);
    void failWith(const QByteArray &status, const QString &reason);

    QTcpSocket *m_client;
    HostRules m_rules;
    QByteArrayList m_head; ///< The request line and the header lines, without their line ends.
    QUrl m_url;
    bool m_isConnect = false; ///< True for the method CONNECT, and false for a plain HTTP request.
    std::optional<QNetworkProxy>
        m_forwardingProxy; ///< The user's proxy, if it gets a plain request as it is.
    QList<QHostAddress> m_addresses; ///< The host's addresses that have been checked, and not yet tried.
};

} // namespace systole
