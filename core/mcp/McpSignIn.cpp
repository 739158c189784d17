#include "core/mcp/McpSignIn.h"

#include "core/platform/Files.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {

QString McpSignIn::credentialsName(const McpEntry &entry)
{
    // The query may tell accounts apart, but may also hold a key, which must not become a label.
    const QString query =
        entry.url.hasQuery() ? u' ' + digestOf(entry.url.query().toUtf8()).first(8) : QString();
    return u"MCP server at "_s
        + entry.url.toString(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment) + query;
}

McpSignIn::McpSignIn(const McpEntry &entry, const AuthChallenge &challenge, CredentialStore &store)
    : m_entry(entry)
    , m_challenge(challenge)
    , m_store(store)
{
}

QFuture<Result<PendingSignIn>> McpSignIn::start()
{
    const auto discovered =
        discoverAuthServer(m_network, m_entry.url, m_challenge, m_entry.oauth.serverMetadataUrl);
    const auto client = chainFuture(discovered, this, [this](const Result<AuthServer> &server) {
        if (!server)
            return readyFuture<Result<OAuthClient>>(fail(server));
        m_server = *server;
        return chainFuture(m_store.load(credentialsName(m_entry)), this,
                           std::bind_front(&McpSignIn::chooseClient, this));
    });
    return mapFuture(client, this, std::bind_front(&McpSignIn::awaitBrowser, this));
}

QFuture<Result<OAuthClient>> McpSignIn::chooseClient(const Credentials &earlier)
{
    const McpEntry::OAuth &configured = m_entry.oauth;
    const bool isSameIssuer = earlier.client.issuer == m_server.issuer;
    m_credentials = {
        .resource = m_server.resource,
        .scope = scopeAfter(isSameIssuer || earlier.client.issuer.isEmpty() ? earlier : Credentials())};

    // Many servers match the redirect URI exactly, so a registration is used again only with its port.
    const QString path = u"/callback"_s;
    const bool isRegistered = configured.callbackPort == 0 && isSameIssuer
        && m_redirect.listen(u"127.0.0.1"_s, earlier.client.port, path);
    if (const auto listening = isRegistered
            ? Result<void>()
            : m_redirect.listen(configured.callbackPort > 0 ? u"localhost"_s : u"127.0.0.1"_s,
                                configured.callbackPort, path);
        !listening)
        return readyFuture<Result<OAuthClient>>(fail(listening));

    if (!configured.clientId.isEmpty() && configured.clientId == earlier.client.id && !isSameIssuer)
        return readyFuture<Result<OAuthClient>>(fail(
            ErrorKind::Conflict,
            tr("Its “clientId” was registered with %1, and it now uses %2. Give it an id for that server.")
                .arg(earlier.client.issuer, m_server.issuer)));
    if (!configured.clientId.isEmpty())
        return readyFuture<Result<OAuthClient>>(clientWith(configured.clientId, configured.clientSecret));
    if (m_server.takesClientMetadata && !configured.clientMetadataUrl.isEmpty())
        return readyFuture<Result<OAuthClient>>(clientWith(configured.clientMetadataUrl.toString()));
    // A server may forget a client, and then never redirects. Only a request for more scope shows that it has
    // not.
    if (isSameIssuer && m_challenge.wantsMoreScope && earlier.client.port == m_redirect.port())
        return readyFuture<Result<OAuthClient>>(
            clientWith(earlier.client.id, earlier.client.secret, earlier.client.authMethod));
    return registerClient();
}

QFuture<Result<OAuthClient>> McpSignIn::registerClient()
{
    const QString remedy = tr("Register a client there yourself, and give its id as “oauth.clientId”.");
    if (m_server.registrationEndpoint.isEmpty())
        return readyFuture<Result<OAuthClient>>(
            fail(ErrorKind::Unavailable,
                 tr("%1 does not let programs register. %2").arg(m_server.issuer, remedy)));
    const bool needsSecret = !m_server.authMethods.isEmpty() && !m_server.authMethods.contains(u"none");
    QJsonObject metadata{
        {u"client_name"_s, u"Systole"_s},
        {u"redirect_uris"_s, QJsonArray{m_redirect.uri()}},
        {u"application_type"_s, u"native"_s},
        {u"grant_types"_s, QJsonArray{u"authorization_code"_s, u"refresh_token"_s}},
        {u"response_types"_s, QJsonArray{u"code"_s}},
        {u"token_endpoint_auth_method"_s, needsSecret ? clientWith({}, u"any"_s).authMethod : u"none"_s}};
    if (!m_credentials.scope.isEmpty())
        metadata.insert(u"scope", m_credentials.scope);
    return mapFuture(postDocument(m_network, m_server.registrationEndpoint, metadata), this,
                     [this, remedy](const Result<AuthResponse> &response) -> Result<OAuthClient> {
                         if (!response)
                             return fail(response);
                         const QJsonObject &body = response->body;
                         if (!response->isSuccess() || body[u"client_id"].toString().isEmpty())
                             return fail(ErrorKind::Unavailable,
                                         tr("%1 has not registered Systole (%2). %3")
                                             .arg(m_server.issuer, response->explanation(), remedy));
                         return clientWith(body[u"client_id"].toString(), body[u"client_secret"].toString(),
                                           body[u"token_endpoint_auth_method"].toString());
                     });
}

/// Without `authMethod`, chooses among those that the server offers.
OAuthClient McpSignIn::clientWith(const QString &id, const QString &secret, const QString &authMethod) const
{
    OAuthClient client{m_server.issuer,
                       id,
                       secret,
                       u"none"_s,
                       m_redirect.port(),
                       m_server.tokenEndpoint,
                       m_server.revocationEndpoint};
    const QStringList offered =
        m_server.authMethods.isEmpty() ? QStringList{u"client_secret_basic"_s} : m_server.authMethods;
    for (const QString &method : {u"client_secret_post"_s, u"client_secret_basic"_s}) {
        if (!secret.isEmpty() && offered.contains(method))
            client.authMethod = method;
    }
    if (!authMethod.isEmpty())
        client.authMethod = authMethod;
    return client;
}

/// A new token replaces the earlier one, so it needs that token's scopes too.
QString McpSignIn::scopeAfter(const Credentials &earlier) const
{
    const QString wanted = m_challenge.scope.isEmpty() && earlier.scope.isEmpty()
        ? m_server.resourceScopes.join(u' ')
        : earlier.scope + u' ' + m_challenge.scope;
    QStringList scopes =
        (m_entry.oauth.scopes.isEmpty() ? wanted : m_entry.oauth.scopes).split(u' ', Qt::SkipEmptyParts);
    if (!scopes.isEmpty() && m_server.scopes.contains(u"offline_access"))
        scopes.append(u"offline_access"_s);
    scopes.removeDuplicates();
    return scopes.join(u' ');
}

Result<PendingSignIn> McpSignIn::awaitBrowser(const Result<OAuthClient> &client)
{
    if (!client)
        return fail(client);
    m_credentials.client = *client;
    const auto url = m_redirect.authorizationUrl(m_server.authorizationEndpoint,
                                                 {{u"client_id"_s, client->id},
                                                  {u"resource"_s, m_server.resource},
                                                  {u"scope"_s, m_credentials.scope}});
    if (!url)
        return fail(url);
    return PendingSignIn{*url,
                         chainFuture(m_redirect.fields(), this, std::bind_front(&McpSignIn::redeem, this))};
}

QFuture<Result<void>> McpSignIn::redeem(const Result<FormFields> &callback)
{
    if (!callback)
        return readyFuture<Result<void>>(fail(callback));
    // Another server could have sent the browser here, so not even its error is believed.
    if (callback->value(u"iss"_s, m_server.namesIssuerInCallback ? QString() : m_server.issuer)
        != m_server.issuer)
        return readyFuture<Result<void>>(
            fail(ErrorKind::InvalidInput,
                 tr("The answer does not come from %1, so it is not used.").arg(m_server.issuer)));
    auto grant = m_redirect.grantFor(*callback);
    if (!grant)
        return readyFuture<Result<void>>(fail(grant));
    grant->insert(u"resource"_s, m_server.resource);
    return chainFuture(postAsClient(m_network, m_credentials.client, m_server.tokenEndpoint, *grant), this,
                       [this](const Result<AuthResponse> &response) {
                           const auto credentials = m_credentials.withTokensFrom(response);
                           if (!credentials)
                               return readyFuture<Result<void>>(fail(credentials));
                           return mapFuture(m_store.save(credentialsName(m_entry), *credentials), this,
                                            [](const Result<void> &) { return Result<void>(); });
                       });
}

} // namespace systole
