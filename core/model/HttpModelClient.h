#pragma once

#include "core/model/ApiAdapter.h"
#include "core/model/ModelDirectory.h"

#include <map>

namespace systole {

/// Sends each request over HTTP to the model's provider, using that provider's API. Create the client on the
/// thread that uses it.
class HttpModelClient final : public ModelClient
{
public:
    /// If `idleTimeout` is not given, the timeout depends on the provider.
    HttpModelClient(KeyStore &keys, Clock &clock, std::optional<Milliseconds> idleTimeout = std::nullopt);

    QFuture<Description> describe(const ModelInfo &model, CachePolicy cachePolicy) override;
    LaterPtr<ModelStream> stream(const ModelRequest &request) override;
    QFuture<bool> rereadKey(const Provider &provider) override
    {
        return m_connection.keys().reread(provider);
    }

private:
    LaterPtr<ModelStream> send(ModelRequest request);
    bool pauseFastMode(const ModelError &error);

    ProviderConnection m_connection;
    ModelDirectory m_directory;
    std::optional<Milliseconds> m_idleTimeout;
    std::optional<Milliseconds> m_fastModeResumes;
    std::map<Api, std::unique_ptr<ApiAdapter>> m_adapters;
};

} // namespace systole
