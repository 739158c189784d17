#pragma once

#include "core/settings/SettingsLayer.h"

namespace systole {

Grant makeGrant(Grant::Kind kind, const QString &text, const QString &place, const QString &trigger = {});

/// Returns every grant that trusting a project's layer would add. Fails if any of those settings is invalid.
Result<QList<Grant>> grantsOf(SettingsLayer layer);

} // namespace systole
