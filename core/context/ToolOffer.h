#pragma once

#include "core/model/ModelCatalogue.h"
#include "core/tools/ToolRegistry.h"

namespace systole {

/// The tools that a model is told of.
struct ToolOffer {
    QList<ToolDefinition> tools;
    QStringList leftOut; ///< Of MCP servers, for want of room.

    /// The servers' tools get at most a third of the window, and no server more than its share while another
    /// wants some.
    static ToolOffer to(const ModelInfo &model, const ToolRegistry &registry, const Policy &policy);
};

} // namespace systole
