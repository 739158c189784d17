#pragma once

#include "core/model/ModelClient.h"
#include "core/model/RetryPolicy.h"

namespace systole {

/// One request, sent again until it succeeds or its failure is final.
class ModelCall : public QObject
{
    Q_OBJECT

public:
    ModelCall(ModelClient &client, Clock &clock, ModelRequest request, int maxRetries);

    void start();

    /// Cuts a wait short; does nothing while an attempt runs.
    void retryNow();

    /// Hangs up without a further signal.
    void abort();

signals:
    void attemptStarted();
    void received(const systole::StreamEvent &event);
    /// What the attempt has sent so far is void.
    void attemptFailed(const systole::RetryWait &wait);
    void completed(const systole::Reply &reply);
    void failed(const systole::ModelError &error);

private:
    void handleFailure(const ModelError &error);

    ModelClient &m_client;
    Clock &m_clock;
    ModelRequest m_request;
    int m_maxRetries;
    int m_retries = 0;
    bool m_waiting = false;
    LaterPtr<ModelStream> m_stream;
};

} // namespace systole
