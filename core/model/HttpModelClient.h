#pragma once

#include "core/model/ApiAdapter.h"

#include <QNetworkAccessManager>

namespace systole {

/// Speaks one API to one endpoint. Create it on the thread that uses it.
class HttpModelClient final : public ModelClient
{
public:
    struct Credentials {
        std::function<Endpoint()> current; ///< Asked for each request, so that a new key counts at once.
        std::function<QFuture<bool>()> reread = [] { return readyFuture(false); };
    };

    HttpModelClient(std::unique_ptr<ApiAdapter> adapter, Credentials credentials, Clock &clock,
                    Milliseconds idleTimeout);

    LaterPtr<ModelStream> stream(const ModelRequest &request) override;
    QFuture<bool> rereadKey() override { return m_credentials.reread(); }

    /// Tries the address and the key with a request that costs nothing, and gives the time that it took.
    QFuture<std::expected<Milliseconds, ModelError>> testConnection();

private:
    std::unique_ptr<ApiAdapter> m_adapter;
    Credentials m_credentials;
    Clock &m_clock;
    Milliseconds m_idleTimeout;
    QNetworkAccessManager m_network;
};

} // namespace systole
