#include "core/settings/ModelCatalogue.h"

#include "core/base/Resources.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// A plan gives a model less room than the API does. The server's list may raise this.
constexpr int smallestPlanWindow = 272'000;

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
    if (const QJsonValue fast = field(u"fastMode"); fast.isObject())
        model.fastMode = FastMode{fast[u"priceFactor"].toDouble(), fast[u"beta"].toString()};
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

} // namespace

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
    // Bedrock puts a region and the vendor before an id, and a version after it. Vertex adds "@" and a date.
    static const QRegularExpression decoration(uR"(\A([a-z-]+\.)?anthropic\.|-v\d+(:\d+)?\z|@\w+\z)"_s);
    const QString plain = QString(id).remove(decoration);
    const auto known = std::ranges::find_if(knownModels(), [&plain](const ModelInfo &model) {
        return plain == model.id || plain.startsWith(model.id + u"-20"_s);
    });
    ModelInfo model = known == knownModels().end() ? ModelInfo{.name = id} : *known;
    model.id = id;
    return model;
}

ModelInfo modelOn(const Provider &provider, const QString &id)
{
    ModelInfo model = modelInfo(id);
    model.provider = provider;
    if (provider.usesPlan()) {
        model.prices = Prices();
        model.contextWindow = std::min(model.contextWindow, smallestPlanWindow);
    }
    model.contextWindow = provider.contextWindow.value_or(model.contextWindow);
    model.windowIsGuessed &= !provider.contextWindow;
    return model;
}

} // namespace systole
