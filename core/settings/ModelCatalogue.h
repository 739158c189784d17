#pragma once

#include "core/conversation/Usage.h"
#include "core/settings/Settings.h"

namespace systole {

/// Returns the models listed in resources/models.json.
const QList<ModelInfo> &knownModels();

/// Returns the model id for a name such as "opus" or "Sonnet 5.5". Any other `name` is returned unchanged.
QString resolveModelName(const QString &name);

/// Returns the catalogue's entry for `id`, or default values if the id is unknown. An id may end in a date,
/// as in "claude-haiku-4-5-20251001".
ModelInfo modelInfo(const QString &id);

/// Returns modelInfo() with the provider's settings applied. ModelClient::describe() adds the details that
/// the server reports.
ModelInfo modelOn(const Provider &provider, const QString &id);

} // namespace systole
