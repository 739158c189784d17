#pragma once

#include <QString>

namespace systole {

/// Returns the part of a command line that builds and runs tests, or an empty string if it runs none. It
/// leaves out whatever else the line does, such as an edit, or a filter that would hide the exit code.
QString testCommandIn(const QString &line);

} // namespace systole
