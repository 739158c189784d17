#pragma once

#include "core/settings/SettingsLayer.h"

namespace systole {

Grant makeGrant(Grant::Kind kind, const QString &text, const QString &place, const QString &occasion = {});

/// All that trusting a project's layer would add. Fails if any of that is broken.
Result<QList<Grant>> grantsOf(SettingsLayer layer);

} // namespace systole
