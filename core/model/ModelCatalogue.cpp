#include "core/model/ModelCatalogue.h"

#include "core/base/Resources.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

ModelInfo parseModel(const QJsonObject &entry, const QJsonObject &group)
{
    const auto field = [&](QStringView key) { return entry.contains(key) ? entry[key] : group[key]; };
    ModelInfo model{.id = field(u"id").toString(),
                    .name = field(u"name").toString(field(u"id").toString()),
                    .contextWindow = field(u"contextWindow").toInt(),
                    .maxOutput = field(u"maxOutput").toInt(),
                    .adaptiveThinking = field(u"adaptiveThinking").toBool(),
                    .featured = field(u"featured").toBool(),
                    .vendor = field(u"vendor").toString(),
                    .windowIsGuessed = false};
    for (const QJsonValue name : field(u"lacksEfforts").toArray())
        model.missingEfforts.append(effortNames.value(name.toString()).value());
    if (!field(u"input").isDouble())
        return model;

    const double input = field(u"input").toDouble();
    model.prices = Prices{.input = input,
                          .output = field(u"output").toDouble(),
                          .cacheRead = field(u"cacheRead").toDouble(),
                          .shortCacheWrite = input * field(u"shortCacheWriteFactor").toDouble(),
                          .longCacheWrite = input * field(u"longCacheWriteFactor").toDouble()};
    if (const QJsonValue tier = field(u"longPrompt"); tier.isObject()) {
        model.prices->longPromptAbove = tier[u"above"].toInteger();
        model.prices->longPromptInputFactor = tier[u"inputFactor"].toDouble();
        model.prices->longPromptOutputFactor = tier[u"outputFactor"].toDouble();
    }
    return model;
}

class CatalogueText
{
    Q_DECLARE_TR_FUNCTIONS(ModelInfo)
};

} // namespace

double Prices::costOf(const Usage &usage) const
{
    const bool isLong = longPromptAbove && usage.promptSize() > *longPromptAbove;
    const double prompt = usage.uncachedInput * input + usage.cacheRead * cacheRead
        + usage.shortCacheWrite * shortCacheWrite + usage.longCacheWrite * longCacheWrite;
    return (prompt * (isLong ? longPromptInputFactor : 1)
            + usage.output * output * (isLong ? longPromptOutputFactor : 1))
        / 1e6;
}

std::optional<Effort> ModelInfo::nearestEffort(Effort wanted) const
{
    std::optional<Effort> nearest;
    for (const auto &[effort, effortName] : effortNames.entries) {
        if (effort <= wanted && !missingEfforts.contains(effort))
            nearest = effort;
    }
    return nearest;
}

QString ModelInfo::howToRaiseWindow() const
{
    const QString size = QString::number(std::max(32'768, 2 * contextWindow));
    switch (server) {
    case ServerKind::Ollama:
        return CatalogueText::tr(
                   "To raise it, start Ollama with %1, or set num_ctx in the model's Modelfile.")
            .arg(u"OLLAMA_CONTEXT_LENGTH="_s + size);
    case ServerKind::LlamaCpp:
        return CatalogueText::tr("To raise it, start llama-server with %1.").arg(u"-c "_s + size);
    case ServerKind::Vllm:
        return CatalogueText::tr("To raise it, start vLLM with %1.").arg(u"--max-model-len "_s + size);
    case ServerKind::LmStudio:
        return CatalogueText::tr("To raise it, load the model in LM Studio with a context length of %1.")
            .arg(size);
    case ServerKind::Other:
        break;
    }
    return {};
}

const QList<ModelInfo> &knownModels()
{
    static const QList<ModelInfo> models = [] {
        const QJsonDocument catalogue = QJsonDocument::fromJson(resourceBytes(u"models.json"_s));
        QList<ModelInfo> list;
        for (const QJsonValue group : catalogue[u"vendors"].toArray()) {
            for (const QJsonValue entry : group[u"models"].toArray())
                list.append(parseModel(entry.toObject(), group.toObject()));
        }
        return list;
    }();
    return models;
}

QString resolveModelName(const QString &name)
{
    const auto known = std::ranges::find_if(knownModels(), [&name](const ModelInfo &model) {
        return model.name.compare(name, Qt::CaseInsensitive) == 0
            || (model.featured && model.name.startsWith(name + u' ', Qt::CaseInsensitive));
    });
    return known == knownModels().end() ? name : known->id;
}

ModelInfo modelInfo(const QString &id)
{
    const auto known = std::ranges::find_if(knownModels(), [&id](const ModelInfo &model) {
        return id == model.id || id.startsWith(model.id + u"-20"_s);
    });
    ModelInfo model = known == knownModels().end() ? ModelInfo{.name = id} : *known;
    model.id = id;
    return model;
}

ModelInfo modelOn(const Provider &provider, const QString &id)
{
    ModelInfo model = modelInfo(id);
    model.provider = provider;
    model.contextWindow = provider.contextWindow.value_or(model.contextWindow);
    model.windowIsGuessed &= !provider.contextWindow;
    return model;
}

} // namespace systole
