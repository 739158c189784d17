#pragma once

#include "core/auth/AuthRequest.h"

#include <QDateTime>

namespace systole {

/// Systole's registration with one authorization server.
struct OAuthClient {
    QString issuer;
    QString id;
    QString secret;
    QString authMethod; ///< How the secret is sent: "client_secret_basic", "client_secret_post" or "none".
    quint16 port = 0; ///< The port in the registered redirect URI.
    QUrl tokenEndpoint;
    QUrl revocationEndpoint;
};

/// Everything that is kept of one sign-in.
struct Credentials {
    OAuthClient client;
    QString resource; ///< The service that the tokens are for.
    QString scope;
    QString accessToken;
    QString refreshToken;
    QDateTime renewAfter; ///< Invalid if the server has not said when the access token expires.
    QString account; ///< The user's name or address, for showing.
    QString subject; ///< The server's id of the account.

    bool isSignedIn() const { return !accessToken.isEmpty(); }
    bool isDue() const { return renewAfter.isValid() && renewAfter <= QDateTime::currentDateTimeUtc(); }
    /// Returns a copy that keeps only what the next sign-in can use again.
    Credentials withoutTokens() const;
    /// Returns a copy with the tokens from a token endpoint's response, if that has an access token.
    Result<Credentials> withTokensFrom(const Result<AuthResponse> &response) const;

    QString toText() const;
    /// Text of an unknown format gives empty credentials.
    static Credentials fromText(const QString &text);
};

/// Sends `fields` to one of the client's endpoints, together with the client's id and any secret.
QFuture<Result<AuthResponse>> postAsClient(QNetworkAccessManager &network, const OAuthClient &client,
                                           const QUrl &endpoint, FormFields fields);

} // namespace systole
