#pragma once

#include "core/calls/ToolRegistry.h"
#include "core/protocol/Event.h"
#include "core/transcript/Record.h"

namespace systole {

/// Returns the events that a view would have received while these records were written, except for the events
/// about streaming progress and waiting.
QList<Event> replay(const QList<Record> &records, const ToolRegistry &tools, const WorkspaceView &workspace,
                    const QStringList &omittedCallIds = {});

} // namespace systole
