#include "core/context/ToolList.h"

#include "core/conversation/TokenEstimate.h"
#include "core/model/WebSearch.h"
#include "core/permissions/McpNames.h"

#include <QHash>

#include <numeric>

using namespace Qt::StringLiterals;

namespace systole {

ToolList ToolList::forModel(const ModelInfo &model, const ToolRegistry &registry, const Policy &policy)
{
    constexpr qsizetype openAiToolLimit = 128;
    ToolList list{registry.definitions(policy)};
    list.tools.removeIf([&model](const ToolDefinition &tool) {
        return tool.name == u"WebSearch" && !WebSearch::isOfferedBy(model);
    });

    // Each MCP tool is ranked by the total size of its server's tools up to and including that tool.
    QHash<QString, qint64> taken;
    QList<std::tuple<qint64, qint64, QString>> ranked;
    for (const ToolDefinition &tool : std::as_const(list.tools)) {
        const auto server = mcpServerIn(tool.name);
        if (!server)
            continue;
        const qint64 size = estimateTokens(PromptPrefix{.tools = {tool}});
        ranked.append({taken[*server] += size, size, tool.name});
    }
    std::ranges::sort(ranked);
    const qint64 own = estimateTokens(PromptPrefix{.tools = list.tools})
        - std::accumulate(taken.cbegin(), taken.cend(), qint64());
    qint64 room = std::min<qint64>(model.contextWindow / 3, model.contextWindow * 2 / 5 - own);
    qsizetype count = list.tools.size() - ranked.size();
    for (const auto &[rank, size, name] : std::as_const(ranked)) {
        if (size > room || (model.provider.api != Api::Messages && count >= openAiToolLimit)) {
            list.leftOut.append(name);
        } else {
            room -= size;
            ++count;
        }
    }
    list.tools.removeIf([&list](const ToolDefinition &tool) { return list.leftOut.contains(tool.name); });
    return list;
}

} // namespace systole
