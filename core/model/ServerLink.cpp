#include "core/model/ServerLink.h"

#include "core/base/Resources.h"
#include "core/model/ApiError.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QLibraryInfo>
#include <QVersionNumber>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qint64 maxAnswerBytes = 32 << 20;
constexpr Milliseconds getTimeout = 15s;

std::optional<Milliseconds> retryAfter(const QNetworkReply &reply, Milliseconds now)
{
    const auto bounded = [](double milliseconds) {
        return Milliseconds(qint64(qBound(0.0, milliseconds, double(Milliseconds(24h).count()))));
    };
    bool isNumber = false;
    if (const double milliseconds = reply.rawHeader("retry-after-ms").toDouble(&isNumber); isNumber)
        return bounded(milliseconds);
    const QByteArray value = reply.rawHeader("retry-after");
    if (const double seconds = value.toDouble(&isNumber); isNumber)
        return bounded(seconds * 1000);
    const auto date =
        QDateTime::fromString(QString::fromLatin1(value).replace(u"GMT"_s, u"+0000"_s), Qt::RFC2822Date);
    return date.isValid() ? std::optional(bounded(date.toMSecsSinceEpoch() - now.count())) : std::nullopt;
}

ModelError::Kind kindOf(QNetworkReply::NetworkError error)
{
    if (error >= QNetworkReply::ProxyConnectionRefusedError && error <= QNetworkReply::UnknownProxyError)
        return ModelError::Kind::Proxy;
    return error == QNetworkReply::SslHandshakeFailedError ? ModelError::Kind::Tls
                                                           : ModelError::Kind::Network;
}

ServerLink::Answer parseAnswer(const QByteArray &body)
{
    const QJsonDocument document = QJsonDocument::fromJson(body);
    if (!document.isObject())
        return std::unexpected(ModelError{ModelError::Kind::NotFound, u"its answer is not JSON"_s});
    return document.object();
}

} // namespace

QNetworkRequest plainRequest(const QUrl &url)
{
    QNetworkRequest request(url);
    // Qt would copy a key to wherever a redirect leads, and until 6.7.3 sends it over HTTP/2 before the
    // certificate's errors are known (CVE-2024-39936).
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute,
                         QLibraryInfo::version() >= QVersionNumber(6, 7, 3));
    request.setHeader(QNetworkRequest::UserAgentHeader, u"Systole/%1"_s.arg(version()));
    return request;
}

int httpStatusOf(const QNetworkReply &reply)
{
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

ModelError failureOf(QNetworkReply &reply, Milliseconds now)
{
    using enum ModelError::Kind;
    const int status = httpStatusOf(reply);
    if (status >= 400) {
        ModelError error = withoutKey(apiError(status, reply.read(maxErrorBodyBytes)), reply.request());
        error.retryAfter = retryAfter(reply, now);
        if (const QByteArray advice = reply.rawHeader("x-should-retry"); !advice.isEmpty())
            error.serverAdvisesRetry = advice == "true";
        return error;
    }
    if (status >= 300)
        return {Redirected, QString::fromUtf8(reply.rawHeader("location")), status};
    if (reply.error() == QNetworkReply::NoError)
        return {MalformedStream, u"it ended before its final event"_s};
    const QString server = reply.url().adjusted(QUrl::RemoveUserInfo).authority();
    return {kindOf(reply.error()), u"%1: %2"_s.arg(server, reply.errorString())};
}

/// Some gateways quote the key that they refuse.
ModelError withoutKey(ModelError error, const QNetworkRequest &request)
{
    for (const char *header : {"x-api-key", "authorization"}) {
        const QByteArray key = request.rawHeader(header).split(' ').last();
        if (key.size() >= 8)
            error.detail.replace(QString::fromUtf8(key), u"[key]"_s);
    }
    return error;
}

ServerLink::ServerLink(KeyStore &keys, Clock &clock)
    : m_keys(keys)
    , m_clock(clock)
{
}

QNetworkRequest ServerLink::requestTo(const Provider &provider, const QUrl &url) const
{
    QNetworkRequest request = plainRequest(url);
    if (provider.api == Api::Messages)
        request.setRawHeader("anthropic-version", "2026-10-21");

    // A line break in a header's value would start another header.
    QString key = m_keys.keyFor(provider);
    key.removeIf([](QChar character) { return character.isSpace() || !character.isPrint(); });
    if (!key.isEmpty() && provider.api == Api::Messages)
        request.setRawHeader("x-api-key", key.toUtf8());
    else if (!key.isEmpty())
        request.setRawHeader("Authorization", "Bearer " + key.toUtf8());
    return request;
}

QNetworkReply *ServerLink::post(QNetworkRequest request, const QByteArray &json)
{
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json"_ba);
    return m_network.post(request, json);
}

QFuture<ServerLink::Answer> ServerLink::get(const Provider &provider, const QUrl &url)
{
    return answerTo(m_network.get(requestTo(provider, url)), getTimeout);
}

QFuture<ServerLink::Answer> ServerLink::answerTo(QNetworkReply *reply, Milliseconds timeout)
{
    const Promise<Answer> promise;
    const auto giveUp = [reply, promise](const ModelError &error) {
        promise.fulfil(std::unexpected(error));
        reply->abort();
    };
    m_clock.after(timeout, reply, [giveUp, timeout] {
        giveUp({ModelError::Kind::Stalled, u"no answer came in %1 s"_s.arg(timeout / 1s)});
    });
    QObject::connect(reply, &QNetworkReply::readyRead, reply, [reply, giveUp] {
        if (reply->bytesAvailable() > maxAnswerBytes)
            giveUp({ModelError::Kind::MalformedStream, u"it is too large"_s});
    });
    QObject::connect(reply, &QNetworkReply::finished, reply, [this, reply, promise] {
        reply->deleteLater();
        if (promise.future().isFinished())
            return;
        if (httpStatusOf(*reply) != 200 || reply->error() != QNetworkReply::NoError)
            promise.fulfil(std::unexpected(failureOf(*reply, m_clock.now())));
        else // A list of models can be megabytes long, and the window asks for it too.
            whenFinished(QtConcurrent::run(parseAnswer, reply->readAll()), &m_network,
                         [promise](const Answer &answer) { promise.fulfil(answer); });
    });
    return promise.future();
}

} // namespace systole
