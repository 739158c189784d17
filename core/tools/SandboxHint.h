#pragma once

#include "core/permissions/Action.h"
#include "core/settings/Settings.h"

namespace systole {

/// For the model, if a command's output suggests that the sandbox got in its way: how, and what to ask for.
/// Empty otherwise.
QString sandboxHint(const QString &output, Confinement confinement, PermissionMode mode);

} // namespace systole
