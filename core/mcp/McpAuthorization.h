#pragma once

#include "core/mcp/McpSignIn.h"
#include "core/mcp/McpTransport.h"

namespace systole {

/// Holds the OAuth token that one MCP server gets, and finds another when the server refuses it. The keychain
/// is not touched until the server asks for a token.
class McpAuthorization : public QObject
{
    Q_OBJECT

public:
    /// `store` may be null, in which case there is no signing in.
    McpAuthorization(const McpEntry &entry, CredentialStore *store);

    /// Returns true if the server is reached over HTTP, and its entry gives it no token in another way.
    bool isAvailable() const;
    const QString &token() const { return m_token; }
    /// Returns true if the server takes the token, but wants one with more scopes for some calls.
    bool wantsMoreScope() const { return m_challenge.wantsMoreScope; }
    QString storageProblem() const;

    /// Looks for a stored or refreshed token after `refusal`. Fails with a message for the user if only a
    /// sign-in can help.
    QFuture<Result<void>> renew(const McpError &refusal);
    /// Begins a sign-in, or returns the one that already waits for the browser.
    QFuture<Result<PendingSignIn>> signIn();
    QFuture<Result<void>> signOut();
    /// Reads the keychain again if the server has a token, since another process may have signed out.
    void reload();

signals:
    /// Emitted when the token has changed, which another session may have caused.
    void tokenChanged();

private:
    void takeToken(const QString &token);

    const McpEntry m_entry;
    const QString m_name;
    CredentialStore *m_store;
    QString m_token;
    AuthChallenge m_challenge;
    LaterPtr<McpSignIn> m_signIn;
    QFuture<Result<PendingSignIn>> m_pending;
};

} // namespace systole
