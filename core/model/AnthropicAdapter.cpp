#include "core/model/AnthropicAdapter.h"

#include "core/model/AnthropicDecoder.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QNetworkRequest authorised(const Endpoint &endpoint, const QString &path)
{
    QNetworkRequest request(endpoint.url(path));
    request.setRawHeader("anthropic-version", "2026-10-21");
    request.setRawHeader("x-api-key", endpoint.apiKey.toUtf8());
    return request;
}

} // namespace

QNetworkRequest AnthropicAdapter::streamRequest(const Endpoint &endpoint, const ModelRequest &request) const
{
    QNetworkRequest http = authorised(endpoint, u"messages"_s);
    if (request.taskBudget)
        http.setRawHeader("anthropic-beta", "task-budgets-2026-03-13");
    return http;
}

QNetworkRequest AnthropicAdapter::modelListRequest(const Endpoint &endpoint) const
{
    return authorised(endpoint, u"models"_s);
}

std::unique_ptr<StreamDecoder> AnthropicAdapter::decoder(const ModelRequest &request) const
{
    return std::make_unique<AnthropicDecoder>(request.model.id, request.cacheLifetime);
}

ModelError AnthropicAdapter::decodeError(int httpStatus, const QByteArray &body) const
{
    return anthropicError(httpStatus, body);
}

} // namespace systole
