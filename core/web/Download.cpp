#include "core/web/Download.h"

#include "core/base/Async.h"
#include "core/base/Http.h"
#include "core/base/Proxy.h"

#include <QHostInfo>
#include <QNetworkAccessManager>
#include <QNetworkReply>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Addresses = Result<QList<QHostAddress>>;
using OnStop = std::stop_callback<std::function<void()>>;

class Transfer : public QObject
{
public:
    Transfer(const QUrl &url, const QList<QHostAddress> &addresses, Clock &clock, const std::stop_token &stop,
             QObject *owner)
        : QObject(owner)
        , m_url(url)
        , m_addresses(addresses)
        , m_onStop(stop, [this] { finish(fail(ErrorKind::Cancelled, u"Stopped by the user."_s)); })
    {
        const auto proxy = proxyFor(url);
        if (!proxy) {
            finish(fail(proxy));
            return;
        }
        m_network.setProxy(*proxy);
        clock.after(Download::timeout, this, [this] {
            finish(
                fail(ErrorKind::Unavailable, u"It took longer than %1 s."_s.arg(Download::timeout.count())));
        });
        if (!stop.stop_requested())
            tryNextAddress();
    }

    QFuture<Result<Download>> future() const { return m_promise.future(); }

private:
    void tryNextAddress()
    {
        QUrl target = m_url;
        if (m_network.proxy().type() != QNetworkProxy::NoProxy) {
            m_addresses.clear();
        } else if (!m_addresses.isEmpty()) {
            target.setHost(m_addresses.takeFirst().toString());
        } else { // Only a proxy could resolve the name, and a redirect has led to a scheme without a proxy.
            finish(fail(ErrorKind::NotFound, u"No address is known for %1."_s.arg(m_url.host())));
            return;
        }
        QNetworkRequest request = plainRequest(target);
        request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
        request.setPeerVerifyName(m_url.host(QUrl::FullyEncoded));
        request.setRawHeader("Host", m_url.authority(QUrl::FullyEncoded).toLatin1());
        request.setRawHeader("Accept", "text/markdown, text/html;q=0.9, */*;q=0.8");
        QNetworkReply *reply = m_network.get(request);
        connect(reply, &QNetworkReply::readyRead, this, [this, reply] {
            if (reply->bytesAvailable() > Download::maxBytes)
                finish(
                    fail(ErrorKind::TooLarge, u"It is larger than %1 MiB."_s.arg(Download::maxBytes >> 20)));
        });
        connect(reply, &QNetworkReply::finished, this, [this, reply] { conclude(*reply); });
    }

    void conclude(QNetworkReply &reply)
    {
        if (future().isFinished())
            return;
        const int status = httpStatusOf(reply);
        const QByteArray location = status / 100 == 3 ? reply.rawHeader("location") : QByteArray();
        if (status == 0 && !m_addresses.isEmpty())
            tryNextAddress();
        else if (status < 300 && reply.error() != QNetworkReply::NoError)
            finish(fail(ErrorKind::Unavailable, reply.errorString() + u'.'));
        else
            finish(Download{status, QString::fromLatin1(reply.rawHeader("content-type")),
                            location.isEmpty() ? QUrl() : m_url.resolved(QUrl(QString::fromUtf8(location))),
                            reply.readAll()});
    }

    void finish(const Result<Download> &result)
    {
        m_promise.resolve(result);
        deleteLater();
    }

    QUrl m_url;
    QList<QHostAddress> m_addresses;
    Promise<Result<Download>> m_promise;
    QNetworkAccessManager m_network;
    OnStop m_onStop;
};

} // namespace

QFuture<Addresses> Download::lookUp(const QUrl &url, const std::stop_token &stop, QObject *owner)
{
    if (const QHostAddress literal(url.host()); !literal.isNull())
        return readyFuture<Addresses>(QList{literal});
    const Promise<Addresses> promise;
    const auto onStop = std::make_shared<OnStop>(
        stop, [promise] { promise.resolve(fail(ErrorKind::Cancelled, u"Stopped by the user."_s)); });
    QHostInfo::lookupHost(
        url.host(QUrl::FullyEncoded), owner, [promise, onStop, url](const QHostInfo &found) {
            // IPv4 comes first: this network may be unable to reach IPv6, which only a timeout would reveal.
            QList<QHostAddress> addresses = found.addresses();
            std::ranges::sort(addresses, {}, &QHostAddress::protocol);
            if (const auto proxy = proxyFor(url);
                addresses.isEmpty() && proxy && proxy->type() == QNetworkProxy::NoProxy)
                promise.resolve(fail(ErrorKind::NotFound, u"%1: %2."_s.arg(url.host(), found.errorString())));
            else
                promise.resolve(addresses);
        });
    return promise.future();
}

QFuture<Result<Download>> Download::from(const QUrl &url, const QList<QHostAddress> &addresses, Clock &clock,
                                         const std::stop_token &stop, QObject *owner)
{
    return (new Transfer(url, addresses, clock, stop, owner))->future();
}

} // namespace systole
