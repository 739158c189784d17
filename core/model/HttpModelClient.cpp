#include "core/model/HttpModelClient.h"

#include "core/model/HttpModelStream.h"
#include "core/model/OllamaGuard.h"
#include "core/model/PromptSize.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

/// Anthropic sends pings while a model thinks.
constexpr Milliseconds anthropicIdleTimeout = 3min;
/// A gateway may send nothing while a model thinks, and a self-hosted server nothing while it loads one.
constexpr Milliseconds usualIdleTimeout = 5min;
/// Each change of speed loses the prompt cache, so fast mode is not tried again soon.
constexpr Milliseconds fastModePause = 10min;

} // namespace

HttpModelClient::HttpModelClient(KeyStore &keys, Clock &clock, std::optional<Milliseconds> idleTimeout)
    : m_connection(keys, clock)
    , m_directory(m_connection)
    , m_idleTimeout(idleTimeout)
{
}

QFuture<Description> HttpModelClient::describe(const ModelInfo &model, CachePolicy cachePolicy)
{
    return m_directory.describe(model, cachePolicy);
}

LaterPtr<ModelStream> HttpModelClient::stream(const ModelRequest &request)
{
    const ModelInfo &model = request.model;
    if (model.server == ServerKind::Ollama
        && (model.windowIsGuessed || tokenUpperBound(request) > model.contextWindow))
        return LaterPtr<ModelStream>(
            new OllamaGuard(m_connection, request, [this, request] { return send(request); }));
    return send(request);
}

LaterPtr<ModelStream> HttpModelClient::send(ModelRequest request)
{
    Provider &provider = request.model.provider;
    if (m_fastModeResumes && m_connection.clock().now() < *m_fastModeResumes)
        provider.isFast = false;
    std::unique_ptr<ApiAdapter> &adapter = m_adapters[provider.api];
    if (!adapter)
        adapter = makeAdapter(provider.api);

    QNetworkRequest http = m_connection.requestTo(provider, provider.apiUrl(adapter->path()));
    http.setRawHeader("Accept", "text/event-stream");
    http.setRawHeader("X-Query-Source", querySourceNames.name(request.source).toLatin1());
    adapter->addHeaders(http, request);
    const auto dropOption = [this, &adapter, model = request.model](const ModelError &error) {
        return (model.usesFastMode() && pauseFastMode(error)) || adapter->dropRejectedOption(model, error);
    };
    const bool isAnthropic = provider.api == Api::Messages && provider.isPublicService();
    return LaterPtr<ModelStream>(new HttpModelStream(
        m_connection.post(http, adapter->encode(request)), adapter->decoder(request), dropOption,
        m_connection.clock(), m_idleTimeout.value_or(isAnthropic ? anthropicIdleTimeout : usualIdleTimeout)));
}

/// Returns true if `error` refuses fast mode. That has limits of its own, so normal speed may work at once.
bool HttpModelClient::pauseFastMode(const ModelError &error)
{
    using enum ModelError::Kind;
    static const QRegularExpression namesFastMode(uR"(\bspeed\b|\bfast\b)"_s,
                                                  QRegularExpression::CaseInsensitiveOption);
    if (error.kind != RateLimited && error.kind != Overloaded && !error.detail.contains(namesFastMode))
        return false;
    m_fastModeResumes = m_connection.clock().now() + fastModePause;
    emit fastModePaused(error);
    return true;
}

} // namespace systole
