#pragma once

namespace systole {

/// Where a provider's API key comes from. ThisRun is a key that the user entered and that is only in memory.
enum class KeySource { None, Environment, Keychain, ThisRun };

} // namespace systole
