#pragma once

#include "core/protocol/Diagnosis.h"
#include "core/settings/SettingsLoader.h"

namespace systole {

/// Checks the settings, the sandbox, overlays and the programs that Systole runs, for the project at `root`,
/// which may be empty. Blocks.
Diagnoses checkMachine(const QString &root, const Locations &locations, const SettingsOverrides &overrides);

} // namespace systole
