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
    void watchForSilence(Milliseconds delay);
    void fail(ModelError error);

    QPointer<QNetworkReply> m_reply; ///< The network manager's; null once this stream is over.
    ApiAdapter &m_adapter;
    ModelInfo m_model;
    std::unique_ptr<StreamDecoder> m_decoder;
    SseParser m_parser;
    Clock &m_clock;
    Milliseconds m_idleTimeout;
    Milliseconds m_lastHeard;
    qint64 m_receivedBytes = 0;
    QByteArray m_start; ///< Of the body, which some servers make an error in JSON under status 200.
};

} // namespace systole
