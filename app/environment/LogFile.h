#pragma once

#include <QString>

namespace systole {

/// From now on, what sessions do and what Qt warns of is appended to that file. Past 1 MiB it is moved aside.
void keepLog(const QString &path);

} // namespace systole
