#pragma once

#include "core/permissions/Action.h"

namespace systole {

/// For the model, if a command's output suggests that the sandbox got in its way: how, and what to ask for.
/// Empty otherwise.
QString sandboxHint(const QString &output, Reach reach, bool inPlanMode);

} // namespace systole
