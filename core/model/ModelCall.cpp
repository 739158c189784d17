#include "core/model/ModelCall.h"

#include "core/conversation/TokenEstimate.h"
#include "core/model/PromptSize.h"

#include <QRandomGenerator>

namespace systole {
namespace {

constexpr int overloadsBeforeFallback = 3;
constexpr int smallestOutputLimit = 1000;

std::optional<double> costOf(const Usage &usage, const Charge &charge, const ModelInfo &model)
{
    if (charge.dollars || !model.prices)
        return charge.dollars;
    return model.prices->costOf(usage) * (charge.isFast && model.fastMode ? model.fastMode->priceFactor : 1);
}

/// A user with a plan has no key that could be at fault.
ModelError forUser(ModelError error, const ModelInfo &model)
{
    if (model.provider.usesPlan() && error.kind == ModelError::Kind::Authentication)
        error.kind = error.httpStatus == 403 ? ModelError::Kind::Forbidden : ModelError::Kind::SignedOut;
    return error;
}

} // namespace

ModelCall::ModelCall(ModelClient &client, Clock &clock, ModelRequest request, const Options &options)
    : m_client(client)
    , m_clock(clock)
    , m_request(std::move(request))
    , m_options(options)
{
}

void ModelCall::start()
{
    m_waiting = false;
    m_stream = m_client.stream(m_request);
    m_stream->setParent(this);
    connect(m_stream.get(), &ModelStream::received, this, [this](const StreamEvent &event) {
        if (const auto *usage = std::get_if<Usage>(&event))
            m_unreportedUsage = *usage;
        else if (const auto *delta = std::get_if<Delta>(&event))
            m_receivedLength += delta->text.size();
        emit received(event);
    });
    connect(m_stream.get(), &ModelStream::completed, this, [this](const Reply &reply) {
        m_unreportedUsage = reply.message.usage == Usage()
            ? estimatedUsage(m_request, estimateTokens(reply.message))
            : reply.message.usage;
        reportUsage();
        emit completed(reply);
    });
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
    reportUsage();
    m_stream.reset();
}

void ModelCall::handleFailure(const ModelError &error)
{
    reportUsage();
    if (error.optionWasDropped) {
        start();
        return;
    }
    if (const int limit = error.affordableOutput.value_or(0);
        limit >= smallestOutputLimit && limit < m_request.maxOutputTokens) {
        m_request.maxOutputTokens = limit;
        start();
        return;
    }
    if (error.kind == ModelError::Kind::Authentication && !std::exchange(m_triedFreshKey, true)) {
        tryFreshKey(error);
        return;
    }
    m_consecutiveOverloads = error.kind == ModelError::Kind::Overloaded ? m_consecutiveOverloads + 1 : 0;
    const auto wait =
        planRetry(error, ++m_retries, m_options.maxRetries, QRandomGenerator::global()->generateDouble());
    if (!wait || (m_options.hasFallback && m_consecutiveOverloads == overloadsBeforeFallback)) {
        emit failed(forUser(error, m_request.model));
        return;
    }
    m_waiting = true;
    m_clock.after(wait->delay, this, [this, retry = m_retries] {
        if (retry == m_retries)
            retryNow();
    });
    emit attemptFailed(*wait);
}

void ModelCall::tryFreshKey(const ModelError &error)
{
    whenFinished(m_client.rereadKey(m_request.model.provider), this, [this, error](bool changed) {
        if (!m_stream)
            return; // The call was aborted during the key lookup.
        if (changed)
            start();
        else
            emit failed(forUser(error, m_request.model));
    });
}

void ModelCall::reportUsage()
{
    const ModelInfo &model = m_request.model;
    if (const qint64 length = std::exchange(m_receivedLength, 0); length > 0 && !m_unreportedUsage)
        m_unreportedUsage = estimatedUsage(m_request, length / bytesPerToken);
    if (const auto usage = std::exchange(m_unreportedUsage, std::nullopt))
        emit usageReported({model.id, m_request.source, *usage, costOf(*usage, m_stream->charge(), model)});
}

} // namespace systole
