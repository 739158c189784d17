#include "core/mcp/AuthDiscovery.h"

#include "core/base/Addresses.h"
#include "core/base/Async.h"

#include <QCoreApplication>
#include <QNetworkAccessManager>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QUrl originOf(const QUrl &url)
{
    return url.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
}

QString pathOf(const QUrl &url)
{
    const QString path = url.adjusted(QUrl::StripTrailingSlash).path(QUrl::FullyEncoded);
    return path == u'/' ? QString() : path;
}

QList<QUrl> onOrigin(const QUrl &url, QStringList paths)
{
    paths.removeDuplicates();
    QList<QUrl> urls;
    for (const QString &path : std::as_const(paths))
        urls.append(QUrl(originOf(url).toString() + path));
    return urls;
}

/// Follows the documents that lead from an MCP server to its authorization server.
class Discovery
{
    Q_DECLARE_TR_FUNCTIONS(SignIn)

public:
    QNetworkAccessManager *network;
    QUrl server;
    QUrl metadataUrl;

    /// Returns the first of the documents that exists, or an empty object.
    QFuture<Result<QJsonObject>> firstDocument(const QList<QUrl> &urls) const
    {
        if (urls.isEmpty())
            return readyFuture(Result<QJsonObject>());
        if (const auto checked = checkAddress(urls.first()); !checked)
            return readyFuture<Result<QJsonObject>>(fail(checked));
        return chainFuture(getDocument(*network, urls.first()), network,
                           [*this, urls](const Result<AuthResponse> &response) {
                               if (!response)
                                   return readyFuture<Result<QJsonObject>>(fail(response));
                               return response->isSuccess() && !response->body.isEmpty()
                                   ? readyFuture<Result<QJsonObject>>(response->body)
                                   : firstDocument(urls.sliced(1));
                           });
    }

    QFuture<Result<AuthServer>> follow(const Result<QJsonObject> &resource) const
    {
        if (!resource)
            return readyFuture<Result<AuthServer>>(fail(resource));
        // Servers of 2025-03-26 have no such document, and are their own issuers.
        const bool isLegacy = resource->isEmpty();
        const AuthServer found{
            isLegacy ? server.toString(QUrl::RemoveFragment | QUrl::FullyEncoded)
                     : resource->value(u"resource").toString(),
            resource->value(u"scopes_supported").toVariant().toStringList(),
            resource->value(u"authorization_servers")[0].toString(originOf(server).toString())};
        if (const QUrl named(found.resource); originOf(named) != originOf(server)
            || !QString(pathOf(server) + u'/').startsWith(pathOf(named) + u'/'))
            return readyFuture<Result<AuthServer>>(
                fail(ErrorKind::InvalidInput,
                     tr("It wants a token for another service, %1.").arg(found.resource.left(200))));

        const QUrl issuer(found.issuer);
        const QString openId = u"/.well-known/openid-configuration"_s;
        const QString path = pathOf(issuer);
        const QList<QUrl> urls = metadataUrl.isEmpty()
            ? onOrigin(issuer,
                       {u"/.well-known/oauth-authorization-server"_s + path, openId + path, path + openId})
            : QList{metadataUrl};
        return mapFuture(firstDocument(urls), network,
                         [*this, found, isLegacy](const Result<QJsonObject> &metadata) {
                             return !metadata                      ? fail(metadata)
                                 : metadata->isEmpty() && isLegacy ? withUsualEndpoints(found)
                                                                   : withMetadata(found, *metadata);
                         });
    }

private:
    /// A public server must not make Systole send requests into the user's own network.
    Result<void> checkAddress(const QUrl &url) const
    {
        if (url != metadataUrl && isPrivateHost(url.host()) && !isPrivateHost(server.host()))
            return fail(ErrorKind::InvalidInput, tr("It leads to the private address %1.").arg(url.host()));
        return {};
    }

    static Result<AuthServer> withUsualEndpoints(AuthServer found)
    {
        found.authorizationEndpoint = QUrl(found.issuer + u"/authorize"_s);
        found.tokenEndpoint = QUrl(found.issuer + u"/token"_s);
        found.registrationEndpoint = QUrl(found.issuer + u"/register"_s);
        return found;
    }

    Result<AuthServer> withMetadata(AuthServer found, const QJsonObject &metadata) const
    {
        const auto list = [&metadata](QStringView key) { return metadata[key].toVariant().toStringList(); };
        const QString named = std::exchange(found.issuer, metadata[u"issuer"].toString());
        if (metadata.isEmpty())
            return fail(ErrorKind::NotFound, tr("%1 does not say how to sign in.").arg(named.left(200)));
        // An origin is the same issuer with or without its final slash.
        if (metadataUrl.isEmpty() && found.issuer != named
            && (!pathOf(QUrl(named)).isEmpty()
                || (found.issuer + u'/' != named && named + u'/' != found.issuer)))
            return fail(ErrorKind::InvalidInput,
                        tr("The authorization server %1 calls itself %2.")
                            .arg(named.left(200), found.issuer.left(200)));
        if (!list(u"code_challenge_methods_supported").contains(u"S256"))
            return fail(
                ErrorKind::InvalidInput,
                tr("%1 does not offer PKCE, without which a sign-in is not safe.").arg(named.left(200)));

        found.authorizationEndpoint = QUrl(metadata[u"authorization_endpoint"].toString());
        found.tokenEndpoint = QUrl(metadata[u"token_endpoint"].toString());
        found.registrationEndpoint = QUrl(metadata[u"registration_endpoint"].toString());
        found.revocationEndpoint = QUrl(metadata[u"revocation_endpoint"].toString());
        found.scopes = list(u"scopes_supported");
        found.authMethods = list(u"token_endpoint_auth_methods_supported");
        found.takesClientMetadata = metadata[u"client_id_metadata_document_supported"].toBool();
        found.namesIssuerInCallback = metadata[u"authorization_response_iss_parameter_supported"].toBool();
        for (const QUrl &url : {found.authorizationEndpoint, found.tokenEndpoint, found.registrationEndpoint,
                                found.revocationEndpoint}) {
            if (const auto checked = checkAddress(url); !checked && url.host() != metadataUrl.host())
                return fail(checked);
        }
        return found;
    }
};

} // namespace

AuthChallenge AuthChallenge::parse(const QString &header)
{
    static const QRegularExpression parameter(uR"re((\w++)\s*+=\s*+(?|"((?:[^"\\]|\\.)*+)"|([^\s,]++)))re"_s);
    FormFields fields;
    for (const QRegularExpressionMatch &match : parameter.globalMatch(header))
        fields.insert(match.captured(1).toLower(), match.captured(2));
    return {QUrl(fields.value(u"resource_metadata"_s)), fields.value(u"scope"_s),
            fields.value(u"error"_s) == u"insufficient_scope"};
}

QFuture<Result<AuthServer>> discoverAuthServer(QNetworkAccessManager &network, const QUrl &server,
                                               const AuthChallenge &challenge, const QUrl &metadataUrl)
{
    const Discovery discovery{&network, server, metadataUrl};
    const QString wellKnown = u"/.well-known/oauth-protected-resource"_s;
    const QList<QUrl> urls = challenge.resourceMetadata.isEmpty()
        ? onOrigin(server, {wellKnown + pathOf(server), wellKnown})
        : QList{server.resolved(challenge.resourceMetadata)};
    return chainFuture(discovery.firstDocument(urls), &network,
                       std::bind_front(&Discovery::follow, discovery));
}

} // namespace systole
