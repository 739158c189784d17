#pragma once

#include "core/conversation/Usage.h"
#include "core/settings/Settings.h"

namespace systole {

/// The models in resources/models.json.
const QList<ModelInfo> &knownModels();

/// The id for a name such as "opus" or "Sonnet 5.5"; any other `name` is taken for an id.
QString resolveModelName(const QString &name);

/// Never fails. An id may carry a date, as in "claude-haiku-4-5-20251001".
ModelInfo modelInfo(const QString &id);

/// The same with that provider's settings. ModelClient::describe() adds what its server tells.
ModelInfo modelOn(const Provider &provider, const QString &id);

} // namespace systole
