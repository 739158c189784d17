#pragma once

#include "core/model/ApiAdapter.h"
#include "core/model/SseParser.h"

#include <QNetworkReply>
#include <QPointer>

namespace systole {

int httpStatusOf(const QNetworkReply &reply);

/// Why a finished reply brought no response. The request's key is masked in it.
ModelError failureOf(QNetworkReply &reply, const ApiAdapter &adapter, Milliseconds now);

/// Reads one streamed response from the network.
class HttpModelStream final : public ModelStream
{
    Q_OBJECT

public:
    HttpModelStream(QNetworkReply *reply, const ApiAdapter &adapter, std::unique_ptr<StreamDecoder> decoder,
                    Clock &clock, Milliseconds idleTimeout);
    ~HttpModelStream() override;

    void abort() override;

private:
    void readEvents();
    void handleEndOfBody();
    void watchForSilence(Milliseconds delay);
    void fail(const ModelError &error);

    QPointer<QNetworkReply> m_reply; ///< The network manager's; null once this stream is over.
    const ApiAdapter &m_adapter;
    std::unique_ptr<StreamDecoder> m_decoder;
    SseParser m_parser;
    Clock &m_clock;
    Milliseconds m_idleTimeout;
    Milliseconds m_lastHeard;
    qint64 m_receivedBytes = 0;
};

} // namespace systole
