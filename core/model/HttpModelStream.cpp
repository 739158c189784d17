#include "core/model/HttpModelStream.h"

#include <QDateTime>
#include <QTimer>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qint64 maxErrorBodyBytes = 64 << 10;
constexpr qint64 maxResponseBytes = 256 << 20;
constexpr Milliseconds idleTimeoutInToolCall = 5min;

std::optional<Milliseconds> retryAfter(const QNetworkReply &reply, Milliseconds now)
{
    const auto bounded = [](double milliseconds) {
        return Milliseconds(qint64(qBound(0.0, milliseconds, double(Milliseconds(24h).count()))));
    };
    bool isNumber = false;
    if (const double milliseconds = reply.rawHeader("retry-after-ms").toDouble(&isNumber); isNumber)
        return bounded(milliseconds);
    const QByteArray value = reply.rawHeader("retry-after");
    if (const double seconds = value.toDouble(&isNumber); isNumber)
        return bounded(seconds * 1000);
    const auto date =
        QDateTime::fromString(QString::fromLatin1(value).replace(u"GMT"_s, u"+0000"_s), Qt::RFC2822Date);
    return date.isValid() ? std::optional(bounded(date.toMSecsSinceEpoch() - now.count())) : std::nullopt;
}

/// Some gateways quote the key that they refuse.
QString withoutKey(QString text, const QNetworkRequest &request)
{
    for (const char *header : {"x-api-key", "authorization"}) {
        const QByteArray key = request.rawHeader(header).split(' ').last();
        if (key.size() >= 8)
            text.replace(QString::fromUtf8(key), u"[key]"_s);
    }
    return text;
}

} // namespace

int httpStatusOf(const QNetworkReply &reply)
{
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

ModelError failureOf(QNetworkReply &reply, const ApiAdapter &adapter, Milliseconds now)
{
    using enum ModelError::Kind;
    const int status = httpStatusOf(reply);
    if (status >= 400) {
        ModelError error = adapter.decodeError(status, reply.read(maxErrorBodyBytes));
        error.detail = withoutKey(error.detail, reply.request());
        error.retryAfter = retryAfter(reply, now);
        if (const QByteArray advice = reply.rawHeader("x-should-retry"); !advice.isEmpty())
            error.serverAdvisesRetry = advice == "true";
        return error;
    }
    if (status >= 300)
        return {Redirected, QString::fromUtf8(reply.rawHeader("location")), status};
    if (reply.error() == QNetworkReply::NoError)
        return {MalformedStream, u"it ended before its final event"_s};
    return {reply.error() == QNetworkReply::SslHandshakeFailedError ? Tls : Network,
            u"%1: %2"_s.arg(reply.url().host(), reply.errorString())};
}

HttpModelStream::HttpModelStream(QNetworkReply *reply, const ApiAdapter &adapter,
                                 std::unique_ptr<StreamDecoder> decoder, Clock &clock,
                                 Milliseconds idleTimeout)
    : m_reply(reply)
    , m_adapter(adapter)
    , m_decoder(std::move(decoder))
    , m_clock(clock)
    , m_idleTimeout(idleTimeout)
    , m_lastHeard(clock.now())
{
    connect(reply, &QNetworkReply::readyRead, this, &HttpModelStream::readEvents);
    connect(reply, &QNetworkReply::uploadProgress, this, [this] { m_lastHeard = m_clock.now(); });
    connect(reply, &QNetworkReply::finished, this, &HttpModelStream::handleEndOfBody);
    connect(reply, &QNetworkReply::finished, reply, &QObject::deleteLater);
    watchForSilence(idleTimeout);
}

HttpModelStream::~HttpModelStream()
{
    HttpModelStream::abort();
}

void HttpModelStream::abort()
{
    if (QNetworkReply *reply = std::exchange(m_reply, nullptr)) {
        reply->disconnect(this);
        reply->abort();
    }
}

void HttpModelStream::readEvents()
{
    m_lastHeard = m_clock.now();
    if (httpStatusOf(*m_reply) != 200) {
        if (m_reply->bytesAvailable() > maxErrorBodyBytes)
            fail(failureOf(*m_reply, m_adapter, m_clock.now()));
        return;
    }

    m_receivedBytes += m_reply->bytesAvailable();
    const auto frames = m_parser.feed(m_reply->readAll());
    if (!frames || m_receivedBytes > maxResponseBytes) {
        fail({ModelError::Kind::MalformedStream, u"it is too large"_s});
        return;
    }
    for (const QByteArray &data : *frames) {
        const auto events = m_decoder->decode(data);
        if (!events) {
            fail(events.error());
            return;
        }
        for (const StreamEvent &event : *events) {
            emit received(event);
            if (!m_reply)
                return; // The receiver hung up.
        }
        if (const auto reply = m_decoder->reply()) {
            // Letting the body end by itself keeps the connection for the next request.
            QNetworkReply *rest = std::exchange(m_reply, nullptr);
            rest->disconnect(this);
            m_clock.after(m_idleTimeout, rest, [rest] { rest->abort(); });
            emit completed(*reply);
            return;
        }
    }
}

void HttpModelStream::handleEndOfBody()
{
    if (m_reply->bytesAvailable() > 0)
        readEvents();
    if (m_reply)
        fail(failureOf(*m_reply, m_adapter, m_clock.now()));
}

void HttpModelStream::watchForSilence(Milliseconds delay)
{
    m_clock.after(delay, this, [this] {
        if (!m_reply)
            return;
        const Milliseconds limit =
            m_decoder->isInsideToolCall() ? std::max(m_idleTimeout, idleTimeoutInToolCall) : m_idleTimeout;
        const Milliseconds silence = m_clock.now() - m_lastHeard;
        if (silence < limit)
            watchForSilence(std::min(limit - silence, m_idleTimeout));
        else
            fail({ModelError::Kind::Stalled, u"nothing came for %1 s"_s.arg(limit / 1s)});
    });
}

void HttpModelStream::fail(const ModelError &error)
{
    abort();
    emit failed(error);
}

} // namespace systole
