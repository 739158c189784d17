#pragma once

#include <QString>

namespace systole {

/// Starts appending session activity and Qt's warnings to the file at `path`. Once the file exceeds 1 MiB,
/// ".old" is added to its name and a new file is started.
void installLogFile(const QString &path);

} // namespace systole
