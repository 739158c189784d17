#pragma once

#include "core/settings/SettingsLayer.h"

namespace systole {

/// Builds a Grant and its digest. `text` is the item itself, such as a command or a rule, and `place` says
/// where it is defined. The digest omits `place`, so an item that moves stays trusted.
Grant makeGrant(Grant::Kind kind, const QString &text, const QString &place, const QString &trigger = {});

/// Returns every grant that trusting a project's layer would add. Fails if any of those settings is invalid.
Result<QList<Grant>> grantsOf(SettingsLayer layer);

} // namespace systole
