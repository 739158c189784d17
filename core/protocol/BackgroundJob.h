#pragma once

#include <QString>

namespace systole {

/// A command or a subagent that runs in the background.
struct BackgroundJob {
    QString id;
    QString command;
    bool isSubagent = false; ///< If true, `command` holds the subagent's task.
};

} // namespace systole
