#pragma once

#include "core/model/ApiAdapter.h"
#include "core/model/ModelDirectory.h"

#include <map>

namespace systole {

/// Sends each request to its model's provider, in that provider's API. Create it on the thread that uses it.
class HttpModelClient final : public ModelClient
{
public:
    /// Without an `idleTimeout`, it depends on the server.
    HttpModelClient(KeyStore &keys, Clock &clock, std::optional<Milliseconds> idleTimeout = std::nullopt);

    QFuture<Description> describe(const ModelInfo &model, CachePolicy cachePolicy) override;
    LaterPtr<ModelStream> stream(const ModelRequest &request) override;
    QFuture<bool> rereadKey(const Provider &provider) override { return m_link.keys().reread(provider); }

private:
    LaterPtr<ModelStream> send(const ModelRequest &request);

    ProviderConnection m_link;
    ModelDirectory m_directory;
    std::optional<Milliseconds> m_idleTimeout;
    std::map<Api, std::unique_ptr<ApiAdapter>> m_adapters;
};

} // namespace systole
