#pragma once

#include "core/settings/SettingsLayer.h"

namespace systole {

/// All that trusting a project's layer would add. Fails if any of that is broken.
Result<QList<Grant>> grantsOf(SettingsLayer layer);

} // namespace systole
