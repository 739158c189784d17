#pragma once

#include "core/model/ProviderConnection.h"
#include "core/settings/ModelCatalogue.h"
#include "core/settings/ServedModel.h"

namespace systole {

/// The models that can hold a conversation, in the server's order.
QFuture<ModelListing> listModels(ProviderConnection &link, const Provider &provider, QObject *context);

/// The same, but it fails for a wrong key even where the list is public. It costs nothing.
QFuture<ModelListing> testConnection(ProviderConnection &link, const Provider &provider, QObject *context);

} // namespace systole
