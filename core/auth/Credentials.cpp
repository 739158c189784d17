#include "core/auth/Credentials.h"

#include "core/base/Json.h"

#include <QCoreApplication>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int credentialsVersion = 1;
/// A token is renewed this long before it expires, so that it outlasts the request that carries it.
constexpr qint64 renewalMarginSeconds = 180;

} // namespace

Credentials Credentials::withoutTokens() const
{
    return {.client = client, .resource = resource, .scope = scope, .account = account, .subject = subject};
}

Result<Credentials> Credentials::withTokensFrom(const Result<AuthResponse> &response) const
{
    if (!response)
        return fail(response);
    // The token goes into a header, where a line break would start another header.
    static const QRegularExpression printable(uR"(\A[!-~]+\z)"_s);
    const QJsonObject &body = response->body;
    if (!response->isSuccess() || !body[u"access_token"].toString().contains(printable))
        return fail(ErrorKind::Unavailable,
                    QCoreApplication::translate("SignIn", "%1 gave no token (%2).")
                        .arg(client.tokenEndpoint.host(), response->explanation()));

    Credentials renewed = *this;
    renewed.accessToken = body[u"access_token"].toString();
    renewed.refreshToken = body[u"refresh_token"].toString(refreshToken);
    const qint64 seconds = body[u"expires_in"].toVariant().toLongLong();
    renewed.renewAfter = seconds > 0
        ? QDateTime::currentDateTimeUtc().addSecs(seconds - std::min(renewalMarginSeconds, seconds / 2))
        : QDateTime();
    return renewed;
}

QString Credentials::toText() const
{
    return QString::fromUtf8(toJson({{u"version"_s, credentialsVersion},
                                     {u"issuer"_s, client.issuer},
                                     {u"clientId"_s, client.id},
                                     {u"clientSecret"_s, client.secret},
                                     {u"authMethod"_s, client.authMethod},
                                     {u"port"_s, client.port},
                                     {u"tokenEndpoint"_s, client.tokenEndpoint.toString()},
                                     {u"revocationEndpoint"_s, client.revocationEndpoint.toString()},
                                     {u"resource"_s, resource},
                                     {u"scope"_s, scope},
                                     {u"accessToken"_s, accessToken},
                                     {u"refreshToken"_s, refreshToken},
                                     {u"renewAfter"_s, renewAfter.toString(Qt::ISODate)},
                                     {u"account"_s, account},
                                     {u"subject"_s, subject}}));
}

Credentials Credentials::fromText(const QString &text)
{
    const QJsonObject json = objectOfVersion(credentialsVersion, text.toUtf8());
    if (json.isEmpty())
        return {};
    const auto field = [&json](QStringView key) { return json[key].toString(); };
    return {{field(u"issuer"), field(u"clientId"), field(u"clientSecret"), field(u"authMethod"),
             quint16(json[u"port"].toInt()), QUrl(field(u"tokenEndpoint")),
             QUrl(field(u"revocationEndpoint"))},
            field(u"resource"),
            field(u"scope"),
            field(u"accessToken"),
            field(u"refreshToken"),
            QDateTime::fromString(field(u"renewAfter"), Qt::ISODate),
            field(u"account"),
            field(u"subject")};
}

QFuture<Result<AuthResponse>> postAsClient(QNetworkAccessManager &network, const OAuthClient &client,
                                           const QUrl &endpoint, FormFields fields)
{
    if (!client.secret.isEmpty() && client.authMethod == u"client_secret_basic") {
        const QByteArray pair =
            QUrl::toPercentEncoding(client.id) + ':' + QUrl::toPercentEncoding(client.secret);
        return postForm(network, endpoint, fields, "Basic " + pair.toBase64());
    }
    fields.insert(u"client_id"_s, client.id);
    if (client.authMethod == u"client_secret_post")
        fields.insert(u"client_secret"_s, client.secret);
    return postForm(network, endpoint, fields);
}

} // namespace systole
