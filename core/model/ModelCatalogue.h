#pragma once

#include "core/conversation/Usage.h"
#include "core/settings/Settings.h"

namespace systole {

/// US dollars per million tokens.
struct Prices {
    double input = 0;
    double output = 0;
    double cacheRead = 0;
    double shortCacheWrite = 0;
    double longCacheWrite = 0;

    /// Some models cost more once the prompt is above this size.
    std::optional<qint64> longPromptAbove;
    double longPromptInputFactor = 1;
    double longPromptOutputFactor = 1;

    /// The cost in dollars of one request.
    double costOf(const Usage &usage) const;
};

/// The defaults are the cautious ones that a model outside the catalogue gets.
struct ModelInfo {
    QString id;
    QString name;
    int contextWindow = 200'000;
    int maxOutput = 32'000;
    bool adaptiveThinking = false;
    bool featured = false;
    QList<Effort> missingEfforts;
    std::optional<Prices> prices;

    /// The highest effort that the model has, up to `wanted`.
    std::optional<Effort> nearestEffort(Effort wanted) const;
};

/// The models in resources/models.json.
const QList<ModelInfo> &knownModels();

/// The id for a name such as "opus" or "Sonnet 5.5"; any other `name` is taken for an id.
QString resolveModelName(const QString &name);

/// Never fails. An id may carry a date, as in "claude-haiku-4-5-20251001".
ModelInfo modelInfo(const QString &id);

} // namespace systole
