#pragma once

#include "core/protocol/McpStatus.h"
#include "core/store/Project.h"

namespace systole {

/// Lists all that applies in `project`, and all that was found and does not apply, ordered by kind. `servers`
/// gives the states of the MCP servers that have been started. Reads files.
SetUpItems listSetUp(const Project &project, const Locations &locations, const QList<McpStatus> &servers);

/// Returns the text that `systole config` prints.
QString setUpAsText(const SetUpItems &items);

} // namespace systole
