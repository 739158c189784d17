#include "core/model/ReplyFailure.h"

#include "core/base/Http.h"
#include "core/base/Proxy.h"
#include "core/model/ApiError.h"

#include <QDateTime>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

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

} // namespace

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
    if (reply.error() == QNetworkReply::NoError && reply.rawHeader("content-type").startsWith("text/html"))
        return {NotFound, u"a web page came back, such as a sign-in page"_s};
    if (reply.error() == QNetworkReply::NoError)
        return {MalformedStream, u"it ended before its final event"_s};
    if (const auto proxy = proxyFor(reply.url()); !proxy)
        return {.kind = Proxy, .detail = proxy.error().message, .serverAdvisesRetry = false};
    const QString server = reply.url().adjusted(QUrl::RemoveUserInfo).authority();
    return {kindOf(reply.error()), u"%1: %2"_s.arg(server, reply.errorString())};
}

/// Some gateways quote the rejected key in their error message.
ModelError withoutKey(ModelError error, const QNetworkRequest &request)
{
    for (const QString &secret : request.attribute(secretsAttribute).toStringList()) {
        // A header's value may start with a scheme, such as "Bearer".
        if (const QString key = secret.section(u' ', -1); key.size() >= 5)
            error.detail.replace(key, u"[key]"_s);
    }
    return error;
}

} // namespace systole
