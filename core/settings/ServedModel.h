#pragma once

#include "core/protocol/ModelError.h"
#include "core/settings/ModelCatalogue.h"

#include <expected>

namespace systole {

/// What a server says of one of its models.
struct ServedModel {
    QString id;
    ServerKind server = ServerKind::Other;
    std::optional<int> window;
    std::optional<int> maxOutput;
    std::optional<Prices> prices;
    std::optional<bool> adaptiveThinking;
    std::optional<QList<Effort>> missingEfforts;

    /// Whether `wanted` names it. Ollama's names may go without their usual tag.
    bool answersTo(const QString &wanted) const;

    /// A local Ollama lists these too, and passes their requests on.
    bool isInOllamasCloud() const { return id.endsWith(u":cloud") || id.endsWith(u"-cloud"); }

    /// The model as it is on that provider: by its settings, else by this, else by the catalogue.
    ModelInfo on(const Provider &provider) const;
};

/// The one to take if the user names none. It has no id if there is none.
ServedModel firstLocalModel(const QList<ServedModel> &models);

using ModelListing = std::expected<QList<ServedModel>, ModelError>;

} // namespace systole
