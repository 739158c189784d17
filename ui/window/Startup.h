#pragma once

#include "core/settings/Settings.h"

namespace systole {

/// Sets up the theme, the icon, the translations, accessibility and the ImeGuard. Call it before the first
/// widget is created.
void prepareApplication(const WindowSettings &settings);

} // namespace systole
