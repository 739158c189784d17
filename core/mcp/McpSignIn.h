#pragma once

#include "core/auth/BrowserRedirect.h"
#include "core/auth/CredentialStore.h"
#include "core/mcp/AuthDiscovery.h"
#include "core/mcp/McpEntry.h"

namespace systole {

/// Performs one OAuth sign-in for an MCP server: finds its authorization server, registers Systole there if
/// necessary, and stores the tokens once the browser has come back.
class McpSignIn : public QObject
{
    Q_OBJECT

public:
    /// Returns the name under which the server's tokens are stored. It depends only on the server's address.
    static QString credentialsName(const McpEntry &entry);

    McpSignIn(const McpEntry &entry, const AuthChallenge &challenge, CredentialStore &store);

    QFuture<Result<PendingSignIn>> start();

private:
    QFuture<Result<OAuthClient>> chooseClient(const Credentials &earlier);
    QFuture<Result<OAuthClient>> registerClient();
    OAuthClient clientWith(const QString &id, const QString &secret = {},
                           const QString &authMethod = {}) const;
    QString scopeAfter(const Credentials &earlier) const;
    Result<PendingSignIn> awaitBrowser(const Result<OAuthClient> &client);
    QFuture<Result<void>> redeem(const Result<FormFields> &callback);

    const McpEntry m_entry;
    const AuthChallenge m_challenge;
    CredentialStore &m_store;
    AuthServer m_server;
    Credentials m_credentials;
    QNetworkAccessManager m_network;
    BrowserRedirect m_redirect;
};

} // namespace systole
