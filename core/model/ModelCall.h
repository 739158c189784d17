#pragma once

#include "core/model/ModelClient.h"
#include "core/model/RetryPolicy.h"

namespace systole {

/// One request, sent again until it succeeds or its failure is final.
class ModelCall : public QObject
{
    Q_OBJECT

public:
    struct Options {
        int maxRetries = 0;
        bool hasFallback = false; ///< Then three overloads running are final.
    };

    ModelCall(ModelClient &client, Clock &clock, ModelRequest request, const Options &options);

    const ModelRequest &request() const { return m_request; }
    bool isWaiting() const { return m_waiting; }

    void start();

    /// Cuts a wait short; does nothing while an attempt runs.
    void retryNow();

    /// Hangs up. Only usageReported() can follow, at once.
    void abort();

signals:
    void attemptStarted();
    void received(const systole::StreamEvent &event);
    /// Once for each attempt that got as far as being billed.
    void usageReported(const systole::UsageRecord &usageRecord);
    /// What the attempt has sent so far is void.
    void attemptFailed(const systole::RetryWait &wait);
    void completed(const systole::Reply &reply);
    void failed(const systole::ModelError &error);

private:
    void handleFailure(const ModelError &error);
    void tryFreshKey(const ModelError &error);
    void settleBill();

    ModelClient &m_client;
    Clock &m_clock;
    ModelRequest m_request;
    Options m_options;
    int m_retries = 0;
    int m_overloadsRunning = 0;
    bool m_triedFreshKey = false;
    bool m_waiting = false;
    std::optional<Usage> m_unbilled;
    qint64 m_unbilledLength = 0; ///< Of the text that has come.
    LaterPtr<ModelStream> m_stream;
};

} // namespace systole
