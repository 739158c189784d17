#pragma once

#include "core/protocol/ModelError.h"
#include "core/settings/ModelCatalogue.h"

#include <expected>

namespace systole {

/// The details that a server reports about one of its models.
struct ServedModel {
    QString id;
    ServerKind server = ServerKind::Other;
    std::optional<int> window; ///< The size of the context window, in tokens.
    std::optional<int> maxOutput;
    std::optional<Prices> prices;
    std::optional<bool> adaptiveThinking;
    std::optional<QList<Effort>> missingEfforts; ///< The efforts that the model does not support.

    /// Returns true if `wanted` names this model. Ollama's ":latest" tag may be omitted.
    bool matchesName(const QString &wanted) const;

    /// Returns true for a cloud model, which a local Ollama also lists and forwards requests to.
    bool isInOllamasCloud() const { return id.endsWith(u":cloud") || id.endsWith(u"-cloud"); }

    /// Returns the model's details on `provider`. The provider's settings take precedence over the server's
    /// report, which takes precedence over the catalogue.
    ModelInfo toModelInfo(const Provider &provider) const;
};

/// Returns the model to use if the user names none. The id is empty if there is no local model.
ServedModel firstLocalModel(const QList<ServedModel> &models);

using ModelListing = std::expected<QList<ServedModel>, ModelError>;

} // namespace systole
