#include "core/protocol/ModelInfo.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class ModelInfoText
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
        return ModelInfoText::tr(
                   "To raise it, start Ollama with %1, or set num_ctx in the model's Modelfile.")
            .arg(u"OLLAMA_CONTEXT_LENGTH="_s + size);
    case ServerKind::LlamaCpp:
        return ModelInfoText::tr("To raise it, start llama-server with %1.").arg(u"-c "_s + size);
    case ServerKind::Vllm:
        return ModelInfoText::tr("To raise it, start vLLM with %1.").arg(u"--max-model-len "_s + size);
    case ServerKind::LmStudio:
        return ModelInfoText::tr("To raise it, load the model in LM Studio with a context length of %1.")
            .arg(size);
    case ServerKind::Other:
        break;
    }
    return {};
}

} // namespace systole
