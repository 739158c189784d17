#pragma once

#include <QString>

namespace systole {

struct BackgroundJob {
    QString id;
    QString command;
    bool isSubagent = false; ///< Then `command` is its task.
};

} // namespace systole
