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

/// A model's prices, in US dollars per million tokens.
struct Prices {
    double input = 0;
    double output = 0;
    double cacheRead = 0;
    double shortCacheWrite = 0; ///< The price of writing to the five-minute prompt cache.
    double longCacheWrite = 0; ///< The price of writing to the one-hour prompt cache.

    /// Some models cost more once the prompt is above this size.
    std::optional<qint64> longPromptAbove;
    double longPromptInputFactor = 1;
    double longPromptOutputFactor = 1;

    /// Returns the cost of one request, in dollars.
    double costOf(const Usage &usage) const;
    bool operator==(const Prices &) const = default;
};

/// The terms on which a model answers faster.
struct FastMode {
    double priceFactor = 1;
    QString beta; ///< The beta that the request must name, if any.

    bool operator==(const FastMode &) const = default;
};

/// Identifies the model server programs that users run themselves.
enum class ServerKind { Other, LlamaCpp, Ollama, Vllm, LmStudio };

/// Describes a model's limits, features and provider. The default values are conservative, and apply to
/// models that are not in the catalogue.
struct ModelInfo {
    QString id;
    QString name;
    int contextWindow = 200'000;
    int maxOutput = 32'000;
    bool adaptiveThinking = false;
    bool featured = false; ///< True if the model menu and /model offer this model for its vendor.
    QList<Effort> missingEfforts; ///< The efforts that the model does not support.
    std::optional<Prices> prices;
    std::optional<FastMode> fastMode;
    QString vendor; ///< The name of the vendor's provider preset. Empty if the model is not in the catalogue.
    Provider provider;
    ServerKind server = ServerKind::Other;
    bool windowIsGuessed = true;

    ModelName fullName() const { return {provider.name, id}; }

    /// Returns true if the model runs on a local server. A gateway on a local address that forwards requests
    /// to a vendor's model is not self-hosted.
    bool isSelfHosted() const
    {
        return provider.isLocal() && !provider.usesPlan()
            && (vendor.isEmpty() || server != ServerKind::Other);
    }
    bool needsKey() const { return provider.needsKey && !isSelfHosted(); }
    bool offersFastMode() const { return fastMode && provider.api == Api::Messages; }
    bool usesFastMode() const { return provider.isFast && offersFastMode(); }
    /// Returns true if the cost of each request will be known, from the prices or from the server's answer.
    bool hasKnownCost() const { return prices || provider.isOpenRouter(); }

    /// Returns advice on enlarging the context window. Empty if the server is not a known self-hosted kind.
    QString howToRaiseWindow() const;

    /// Returns the highest effort that the model supports and that does not exceed `wanted`.
    std::optional<Effort> nearestEffort(Effort wanted) const;
    bool operator==(const ModelInfo &) const = default;
};

} // namespace systole
