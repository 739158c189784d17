#include "core/base/Addresses.h"

#include <QtEndian>

using namespace Qt::StringLiterals;

namespace systole {

bool isPrivateAddress(const QHostAddress &address)
{
    const auto isInAny = [&address](const QStringList &ranges) {
        return std::ranges::any_of(ranges, [&address](const QString &range) {
            return address.isInSubnet(QHostAddress::parseSubnet(range));
        });
    };
    // Addresses in these IPv6 ranges end in an embedded IPv4 address.
    const Q_IPV6ADDR bytes = address.toIPv6Address();
    if (isInAny({u"::/96"_s, u"::ffff:0:0/96"_s, u"64:ff9b::/96"_s}))
        return isPrivateAddress(QHostAddress(qFromBigEndian<quint32>(&bytes.c[12])));
    return address.isLoopback() || address.isLinkLocal() || address.isUniqueLocalUnicast()
        || address.isSiteLocal() || address.isMulticast()
        || isInAny({u"0.0.0.0/8"_s, u"10.0.0.0/8"_s, u"100.64.0.0/10"_s, u"172.16.0.0/12"_s,
                    u"192.168.0.0/16"_s});
}

bool isPrivateHost(const QString &host)
{
    return host == u"localhost" || host.endsWith(u".localhost") || isPrivateAddress(QHostAddress(host));
}

bool isSecureAddress(const QUrl &url)
{
    const bool isLoopback = url.host() == u"localhost" || QHostAddress(url.host()).isLoopback();
    return !url.host().isEmpty() && (url.scheme() == u"https" || (url.scheme() == u"http" && isLoopback));
}

} // namespace systole
