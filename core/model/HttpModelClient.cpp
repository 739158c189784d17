#include "core/model/HttpModelClient.h"

#include "core/model/HttpModelStream.h"
#include "core/model/OllamaGuard.h"
#include "core/model/PromptSize.h"

using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr Milliseconds usualIdleTimeout = 90s;
/// A self-hosted server sends no data while it loads the model and processes the prompt.
constexpr Milliseconds selfHostedIdleTimeout = 5min;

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

LaterPtr<ModelStream> HttpModelClient::send(const ModelRequest &request)
{
    const Provider &provider = request.model.provider;
    std::unique_ptr<ApiAdapter> &adapter = m_adapters[provider.api];
    if (!adapter)
        adapter = makeAdapter(provider.api);

    QNetworkRequest http = m_connection.requestTo(provider, provider.apiUrl(adapter->path()));
    http.setRawHeader("Accept", "text/event-stream");
    http.setRawHeader("X-Query-Source", querySourceNames.name(request.source).toLatin1());
    adapter->addHeaders(http, request);
    const Milliseconds idleTimeout =
        m_idleTimeout.value_or(request.model.isSelfHosted() ? selfHostedIdleTimeout : usualIdleTimeout);
    return LaterPtr<ModelStream>(new HttpModelStream(m_connection.post(http, adapter->encode(request)),
                                                     *adapter, request, m_connection.clock(), idleTimeout));
}

} // namespace systole
