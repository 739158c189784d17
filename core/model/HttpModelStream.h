#pragma once

#include "core/model/ApiAdapter.h"
#include "core/model/SseParser.h"

#include <QNetworkReply>
#include <QPointer>

namespace systole {

/// Reads one streamed response from the network.
class HttpModelStream final : public ModelStream
{
    Q_OBJECT

public:
    HttpModelStream(QNetworkReply *reply, ApiAdapter &adapter, const ModelRequest &request, Clock &clock,
                    Milliseconds idleTimeout);
    ~HttpModelStream() override;

    void abort() override;

private:
    void readEvents();
    void handleEndOfBody();
    void scheduleIdleCheck(Milliseconds delay);
    void fail(ModelError error);

    QPointer<QNetworkReply> m_reply; ///< Owned by the network manager; null once this stream has ended.
    ApiAdapter &m_adapter;
    ModelInfo m_model;
    std::unique_ptr<StreamDecoder> m_decoder;
    SseParser m_parser;
    Clock &m_clock;
    Milliseconds m_idleTimeout;
    Milliseconds m_lastActivity;
    qint64 m_receivedBytes = 0;
    /// The start of the body, kept because some servers send a JSON error with status 200.
    QByteArray m_start;
};

} // namespace systole
