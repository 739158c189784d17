#pragma once

#include "core/base/Result.h"

#include <QJsonObject>

namespace systole {

/// The identity in an OpenID Connect ID token.
struct IdToken {
    /// What the token must say of itself.
    struct Expectation {
        QString issuer;
        QString clientId;
        QString nonce;
    };

    QString subject;
    QString email;

    /// Checks the token's RS256 signature against `keySet`, a JWKS document, and then its claims.
    static Result<IdToken> verify(const QString &token, const QJsonObject &keySet,
                                  const Expectation &expected);
};

} // namespace systole
