#pragma once

#include "core/settings/SettingsReader.h"

namespace systole {

/// Reads `provider`, `providers`, and the keys at the top that stand for one provider's own.
void readProviderKeys(SettingsReader &reader, Settings &settings);

/// Once all layers are read. Fails if the chosen provider does not exist.
Result<void> settleProviders(Settings &settings);

} // namespace systole
