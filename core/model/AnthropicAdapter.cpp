#include "core/model/AnthropicAdapter.h"

namespace systole {

void AnthropicAdapter::addHeaders(QNetworkRequest &http, const ModelRequest &request) const
{
    QByteArrayList betas{http.rawHeader("anthropic-beta")}; // The user's own headers may name betas too.
    if (request.taskBudget)
        betas.append("task-budgets-2026-03-13");
    if (request.model.usesFastMode())
        betas.append(request.model.fastMode.value_or(FastMode()).beta.toLatin1());
    betas.removeAll(QByteArray());
    if (!betas.isEmpty())
        http.setRawHeader("anthropic-beta", betas.join(','));
}

std::unique_ptr<StreamDecoder> AnthropicAdapter::decoder(const ModelRequest &request) const
{
    return std::make_unique<AnthropicDecoder>(request.model.id, request.cacheLifetime);
}

} // namespace systole
