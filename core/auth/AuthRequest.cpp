#include "core/auth/AuthRequest.h"

#include "core/base/Async.h"
#include "core/base/Http.h"
#include "core/base/Json.h"
#include "core/base/Text.h"

#include <QCoreApplication>

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxAuthResponseBytes = 1 << 20;
constexpr int authTimeoutMs = 30'000;
constexpr qsizetype maxExplanationLength = 500;

class AuthRequestText
{
    Q_DECLARE_TR_FUNCTIONS(SignIn)
};

Result<AuthResponse> responseIn(QNetworkReply &reply, const QStringList &secrets)
{
    AuthResponse response{httpStatusOf(reply)};
    if (response.status == 0 || !reply.isOpen())
        return fail(ErrorKind::Unavailable,
                    AuthRequestText::tr("The connection to %1 failed: %2")
                        .arg(reply.url().host(), reply.errorString()));
    QByteArray bytes = reply.readAll();
    if (!response.isSuccess()) {
        for (const QString &secret : secrets)
            bytes.replace(secret.toUtf8(), "[hidden]");
        response.text = abridged(QString::fromUtf8(bytes).simplified(), maxExplanationLength);
    }
    response.body = QJsonDocument::fromJson(bytes).object();
    return response;
}

QFuture<Result<AuthResponse>> exchange(const QUrl &url,
                                       const std::function<QNetworkReply *(QNetworkRequest &)> &send,
                                       const QStringList &secrets = {})
{
    if (!isSecureAddress(url))
        return readyFuture<Result<AuthResponse>>(
            fail(ErrorKind::InvalidInput,
                 AuthRequestText::tr("“%1” is not an https address, so Systole does not sign in there.")
                     .arg(url.toString(QUrl::RemoveQuery))));
    QNetworkRequest request = plainRequest(url);
    request.setTransferTimeout(authTimeoutMs);
    request.setRawHeader("Accept", "application/json");
    QNetworkReply *reply = send(request);

    const Promise<Result<AuthResponse>> promise;
    QObject::connect(reply, &QNetworkReply::readyRead, reply, [reply] {
        if (reply->bytesAvailable() > maxAuthResponseBytes)
            reply->abort();
    });
    QObject::connect(reply, &QNetworkReply::finished, reply, [reply, promise, secrets] {
        reply->deleteLater();
        promise.resolve(responseIn(*reply, secrets));
    });
    return promise.future();
}

} // namespace

QString AuthResponse::errorCode() const
{
    return body[u"error"].toString(body[u"error"][u"code"].toString());
}

QString AuthResponse::explanation() const
{
    QStringList words{errorCode(),
                      body[u"error_description"].toString(body[u"error"][u"message"].toString())};
    words.removeAll(QString());
    return u"HTTP %1: %2"_s.arg(QString::number(status),
                                words.isEmpty() ? text : abridged(words.join(u": "), maxExplanationLength));
}

QByteArray encodeForm(const FormFields &fields)
{
    // QUrlQuery would leave a "+" as it is, which a server reads as a space.
    QByteArrayList pairs;
    for (const auto &[name, value] : fields.asKeyValueRange()) {
        if (!value.isEmpty())
            pairs.append(QUrl::toPercentEncoding(name) + '=' + QUrl::toPercentEncoding(value));
    }
    return pairs.join('&');
}

FormFields decodeForm(QByteArray query)
{
    FormFields fields;
    for (const QByteArray &pair : query.replace('+', ' ').split('&')) {
        if (const qsizetype separator = pair.indexOf('='); separator > 0)
            fields.insert(QUrl::fromPercentEncoding(pair.first(separator)),
                          QUrl::fromPercentEncoding(pair.sliced(separator + 1)));
    }
    return fields;
}

QFuture<Result<AuthResponse>> getDocument(QNetworkAccessManager &network, const QUrl &url)
{
    return exchange(url, [&network](QNetworkRequest &request) {
        request.setAttribute(QNetworkRequest::RedirectPolicyAttribute,
                             QNetworkRequest::SameOriginRedirectPolicy);
        return network.get(request);
    });
}

QFuture<Result<AuthResponse>> postDocument(QNetworkAccessManager &network, const QUrl &url,
                                           const QJsonObject &json)
{
    return exchange(url, [&](QNetworkRequest &request) {
        request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json"_ba);
        return network.post(request, toJson(json));
    });
}

QFuture<Result<AuthResponse>> postForm(QNetworkAccessManager &network, const QUrl &url,
                                       const FormFields &fields, const QByteArray &authorization)
{
    QStringList secrets;
    for (const QString &name :
         {u"code"_s, u"code_verifier"_s, u"refresh_token"_s, u"token"_s, u"client_secret"_s})
        secrets.append(fields.value(name));
    secrets.removeAll(QString());
    const auto post = [&](QNetworkRequest &request) {
        request.setHeader(QNetworkRequest::ContentTypeHeader, "application/x-www-form-urlencoded"_ba);
        if (!authorization.isEmpty())
            request.setRawHeader("Authorization", authorization);
        return network.post(request, encodeForm(fields));
    };
    return exchange(url, post, secrets);
}

} // namespace systole
