#pragma once

#include "core/model/ModelClient.h"
#include "core/model/RetryPolicy.h"

namespace systole {

/// Sends one model request and retries it until it succeeds or fails for good.
class ModelCall : public QObject
{
    Q_OBJECT

public:
    struct Options {
        int maxRetries = 0;
        bool hasFallback = false; ///< If true, the call fails after three consecutive overload errors.
    };

    ModelCall(ModelClient &client, Clock &clock, ModelRequest request, const Options &options);

    const ModelRequest &request() const { return m_request; }
    /// Returns true during the delay before a retry.
    bool isWaiting() const { return m_waiting; }

    void start();

    /// Skips the rest of the retry delay. Has no effect while an attempt is running.
    void retryNow();

    /// Aborts the call. It may emit usageReported() before returning, and emits no other signal.
    void abort();

signals:
    void attemptStarted();
    void received(const systole::StreamEvent &event);
    /// Emitted once for each attempt that got far enough to be charged for.
    void usageReported(const systole::UsageRecord &usageRecord);
    /// Emitted when a retry is scheduled. Receivers must discard the failed attempt's events.
    void attemptFailed(const systole::RetryWait &wait);
    void completed(const systole::Reply &reply);
    void failed(const systole::ModelError &error);

private:
    void handleFailure(const ModelError &error);
    void tryFreshKey(const ModelError &error);
    void reportUsage();

    ModelClient &m_client;
    Clock &m_clock;
    ModelRequest m_request;
    Options m_options;
    int m_retries = 0;
    int m_consecutiveOverloads = 0;
    bool m_triedFreshKey = false;
    bool m_waiting = false;
    std::optional<Usage> m_unreportedUsage;
    qint64 m_receivedLength = 0; ///< The length of the text received in this attempt.
    LaterPtr<ModelStream> m_stream;
};

} // namespace systole
