#pragma once

#include <QProcessEnvironment>

namespace systole {

struct ProcessSpec {
    QString program;
    QStringList arguments;
    QString workingFolder;
    QProcessEnvironment environment;
};

/// Systole's own environment without model keys, and set so that nothing waits for a terminal.
QProcessEnvironment childEnvironment();

} // namespace systole
