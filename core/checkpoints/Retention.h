#pragma once

#include <QString>

namespace systole {

/// Deletes the files in the subfolder `name` of each stored session that are over 30 days old, and the oldest
/// beyond 2 GiB in all. The session `spared` is left alone. Blocks.
void trimStoredSessions(const QString &sessionsFolder, const QString &name, const QString &spared);

} // namespace systole
