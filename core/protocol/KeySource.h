#pragma once

#include "core/protocol/Provider.h"

namespace systole {

/// Where a provider's API key comes from.
enum class KeySource {
    None,
    Environment,
    EnvironmentToken, ///< The variable ANTHROPIC_AUTH_TOKEN.
    ClaudeSettings, ///< The `env` key of Claude Code's settings.
    Helper,
    Keychain,
    Plan, ///< The user has signed in to a ChatGPT plan.
    ThisRun ///< The user entered the key, and it is only in memory.
};

/// Returns the name by which reports for scripts and bug reports call the source.
QString keySourceName(KeySource source, const Provider &provider);

} // namespace systole
