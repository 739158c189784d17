#include "tests/support/OAuthServer.h"

#include "core/base/Json.h"
#include "tests/support/Scratch.h"
#include "tests/support/Waiting.h"

#include <QCryptographicHash>

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

QString urlSafe(const QByteArray &bytes)
{
    return QString::fromLatin1(
        bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals));
}

SseServer::Answer jsonAnswer(const QJsonObject &body, int status = 200)
{
    return {toJson(body), status, "Content-Type: application/json\r\n"};
}

/// An RSA key that the openssl program has made, so that nothing of Systole signs what it checks.
struct SigningKey : Scratch {
    SigningKey() { shell(u"openssl genrsa -out key.pem 2048 2>/dev/null"_s); }

    QJsonObject publicPart() const
    {
        const QString modulus = shell(u"openssl rsa -in key.pem -noout -modulus"_s).section(u'=', 1);
        return {{u"kty"_s, u"RSA"_s},
                {u"n"_s, urlSafe(QByteArray::fromHex(modulus.toLatin1()))},
                {u"e"_s, u"AQAB"_s}};
    }

    QString signatureOf(const QString &text) const
    {
        write(u"text"_s, text.toLatin1());
        shell(u"openssl dgst -sha256 -sign key.pem -out signature text"_s);
        return urlSafe(read(u"signature"_s));
    }
};

const SigningKey &signingKey()
{
    static const SigningKey key;
    return key;
}

} // namespace

OAuthServer::OAuthServer()
{
    route = std::bind_front(&OAuthServer::answer, this);
}

void OAuthServer::agreeTo(const QUrl &authorizationUrl, const FormFields &changes)
{
    FormFields asked =
        authorizations.emplace_back(decodeForm(authorizationUrl.query(QUrl::FullyEncoded).toLatin1()));
    FormFields callback{{u"code"_s, u"code-%1"_s.arg(authorizations.size())},
                        {u"state"_s, asked[u"state"_s]}};
    if (asked[u"client_id"_s] == u"dynamic_agent_client")
        asked[u"client_id"_s] = callback[u"client_id"_s] = u"oaiapp_%1"_s.arg(++registrations);
    m_codes.insert(callback[u"code"_s], asked);
    callback.insert(changes);

    const QUrl redirect(asked[u"redirect_uri"_s]);
    QTcpSocket browser;
    browser.connectToHost(QHostAddress::LocalHost, redirect.port());
    browser.write("GET " + redirect.path().toLatin1() + '?' + encodeForm(callback) + " HTTP/1.1\r\n\r\n");
    waitUntil([&browser] { return browser.state() == QAbstractSocket::UnconnectedState; });
}

void OAuthServer::revokeEverything()
{
    expireTokens();
    m_refreshTokens.clear();
}

SseServer::Answer OAuthServer::answer(const Request &request)
{
    const QByteArray path = request.head.split(' ').value(1);
    const QString origin = url().toString();
    if (path == "/.well-known/oauth-protected-resource")
        return jsonAnswer({{u"resource"_s, origin}, {u"authorization_servers"_s, QJsonArray{origin}}});
    if (path == "/.well-known/oauth-authorization-server") {
        QJsonObject metadata{{u"issuer"_s, origin},
                             {u"code_challenge_methods_supported"_s, QJsonArray{u"S256"_s}}};
        for (const QString &name : {u"authorization"_s, u"token"_s, u"registration"_s, u"revocation"_s})
            metadata.insert(name + u"_endpoint"_s, QString(origin + u'/' + name));
        for (const QString &key : metadataChanges.keys())
            metadata.insert(key, metadataChanges.value(key));
        return jsonAnswer(metadata);
    }
    if (path == "/.well-known/jwks.json")
        return jsonAnswer({{u"keys"_s, QJsonArray{signingKey().publicPart()}}});
    if (path == "/registration")
        return jsonAnswer({{u"client_id"_s, u"client-%1"_s.arg(++registrations)}}, 201);
    if (path.endsWith("/token"))
        return issueTokens(tokenRequests.emplace_back(decodeForm(request.bytes)));
    if (path == "/revocation" || path.endsWith("/revoke")) {
        m_refreshTokens.remove(revokedTokens.emplace_back(decodeForm(request.bytes).value(u"token"_s)));
        return {};
    }
    for (const auto &[token, scope] : m_scopeOfToken.asKeyValueRange()) {
        if (request.head.contains("Bearer " + token.toLatin1()))
            return resource(request, scope);
    }
    return {"{}", 401,
            R"(WWW-Authenticate: Bearer scope="read", resource_metadata=")" + origin.toLatin1()
                + "/.well-known/oauth-protected-resource\"\r\n"};
}

SseServer::Answer OAuthServer::issueTokens(const FormFields &fields)
{
    const bool isRefresh = fields[u"grant_type"_s] == u"refresh_token";
    const FormFields asked =
        isRefresh ? m_refreshTokens.take(fields[u"refresh_token"_s]) : m_codes.take(fields[u"code"_s]);
    const QString challenge =
        urlSafe(QCryptographicHash::hash(fields[u"code_verifier"_s].toLatin1(), QCryptographicHash::Sha256));
    if (asked.isEmpty() || asked[u"client_id"_s] != fields[u"client_id"_s]
        || asked[u"resource"_s] != fields[u"resource"_s]
        || (!isRefresh
            && (asked[u"code_challenge"_s] != challenge
                || asked[u"redirect_uri"_s] != fields[u"redirect_uri"_s])))
        return jsonAnswer(
            {{u"error"_s, u"invalid_grant"_s},
             {u"error_description"_s, u"We never gave out %1."_s.arg(fields[u"refresh_token"_s])}},
            400);

    const QString access = u"access-%1-walnut"_s.arg(tokenRequests.size());
    const QString refresh = u"refresh-%1-walnut"_s.arg(tokenRequests.size());
    issuedTokens << access << refresh;
    m_refreshTokens.insert(refresh, asked);
    m_scopeOfToken.insert(access, grantedScope.value_or(asked[u"scope"_s]));
    return jsonAnswer({{u"access_token"_s, access},
                       {u"refresh_token"_s, refresh},
                       {u"expires_in"_s, 3600},
                       {u"scope"_s, m_scopeOfToken[access]},
                       {u"id_token"_s, asked.contains(u"nonce"_s) ? idTokenFor(asked) : QString()}});
}

QString OAuthServer::idTokenFor(const FormFields &authorization) const
{
    QJsonObject claims{{u"iss"_s, url().toString()},
                       {u"aud"_s, QJsonArray{authorization[u"client_id"_s]}},
                       {u"exp"_s, QDateTime::currentSecsSinceEpoch() + 3600},
                       {u"nonce"_s, authorization[u"nonce"_s]},
                       {u"sub"_s, u"user-1"_s},
                       {u"email"_s, u"user@example.test"_s}};
    for (const QString &key : claimChanges.keys())
        claims.insert(key, claimChanges[key]);
    const QString body = urlSafe(R"({"alg":"RS256"})") + u'.' + urlSafe(toJson(claims));
    return body + u'.' + signingKey().signatureOf(claimChanges.contains(u"signature") ? u"other"_s : body);
}

} // namespace systole::testing
