#pragma once

#include "core/conversation/Usage.h"
#include "core/protocol/Provider.h"

#include <QList>

#include <optional>

namespace systole {

enum class Effort { Low, Medium, High, ExtraHigh, Max };

inline constexpr auto effortNames = enumNames<Effort>({
    {Effort::Low, u"low"},
    {Effort::Medium, u"medium"},
    {Effort::High, u"high"},
    {Effort::ExtraHigh, u"xhigh"},
    {Effort::Max, u"max"},
});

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
    bool operator==(const Prices &) const = default;
};

/// Programs that people run themselves.
enum class ServerKind { Other, LlamaCpp, Ollama, Vllm, LmStudio };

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
    QString vendor; ///< The name of its maker's preset. Empty if it is not in the catalogue.
    Provider provider;
    ServerKind server = ServerKind::Other;
    bool windowIsGuessed = true;

    ModelName fullName() const { return {provider.name, id}; }

    /// Not so a gateway on a local address, which passes on a vendor's models.
    bool isSelfHosted() const
    {
        return provider.isLocal() && (vendor.isEmpty() || server != ServerKind::Other);
    }
    bool needsKey() const { return provider.needsKey && !isSelfHosted(); }

    /// For the user, if the window is theirs to raise.
    QString howToRaiseWindow() const;

    /// The highest effort that the model has, up to `wanted`.
    std::optional<Effort> nearestEffort(Effort wanted) const;
    bool operator==(const ModelInfo &) const = default;
};

} // namespace systole
