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
    /// Returns true if the error rejects an option that the next request will leave out.
    using DropOption = std::function<bool(const ModelError &)>;

    HttpModelStream(QNetworkReply *reply, std::unique_ptr<StreamDecoder> decoder, DropOption dropOption,
                    Clock &clock, Milliseconds idleTimeout);
    ~HttpModelStream() override;

    void abort() override;
    Charge charge() const override { return m_decoder->charge(); }

private:
    void readEvents();
    void decode(const QByteArrayList &frames);
    void handleEndOfBody();
    void scheduleIdleCheck(Milliseconds delay);
    void fail(ModelError error);

    QPointer<QNetworkReply> m_reply; ///< Owned by the network manager; null once this stream has ended.

    std::unique_ptr<StreamDecoder> m_decoder;
    DropOption m_dropOption;
    SseParser m_parser;
    Clock &m_clock;
    Milliseconds m_idleTimeout;
    Milliseconds m_lastActivity;
    qint64 m_receivedBytes = 0;
    /// The body, until its first event. Some servers send a whole answer or an error as plain JSON.
    std::optional<QByteArray> m_plainBody = QByteArray();
};

} // namespace systole
