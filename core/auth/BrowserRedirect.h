#pragma once

#include "core/auth/AuthRequest.h"
#include "core/base/Async.h"

#include <QTcpServer>

namespace systole {

/// A sign-in that waits for the user to visit `url`.
struct PendingSignIn {
    QUrl url;
    QFuture<Result<void>> finished;
};

/// Returns 256 random bits as URL-safe text.
QString randomSecret();

/// The browser's part of OAuth's authorization code flow with PKCE: makes the address for the user to visit,
/// and listens on loopback for the browser to come back.
class BrowserRedirect : public QObject
{
    Q_OBJECT

public:
    BrowserRedirect();

    /// Listens on `port`, or on a free port if that is 0. `host` and `path` only spell the redirect URI.
    Result<void> listen(const QString &host, quint16 port, const QString &path);
    quint16 port() const { return m_server.serverPort(); }
    QString uri() const { return m_uri.toString(); }

    /// Returns the address at `endpoint` for the user to visit. `fields` are the client's id and the like.
    Result<QUrl> authorizationUrl(QUrl endpoint, FormFields fields) const;
    /// Returns the fields with which the browser has come back, once their state has been checked. Fails
    /// after ten minutes.
    QFuture<Result<FormFields>> fields() const { return m_fields.future(); }
    /// Returns the fields that redeem the code in `callback`, or the error that the server has put there.
    Result<FormFields> grantFor(const FormFields &callback) const;

private:
    void answer(QTcpSocket &socket);

    const QString m_state = randomSecret();
    const QString m_verifier = randomSecret();
    QTcpServer m_server;
    QUrl m_uri;
    Promise<Result<FormFields>> m_fields;
};

} // namespace systole
