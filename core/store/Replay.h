#pragma once

#include "core/calls/ToolRegistry.h"
#include "core/protocol/Event.h"
#include "core/transcript/Record.h"

namespace systole {

/// The events that a view would have seen as these records were made, but for streaming and waiting.
QList<Event> replay(const QList<Record> &records, const ToolRegistry &tools, const WorkspaceView &workspace);

} // namespace systole
