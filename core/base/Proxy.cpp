#include "core/base/Proxy.h"

#include <QCoreApplication>
#include <QHostAddress>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Programs disagree on the case of these names, so both spellings are read. The lower-case name wins.
QString proxyVariable(const QByteArray &name)
{
    const QString lower = qEnvironmentVariable(name.constData()).trimmed();
    return lower.isEmpty() ? qEnvironmentVariable(name.toUpper().constData()).trimmed() : lower;
}

/// An entry of no_proxy is "*", an address or subnet, or a domain with all its hosts. It may name a port.
bool isExemptedBy(QString entry, const QUrl &url)
{
    if (entry == u'*')
        return true;
    if (const auto subnet = QHostAddress::parseSubnet(entry); subnet.second >= 0)
        return QHostAddress(url.host()).isInSubnet(subnet);
    static const QRegularExpression leadingWildcard(uR"(\A\*?\.)"_s);
    const QUrl named(u"//"_s + entry.remove(leadingWildcard));
    const int port = url.port(url.scheme() == u"https" ? 443 : 80);
    return !named.host().isEmpty() && named.port(port) == port
        && (url.host() == named.host() || url.host().endsWith(u'.' + named.host()));
}

bool isExempt(const QUrl &url)
{
    static const QRegularExpression separator(uR"([\s,]+)"_s);
    return url.host() == u"localhost" || QHostAddress(url.host()).isLoopback()
        || std::ranges::any_of(proxyVariable("no_proxy").split(separator, Qt::SkipEmptyParts),
                               [&url](const QString &entry) { return isExemptedBy(entry, url); });
}

Result<QNetworkProxy> parseProxy(const QString &text)
{
    const QUrl url(text.contains(u"://") ? text : u"http://"_s + text);
    const bool isSocks = url.scheme() == u"socks5" || url.scheme() == u"socks5h" || url.scheme() == u"socks";
    if (url.host().isEmpty() || (!isSocks && url.scheme() != u"http"))
        return fail(ErrorKind::Unavailable,
                    QCoreApplication::translate("Proxy",
                                                "Nothing was sent, since Systole cannot use the proxy “%1”. "
                                                "Name an http:// or socks5:// proxy.")
                        .arg(url.toString(QUrl::RemoveUserInfo)));
    return QNetworkProxy(isSocks ? QNetworkProxy::Socks5Proxy : QNetworkProxy::HttpProxy, url.host(),
                         url.port(isSocks ? 1080 : 80), url.userName(), url.password());
}

class ProxyFactory : public QNetworkProxyFactory
{
public:
    QList<QNetworkProxy> queryProxy(const QNetworkProxyQuery &query) override
    {
        // Qt treats an empty list as "connect directly". A proxy without capabilities makes the request fail.
        QNetworkProxy unusable(QNetworkProxy::FtpCachingProxy);
        unusable.setCapabilities({});
        return {proxyFor(query.url()).value_or(unusable)};
    }
};

} // namespace

Result<QNetworkProxy> proxyFor(const QUrl &url)
{
    if (url.host().isEmpty() || isExempt(url))
        return QNetworkProxy(QNetworkProxy::NoProxy);
    for (const QByteArray &name : {QByteArray(url.scheme().toLatin1() + "_proxy"), "all_proxy"_ba}) {
        if (const QString value = proxyVariable(name); !value.isEmpty())
            return parseProxy(value);
    }
    return QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(url))
        .value(0, QNetworkProxy(QNetworkProxy::NoProxy));
}

void useProxyVariables()
{
    QNetworkProxyFactory::setApplicationProxyFactory(new ProxyFactory);
}

} // namespace systole
