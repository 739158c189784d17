#pragma once

#include "core/calls/ToolRegistry.h"
#include "core/settings/ModelCatalogue.h"

namespace systole {

/// The tools that are offered to a model.
struct ToolList {
    QList<ToolDefinition> tools;
    QStringList leftOut; ///< The MCP tools that were omitted for lack of room.

    /// Selects the tools for `model`. MCP tools get at most a third of the context window, and the servers
    /// share that space evenly if not all tools fit.
    static ToolList forModel(const ModelInfo &model, const ToolRegistry &registry, const Policy &policy);
};

} // namespace systole
