#include "core/model/AnthropicAdapter.h"

namespace systole {

void AnthropicAdapter::addHeaders(QNetworkRequest &http, const ModelRequest &request) const
{
    if (request.taskBudget)
        http.setRawHeader("anthropic-beta", "task-budgets-2026-03-13");
}

std::unique_ptr<StreamDecoder> AnthropicAdapter::decoder(const ModelRequest &request) const
{
    return std::make_unique<AnthropicDecoder>(request.model.id, request.cacheLifetime);
}

} // namespace systole
