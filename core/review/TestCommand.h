#pragma once

#include <QString>

namespace systole {

/// Returns the part of a command line that builds and runs tests, or an empty string if it runs none. It
/// leaves out whatever else the line does, such as an edit, or a filter that would hide the exit code.
/// It also returns an empty string if the tests run outside the project `root`, where no selection could fail
/// them.
QString testCommandIn(const QString &line, const QString &root);

} // namespace systole
