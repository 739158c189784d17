#pragma once

namespace systole {

enum class KeySource { None, Environment, Keychain, ThisRun };

} // namespace systole
