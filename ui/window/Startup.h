#pragma once

#include "core/settings/Settings.h"

namespace systole {

/// Sets up the theme, the icon, the translations, accessibility and the ImeGuard. Call it before the first
/// widget is created.
void prepareApplication(const WindowSettings &settings);

/// Turns texts such as "2 file(s)" into proper English. It needs only a QCoreApplication.
void installEnglishPlurals();

} // namespace systole
