#pragma once

#include "core/settings/Settings.h"

namespace systole {

/// Sets up the theme, the icon and the translations. Call before the first widget is made.
void prepareApplication(ThemeChoice theme);

} // namespace systole
