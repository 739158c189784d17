#pragma once

#include "core/auth/BrowserRedirect.h"
#include "core/auth/CredentialStore.h"
#include "core/protocol/Provider.h"

namespace systole {

/// Signs the user in to a ChatGPT plan. OpenAI issues a client id for Systole at the first sign-in.
class ChatGptSignIn : public QObject
{
    Q_OBJECT

public:
    /// Returns the name under which the provider's tokens are stored.
    static QString credentialsName(const Provider &provider);

    /// `hostIdPath` is the file that holds this installation's id, and is created if it is missing.
    ChatGptSignIn(const Provider &provider, CredentialStore &store, const QString &hostIdPath,
                  QObject *parent);

    QFuture<Result<PendingSignIn>> start();

private:
    Result<PendingSignIn> awaitBrowser(const Credentials &earlier, const Result<QString> &hostId);
    QFuture<Result<void>> redeem(const Result<FormFields> &callback);
    QFuture<Result<void>> accept(const Result<AuthResponse> &tokens, const Result<AuthResponse> &keys);

    const QString m_name;
    const QString m_issuer;
    const QString m_hostIdPath;
    const QString m_nonce = randomSecret();
    CredentialStore &m_store;
    Credentials m_credentials;
    QNetworkAccessManager m_network;
    BrowserRedirect m_redirect;
};

} // namespace systole
