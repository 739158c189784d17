#include "core/model/HttpModelClient.h"

#include "core/model/HttpModelStream.h"
#include "core/model/OllamaGuard.h"
#include "core/model/PromptSize.h"

using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr Milliseconds usualIdleTimeout = 90s;
/// Such a server says nothing while it loads the model and reads the prompt.
constexpr Milliseconds selfHostedIdleTimeout = 5min;

} // namespace

HttpModelClient::HttpModelClient(KeyStore &keys, Clock &clock, std::optional<Milliseconds> idleTimeout)
    : m_link(keys, clock)
    , m_directory(m_link)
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
        && (model.windowIsGuessed || mostTokens(request) > model.contextWindow))
        return LaterPtr<ModelStream>(
            new OllamaGuard(m_link, request, [this, request] { return send(request); }));
    return send(request);
}

LaterPtr<ModelStream> HttpModelClient::send(const ModelRequest &request)
{
    const Provider &provider = request.model.provider;
    std::unique_ptr<ApiAdapter> &adapter = m_adapters[provider.api];
    if (!adapter)
        adapter = makeAdapter(provider.api);

    QNetworkRequest http = m_link.requestTo(provider, provider.apiUrl(adapter->path()));
    http.setRawHeader("Accept", "text/event-stream");
    http.setRawHeader("X-Query-Source", querySourceNames.name(request.source).toLatin1());
    adapter->addHeaders(http, request);
    const Milliseconds idleTimeout =
        m_idleTimeout.value_or(request.model.isSelfHosted() ? selfHostedIdleTimeout : usualIdleTimeout);
    return LaterPtr<ModelStream>(new HttpModelStream(m_link.post(http, adapter->encode(request)), *adapter,
                                                     request, m_link.clock(), idleTimeout));
}

} // namespace systole
