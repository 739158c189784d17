#pragma once

#include "core/settings/Settings.h"

namespace systole {

/// Sets up the theme, the icon, the translations and the input guards. Call before the first widget is made.
void prepareApplication(const WindowSettings &settings);

} // namespace systole
