#pragma once

#include "core/model/ApiAdapter.h"

#include <QNetworkAccessManager>

namespace systole {

/// Speaks one API to one endpoint. Create it on the thread that uses it.
class HttpModelClient final : public ModelClient
{
public:
    /// `endpoint` is asked for each request, so that a new key counts at once.
    HttpModelClient(std::unique_ptr<ApiAdapter> adapter, std::function<Endpoint()> endpoint, Clock &clock,
                    Milliseconds idleTimeout);

    LaterPtr<ModelStream> stream(const ModelRequest &request) override;

    /// Tries the address and the key with a request that costs nothing, and gives the time that it took.
    QFuture<std::expected<Milliseconds, ModelError>> testConnection();

private:
    std::unique_ptr<ApiAdapter> m_adapter;
    std::function<Endpoint()> m_endpoint;
    Clock &m_clock;
    Milliseconds m_idleTimeout;
    QNetworkAccessManager m_network;
};

} // namespace systole
