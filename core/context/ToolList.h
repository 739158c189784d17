#pragma once

#include "core/calls/ToolRegistry.h"
#include "core/settings/ModelCatalogue.h"

namespace systole {

/// The tools that are offered to a model.
struct ToolList {
    QList<ToolDefinition> tools;
    QStringList deferred; ///< The MCP tools that the model has to look up with ToolSearch.

    /// Selects the tools for `model`. MCP tools are deferred if they would take much of each request, or if
    /// there are more than the model's API takes.
    static ToolList forModel(const ModelInfo &model, const ToolRegistry &registry, const Policy &policy);
    /// Returns the size of the MCP tools' definitions, in tokens, above which they are deferred.
    static qint64 deferralThreshold(const ModelInfo &model)
    {
        return std::min(10'000, model.contextWindow / 10);
    }

    /// Returns the note that names the deferred tools in about `tokens` tokens, if there are any.
    QList<Message> reminders(qint64 tokens) const;
};

} // namespace systole
