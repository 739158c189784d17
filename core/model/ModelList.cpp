#include "core/model/ModelList.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

std::optional<int> firstCount(std::initializer_list<QJsonValue> values)
{
    const auto *const found =
        std::ranges::find_if(values, [](const QJsonValue &value) { return value.toInt() > 0; });
    return found == values.end() ? std::nullopt : std::optional(found->toInt());
}

/// Parses OpenRouter's prices, which are per-token strings and are negative if the price varies.
std::optional<Prices> pricesIn(const QJsonValue &pricing)
{
    const auto price = [&pricing](QStringView key, double otherwise) {
        bool isNumber = false;
        const double perToken = pricing[key].toString().toDouble(&isNumber);
        return isNumber && qIsFinite(perToken) ? perToken * 1e6 : otherwise;
    };
    const double input = price(u"prompt", -1);
    const double output = price(u"completion", -1);
    if (input < 0 || output < 0)
        return std::nullopt;
    const double cacheWrite = price(u"input_cache_write", input);
    return Prices{input, output, price(u"input_cache_read", input), cacheWrite, cacheWrite};
}

ServedModel parseEntry(const QJsonValue &entry)
{
    static const QRegularExpression geminiPrefix(uR"(\Amodels/(?=gem))"_s);
    const QString owner = entry[u"owned_by"].toString();
    ServedModel model{.id = entry[u"id"].toString(entry[u"slug"].toString()).remove(geminiPrefix),
                      .server = owner == u"llamacpp" ? ServerKind::LlamaCpp
                          : owner == u"vllm"         ? ServerKind::Vllm
                                                     : ServerKind::Other,
                      .window =
                          firstCount({entry[u"max_input_tokens"], entry[u"max_model_len"],
                                      entry[u"meta"][u"n_ctx"], entry[u"top_provider"][u"context_length"],
                                      entry[u"context_length"], entry[u"context_window"]}),
                      .maxOutput = firstCount({entry[u"max_tokens"], entry[u"max_completion_tokens"],
                                               entry[u"top_provider"][u"max_completion_tokens"]}),
                      .prices = pricesIn(entry[u"pricing"])};

    const QJsonValue capabilities = entry[u"capabilities"];
    if (const QJsonValue adaptive = capabilities[u"thinking"][u"types"][u"adaptive"][u"supported"];
        adaptive.isBool())
        model.adaptiveThinking = adaptive.toBool();
    if (capabilities[u"effort"].isObject()) {
        model.missingEfforts.emplace();
        for (const auto &[effort, name] : effortNames.entries) {
            if (!capabilities[u"effort"][name][u"supported"].toBool())
                model.missingEfforts->append(effort);
        }
    }
    return model;
}

ModelListing parseList(const ProviderConnection::Answer &answer)
{
    if (!answer)
        return std::unexpected(answer.error());
    // A ChatGPT plan lists its models in a form of its own.
    const bool isPlans = !answer->contains(u"data") && answer->value(u"models")[0][u"slug"].isString();
    if (!answer->contains(u"data") && !isPlans)
        return std::unexpected(ModelError{ModelError::Kind::NotFound, u"its answer is no list of models"_s});
    static const QRegularExpression notForChat(u"embed|rerank|whisper|\\btts\\b|dall-e|moderation"_s);
    QList<ServedModel> models;
    for (const QJsonValue entry : answer->value(isPlans ? u"models" : u"data").toArray()) {
        if (const ServedModel model = parseEntry(entry); !model.id.isEmpty() && !model.id.contains(notForChat)
            && (!isPlans || entry[u"visibility"] == u"list"_s))
            models.append(model);
    }
    return models;
}

/// Returns a URL that requires the API key, or an empty URL if the model list already requires the key.
QUrl urlThatNeedsKey(const Provider &provider, const QList<ServedModel> &models)
{
    if (provider.origin() == Provider::named(u"openrouter"_s).origin())
        return provider.apiUrl(u"key"_s);
    return models.value(0).server == ServerKind::LlamaCpp ? provider.serverUrl(u"props"_s) : QUrl();
}

} // namespace

QFuture<ModelListing> listModels(ProviderConnection &connection, const Provider &provider, QObject *context)
{
    if (provider.baseUrl.isEmpty())
        return readyFuture<ModelListing>(std::unexpected(ModelError{ModelError::Kind::NoAddress}));
    QUrl url = provider.apiUrl(u"models"_s);
    if (provider.api == Api::Messages && !url.hasQuery())
        url.setQuery(u"limit=1000"_s);
    return mapFuture(connection.get(provider, url), context, parseList);
}

QFuture<ModelListing> testConnection(ProviderConnection &connection, const Provider &provider,
                                     QObject *context)
{
    const Promise<ModelListing> promise;
    whenFinished(
        listModels(connection, provider, context), context, [=, &connection](const ModelListing &models) {
            const QUrl guarded = models ? urlThatNeedsKey(provider, *models) : QUrl();
            if (guarded.isEmpty()) {
                promise.resolve(models);
                return;
            }
            whenFinished(
                connection.get(provider, guarded), context, [=](const ProviderConnection::Answer &answer) {
                    const bool isRefused = !answer && answer.error().kind == ModelError::Kind::Authentication;
                    promise.resolve(isRefused ? std::unexpected(answer.error()) : models);
                });
        });
    return promise.future();
}

} // namespace systole
