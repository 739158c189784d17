#pragma once

#include "core/process/Launch.h"

namespace systole {

struct EndedCommand {
    QString output;
    int exitCode = 0;
    const Launch &launch;
    const Action &action;
    const Policy &policy;
};

/// Returns notes for the model if the command's output suggests that the sandbox got in its way. Each names
/// the cause, and how to ask for more.
QStringList sandboxHints(const EndedCommand &ended);

} // namespace systole
