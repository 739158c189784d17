#include "core/model/ModelDirectory.h"

namespace systole {
namespace {

using Kind = ModelError::Kind;

std::optional<Kind> whatIsMissing(const ModelInfo &model, bool hasKey)
{
    if (model.provider.baseUrl.isEmpty())
        return Kind::NoAddress;
    if (model.needsKey() && !hasKey)
        return Kind::NoKey;
    return model.id.isEmpty() && !model.provider.isLocal() ? std::optional(Kind::NoModel) : std::nullopt;
}

ServedModel entryFor(const QString &id, const QList<ServedModel> &models)
{
    if (id.isEmpty())
        return firstLocalModel(models);
    const auto listed =
        std::ranges::find_if(models, [&id](const ServedModel &model) { return model.matchesName(id); });
    // A llama.cpp server with a single model accepts any model name.
    const bool servesOnlyOne = models.size() == 1 && models.first().server == ServerKind::LlamaCpp;
    return listed != models.end() ? *listed : servesOnlyOne ? models.first() : ServedModel{id};
}

} // namespace

ModelDirectory::ModelDirectory(ProviderConnection &connection)
    : m_connection(connection)
{
}

QFuture<Description> ModelDirectory::describe(const ModelInfo &model, CachePolicy cachePolicy)
{
    const Promise<Description> promise;
    whenFinishedOrNow(m_connection.keys().find(model.provider), this, [=, this](bool hasKey) {
        const KeyStore &keys = m_connection.keys();
        if (!hasKey && (model.provider.usesPlan() || !keys.helperFailure(model.provider).isEmpty()))
            promise.resolve(std::unexpected(keys.missingKeyError(model.provider)));
        else if (const auto missing = whatIsMissing(model, hasKey))
            promise.resolve(std::unexpected(ModelError{*missing, model.provider.title}));
        else
            answer(model, cachePolicy, promise);
    });
    return promise.future();
}

void ModelDirectory::answer(const ModelInfo &model, CachePolicy cachePolicy,
                            const Promise<Description> &promise)
{
    const std::pair key(model.provider.baseUrl, model.id);
    const auto known = m_known.constFind(key);
    if (known == m_known.cend() && !model.vendor.isEmpty() && !model.provider.isLocal()) {
        // The catalogue is good enough for the first request, which should not wait for a remote server.
        m_known.insert(key, {{model.id}});
        promise.resolve(model);
    } else if (known != m_known.cend()) {
        const ModelInfo described = known->model.toModelInfo(model.provider);
        const bool mayHaveChanged = described.isSelfHosted() || described.server != ServerKind::Other;
        if (known->isSettled ? cachePolicy != CachePolicy::Fresh || !mayHaveChanged
                             : cachePolicy == CachePolicy::WithoutLoading) {
            promise.resolve(described);
            return;
        }
    }
    queryServer(model, cachePolicy, promise);
}

void ModelDirectory::queryServer(const ModelInfo &model, CachePolicy cachePolicy,
                                 const Promise<Description> &promise)
{
    const Provider provider = model.provider;
    whenFinished(listModels(m_connection, provider, this), this, [=, this](const ModelListing &models) {
        ServedModel served = entryFor(model.id, models.value_or(QList<ServedModel>()));
        if (served.id.isEmpty()) {
            promise.resolve(
                std::unexpected(models ? ModelError{Kind::NoModel, provider.title} : models.error()));
            return;
        }
        const auto conclude = [=, this](const ProbedModel &probed) {
            m_known.insert({provider.baseUrl, probed.model.id}, probed);
            promise.resolve(probed.model.toModelInfo(provider));
        };
        const bool isVendors = !modelInfo(served.id).vendor.isEmpty();
        served.id = model.id.isEmpty() ? served.id : model.id;
        const Kind failure = models ? Kind::NotFound : models.error().kind;
        if (failure != Kind::NotFound) // A server that is starting up is queried again later.
            conclude(
                {served, !model.isSelfHosted() || (failure != Kind::Network && failure != Kind::Server)});
        else if (served.window || isVendors || served.isInOllamasCloud() || provider.isPublicService())
            conclude({served});
        else
            whenFinished(
                probeWindow(m_connection, provider, served, cachePolicy != CachePolicy::WithoutLoading, this),
                this, conclude);
    });
}

} // namespace systole
