#include "core/model/HttpModelStream.h"

#include "core/base/Http.h"
#include "core/model/ApiError.h"
#include "core/model/ReplyFailure.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qint64 maxResponseBytes = 256 << 20;
constexpr Milliseconds idleTimeoutInToolCall = 5min;

} // namespace

HttpModelStream::HttpModelStream(QNetworkReply *reply, std::unique_ptr<StreamDecoder> decoder,
                                 DropOption dropOption, Clock &clock, Milliseconds idleTimeout)
    : m_reply(reply)
    , m_decoder(std::move(decoder))
    , m_dropOption(std::move(dropOption))
    , m_clock(clock)
    , m_idleTimeout(idleTimeout)
    , m_lastActivity(clock.now())
{
    connect(reply, &QNetworkReply::readyRead, this, &HttpModelStream::readEvents);
    connect(reply, &QNetworkReply::uploadProgress, this, [this] { m_lastActivity = m_clock.now(); });
    connect(reply, &QNetworkReply::finished, this, &HttpModelStream::handleEndOfBody);
    connect(reply, &QNetworkReply::finished, reply, &QObject::deleteLater);
    scheduleIdleCheck(idleTimeout);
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
    m_lastActivity = m_clock.now();
    if (httpStatusOf(*m_reply) != 200) {
        if (m_reply->bytesAvailable() > maxErrorBodyBytes)
            fail(failureOf(*m_reply, m_clock.now()));
        return;
    }

    const QByteArray bytes = m_reply->readAll();

    m_receivedBytes += bytes.size();
    const auto frames = m_parser.feed(bytes);
    if (!frames || m_receivedBytes > maxResponseBytes) {
        fail({ModelError::Kind::MalformedStream, u"it is too large"_s});
        return;
    }
    if (!frames->isEmpty())
        m_plainBody.reset();
    else if (m_plainBody)
        *m_plainBody += bytes;
    decode(*frames);
}

void HttpModelStream::decode(const QByteArrayList &frames)
{
    for (const QByteArray &data : frames) {
        const auto events = m_decoder->decode(data);
        if (!events) {
            fail(withoutKey(events.error(), m_reply->request()));
            return;
        }
        for (const StreamEvent &event : *events) {
            emit received(event);
            if (!m_reply)
                return; // A connected slot aborted the stream.
        }
        if (const auto reply = m_decoder->reply()) {
            // Letting the body finish keeps the connection open for the next request.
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
    const QByteArray plainBody = m_plainBody.value_or(QByteArray());
    const QJsonObject plain = QJsonDocument::fromJson(plainBody).object();
    if (m_reply)
        decode(m_decoder->eventsFor(plain));
    if (!m_reply)
        return;
    if (const auto reply = m_decoder->replyAtEnd()) {
        m_reply = nullptr;
        emit completed(*reply);
    } else if (plain.contains(u"error") || plain[u"object"] == u"error"_s) {
        fail(withoutKey(apiError(0, plainBody), m_reply->request()));
    } else {
        fail(failureOf(*m_reply, m_clock.now()));
    }
}

void HttpModelStream::scheduleIdleCheck(Milliseconds delay)
{
    m_clock.after(delay, this, [this] {
        if (!m_reply)
            return;
        const Milliseconds limit =
            m_decoder->isInsideToolCall() ? std::max(m_idleTimeout, idleTimeoutInToolCall) : m_idleTimeout;
        const Milliseconds silence = m_clock.now() - m_lastActivity;
        if (silence < limit)
            scheduleIdleCheck(std::min(limit - silence, m_idleTimeout));
        else
            fail({ModelError::Kind::Stalled, u"nothing came for %1 s"_s.arg(limit / 1s)});
    });
}

void HttpModelStream::fail(ModelError error)
{
    abort();
    // After an error inside the stream, events have been passed on, so only an ordinary retry is possible.
    error.optionWasDropped = m_dropOption(error) && error.httpStatus != 0;
    emit failed(error);
}

} // namespace systole
