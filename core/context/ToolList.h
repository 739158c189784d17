#pragma once

#include "core/calls/ToolRegistry.h"
#include "core/settings/ModelCatalogue.h"

namespace systole {

/// The tools that a model is told of.
struct ToolList {
    QList<ToolDefinition> tools;
    QStringList leftOut; ///< Of MCP servers, for want of room.

    /// The servers' tools get at most a third of the window, and no server more than its share while another
    /// wants some.
    static ToolList to(const ModelInfo &model, const ToolRegistry &registry, const Policy &policy);
};

} // namespace systole
