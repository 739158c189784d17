#include "core/model/ModelCall.h"

#include <QRandomGenerator>

namespace systole {

ModelCall::ModelCall(ModelClient &client, Clock &clock, ModelRequest request, int maxRetries)
    : m_client(client)
    , m_clock(clock)
    , m_request(std::move(request))
    , m_maxRetries(maxRetries)
{
}

void ModelCall::start()
{
    m_waiting = false;
    m_stream = m_client.stream(m_request);
    connect(m_stream.get(), &ModelStream::received, this, &ModelCall::received);
    connect(m_stream.get(), &ModelStream::completed, this, &ModelCall::completed);
    connect(m_stream.get(), &ModelStream::failed, this, &ModelCall::handleFailure);
    emit attemptStarted();
}

void ModelCall::retryNow()
{
    if (m_waiting)
        start();
}

void ModelCall::abort()
{
    m_waiting = false;
    if (m_stream)
        m_stream->abort();
    m_stream.reset();
}

void ModelCall::handleFailure(const ModelError &error)
{
    const auto wait =
        planRetry(error, ++m_retries, m_maxRetries, QRandomGenerator::global()->generateDouble());
    if (!wait) {
        emit failed(error);
        return;
    }
    m_waiting = true;
    m_clock.after(wait->delay, this, [this, retry = m_retries] {
        if (retry == m_retries)
            retryNow();
    });
    emit attemptFailed(*wait);
}

} // namespace systole
