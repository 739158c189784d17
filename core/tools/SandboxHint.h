#pragma once

#include "core/permissions/Action.h"
#include "core/settings/Settings.h"

namespace systole {

/// Returns a hint for the model if a command's output suggests that the sandbox blocked the command. The hint
/// names the likely cause and the remedy. Returns an empty string otherwise.
QString sandboxHint(const QString &output, Confinement confinement, PermissionMode mode);

} // namespace systole
