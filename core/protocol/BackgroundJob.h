#pragma once

#include <QString>

namespace systole {

/// A command or a subagent that runs in the background.
struct BackgroundJob {
    QString id;
    QString command;
    bool isSubagent = false; ///< If true, `command` holds the subagent's task.
    int port = 0; ///< The port that was forwarded for the command, if any.
};

} // namespace systole
