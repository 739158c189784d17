#pragma once

#include "core/model/ModelClient.h"
#include "core/model/WindowProbe.h"

namespace systole {

/// Asks servers about their models, and remembers the answers.
class ModelDirectory : public QObject
{
    Q_OBJECT

public:
    explicit ModelDirectory(ProviderConnection &link);

    /// As ModelClient::describe().
    QFuture<Description> describe(const ModelInfo &model, CachePolicy cachePolicy);

private:
    void answer(const ModelInfo &model, CachePolicy cachePolicy, const Promise<Description> &promise);
    void inquire(const ModelInfo &model, CachePolicy cachePolicy, const Promise<Description> &promise);

    ProviderConnection &m_link;
    QHash<std::pair<QUrl, QString>, ProbedModel> m_known;
};

} // namespace systole
