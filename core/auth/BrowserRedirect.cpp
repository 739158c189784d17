#include "core/auth/BrowserRedirect.h"

#include "core/base/Text.h"

#include <QCryptographicHash>
#include <QRandomGenerator>
#include <QTcpSocket>
#include <QTimer>
#include <span>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxRequestHeadBytes = 64 << 10;
constexpr std::chrono::minutes signInTimeout(10);

QString base64Url(const QByteArray &bytes)
{
    return QString::fromLatin1(
        bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals));
}

} // namespace

QString randomSecret()
{
    std::array<quint32, 8> words{};
    QRandomGenerator::system()->fillRange(words.data(), words.size());
    return base64Url(QByteArrayView(std::as_bytes(std::span(words))).toByteArray());
}

BrowserRedirect::BrowserRedirect()
{
    connect(&m_server, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket *socket = m_server.nextPendingConnection()) {
            socket->setReadBufferSize(maxRequestHeadBytes);
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] { answer(*socket); });
            connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        }
    });
    QTimer::singleShot(signInTimeout, this, [this] {
        m_server.close();
        m_fields.resolve(fail(ErrorKind::Cancelled, tr("The sign-in was not finished within ten minutes.")));
    });
}

Result<void> BrowserRedirect::listen(const QString &host, quint16 port, const QString &path)
{
    if (!m_server.listen(QHostAddress::LocalHost, port))
        return fail(ErrorKind::Unavailable,
                    tr("Systole cannot wait for the browser on port %1: %2")
                        .arg(QString::number(port), m_server.errorString()));
    m_uri = QUrl(u"http://%1:%2%3"_s.arg(host, QString::number(m_server.serverPort()), path));
    return {};
}

Result<QUrl> BrowserRedirect::authorizationUrl(QUrl endpoint, FormFields fields) const
{
    if (!isSecureAddress(endpoint))
        return fail(ErrorKind::InvalidInput,
                    tr("“%1” is not an https address, so Systole does not open it.")
                        .arg(endpoint.toString(QUrl::RemoveQuery)));
    fields.insert({{u"response_type"_s, u"code"_s},
                   {u"redirect_uri"_s, uri()},
                   {u"state"_s, m_state},
                   {u"code_challenge"_s,
                    base64Url(QCryptographicHash::hash(m_verifier.toLatin1(), QCryptographicHash::Sha256))},
                   {u"code_challenge_method"_s, u"S256"_s}});
    FormFields all = decodeForm(endpoint.query(QUrl::FullyEncoded).toLatin1());
    all.insert(fields);
    endpoint.setQuery(QString::fromLatin1(encodeForm(all)));
    return endpoint;
}

Result<FormFields> BrowserRedirect::grantFor(const FormFields &callback) const
{
    if (callback.contains(u"error"_s) || callback.value(u"code"_s).isEmpty())
        return fail(ErrorKind::Unavailable,
                    tr("The server has not let you in (%1).")
                        .arg(abridged(QStringList{callback.value(u"error"_s, u"no code"_s),
                                                  callback.value(u"error_description"_s)}
                                          .join(u' ')
                                          .simplified(),
                                      500)));
    return FormFields{{u"grant_type"_s, u"authorization_code"_s},
                      {u"code"_s, callback.value(u"code"_s)},
                      {u"code_verifier"_s, m_verifier},
                      {u"redirect_uri"_s, uri()}};
}

/// Any page or program can reach the port, so a request without the state changes nothing.
void BrowserRedirect::answer(QTcpSocket &socket)
{
    const QByteArray head = socket.peek(maxRequestHeadBytes);
    if (!head.contains("\r\n\r\n") && head.size() < maxRequestHeadBytes)
        return;
    socket.disconnect(this);
    socket.skip(head.size());
    const QByteArrayList target =
        head.first(std::max<qsizetype>(head.indexOf('\r'), 0)).split(' ').value(1).split('?');
    const FormFields fields = decodeForm(target.sliced(1).join('?'));
    const bool isAwaited = target.first() == m_uri.path().toUtf8() && fields.value(u"state"_s) == m_state;
    const QByteArray page = (isAwaited ? tr("You can close this tab, and go back to Systole.")
                                       : tr("Systole is not waiting for this sign-in."))
                                .toUtf8();
    socket.write("HTTP/1.1 " + QByteArray(isAwaited ? "200 OK" : "400 Bad Request")
                 + "\r\nContent-Type: text/plain; charset=utf-8\r\nCache-Control: no-store\r\nConnection: "
                   "close\r\nContent-Length: "
                 + QByteArray::number(page.size()) + "\r\n\r\n" + page);
    socket.flush();
    socket.disconnectFromHost();
    if (isAwaited)
        m_fields.resolve(fields);
}

} // namespace systole
