#pragma once

#include "core/model/ModelClient.h"
#include "core/model/WindowProbe.h"

namespace systole {

/// Queries servers for the details of their models and caches the answers.
class ModelDirectory : public QObject
{
    Q_OBJECT

public:
    explicit ModelDirectory(ProviderConnection &connection);

    /// Implements ModelClient::describe().
    QFuture<Description> describe(const ModelInfo &model, CachePolicy cachePolicy);

private:
    void answer(const ModelInfo &model, CachePolicy cachePolicy, const Promise<Description> &promise);
    void queryServer(const ModelInfo &model, CachePolicy cachePolicy, const Promise<Description> &promise);

    ProviderConnection &m_connection;
    QHash<std::pair<QUrl, QString>, ProbedModel> m_known;
};

} // namespace systole
