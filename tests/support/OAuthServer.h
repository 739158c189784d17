#pragma once

#include "core/auth/AuthRequest.h"
#include "tests/support/SseServer.h"

namespace systole::testing {

/// An authorization server on loopback, with the endpoints of an MCP server's and of a ChatGPT plan's. It
/// checks PKCE, and each refresh token works once. Every other path needs one of its access tokens.
class OAuthServer : public SseServer
{
public:
    OAuthServer();

    /// Plays the user in the browser: agrees to `authorizationUrl`, and follows the redirect. `changes`
    /// replace fields of that redirect.
    void agreeTo(const QUrl &authorizationUrl, const FormFields &changes = {});
    /// Makes the access tokens so far invalid, as their expiry would.
    void expireTokens() { m_scopeOfToken.clear(); }
    void revokeEverything();

    /// Answers the requests that carry a valid token, given the token's scope.
    std::function<Answer(const Request &, const QString &scope)> resource;
    QJsonObject metadataChanges;
    QJsonObject claimChanges;
    std::optional<QString> grantedScope; ///< If unset, all that was asked for is granted.
    QList<FormFields> authorizations;
    QList<FormFields> tokenRequests;
    QStringList issuedTokens; ///< The access tokens and the refresh tokens.
    QStringList revokedTokens;
    int registrations = 0;

private:
    Answer answer(const Request &request);
    Answer issueTokens(const FormFields &fields);
    QString idTokenFor(const FormFields &authorization) const;

    QHash<QString, FormFields> m_codes;
    QHash<QString, FormFields> m_refreshTokens;
    QHash<QString, QString> m_scopeOfToken;
};

} // namespace systole::testing
