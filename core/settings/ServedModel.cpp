#include "core/settings/ServedModel.h"

using namespace Qt::StringLiterals;

namespace systole {

bool ServedModel::matchesName(const QString &wanted) const
{
    return id.compare(wanted, Qt::CaseInsensitive) == 0
        || id.compare(QString(wanted + u":latest"_s), Qt::CaseInsensitive) == 0;
}

ModelInfo ServedModel::toModelInfo(const Provider &provider) const
{
    ModelInfo model = modelOn(provider, id);
    // A setting cannot enlarge Ollama's context window, and Ollama would truncate the prompt silently.
    if (window
        && (!provider.contextWindow || (server == ServerKind::Ollama && *window < model.contextWindow))) {
        model.contextWindow = *window;
        model.windowIsGuessed = false;
    }
    model.server = server;
    model.maxOutput = maxOutput.value_or(model.maxOutput);
    model.adaptiveThinking = adaptiveThinking.value_or(model.adaptiveThinking);
    model.missingEfforts = missingEfforts.value_or(model.missingEfforts);
    if (prices || server != ServerKind::Other)
        model.prices = prices;
    return model;
}

ServedModel firstLocalModel(const QList<ServedModel> &models)
{
    const auto first = std::ranges::find(models, false, &ServedModel::isInOllamasCloud);
    return first == models.end() ? ServedModel() : *first;
}

} // namespace systole
