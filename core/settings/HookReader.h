#pragma once

#include "core/settings/SettingsReader.h"

namespace systole {

/// Appends the hooks in a layer's "hooks" object to `hooks`.
void readHooks(SettingsReader reader, QList<HookSettings> &hooks);

} // namespace systole
