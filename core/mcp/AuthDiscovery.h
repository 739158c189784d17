#pragma once

#include "core/auth/AuthRequest.h"

#include <QStringList>

namespace systole {

/// What a server's WWW-Authenticate header asks for.
struct AuthChallenge {
    QUrl resourceMetadata;
    QString scope;
    bool wantsMoreScope = false;

    static AuthChallenge parse(const QString &header);
};

/// Describes where and how to sign in for one MCP server.
struct AuthServer {
    QString resource;
    QStringList resourceScopes;
    QString issuer;
    QUrl authorizationEndpoint;
    QUrl tokenEndpoint;
    QUrl registrationEndpoint;
    QUrl revocationEndpoint;
    QStringList scopes;
    QStringList authMethods;
    bool takesClientMetadata = false;
    bool namesIssuerInCallback = false;
};

/// Finds the authorization server of the MCP server at `server`. `metadataUrl`, if set, names that server's
/// metadata. `network` owns the requests.
QFuture<Result<AuthServer>> discoverAuthServer(QNetworkAccessManager &network, const QUrl &server,
                                               const AuthChallenge &challenge, const QUrl &metadataUrl);

} // namespace systole
