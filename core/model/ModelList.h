#pragma once

#include "core/model/ProviderConnection.h"
#include "core/settings/ModelCatalogue.h"
#include "core/settings/ServedModel.h"

namespace systole {

/// Lists the provider's chat models in the server's order.
/// If `context` is destroyed first, no result is delivered.
QFuture<ModelListing> listModels(ProviderConnection &connection, const Provider &provider, QObject *context);

/// Works like listModels(), but fails for a wrong key even if the list is public. The test is free of charge.
QFuture<ModelListing> testConnection(ProviderConnection &connection, const Provider &provider,
                                     QObject *context);

} // namespace systole
