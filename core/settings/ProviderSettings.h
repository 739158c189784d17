#pragma once

#include "core/settings/SettingsReader.h"

namespace systole {

/// Reads `provider`, `providers`, and the top-level keys that are shorthand for one provider's settings.
void readProviderKeys(SettingsReader &reader, Settings &settings);

/// Reads the address, key and headers for Anthropic from `env` and `apiKeyHelper` in Claude Code's settings.
/// A project's file cannot set them.
void readOtherAgentsGateway(SettingsReader &reader, SettingsReader &variables, Settings &settings);

/// Finalises the provider list after all layers are read. Fails if the chosen provider does not exist.
Result<void> finalizeProviders(Settings &settings);

} // namespace systole
