#pragma once

#include "core/rpc/RpcMessage.h"

namespace systole {

/// Carries out the requests of a client that stand for a function of Backend.
class BackendRequestHandler : public QObject
{
    Q_OBJECT

public:
    explicit BackendRequestHandler(Backend &backend);
    ~BackendRequestHandler() override;

    QFuture<Result<RpcValue>> handle(const BackendRequest &data);

private:
    /// Calls `work` with `provider`, completed by the headers and the key helper of this machine's settings.
    /// Those never cross the link.
    template <typename Work>
    auto withAccess(const Provider &provider, const Work &work);

    Backend &m_backend;
    std::stop_source m_search;
};

} // namespace systole
