#include "core/context/ToolList.h"

#include "core/base/Text.h"
#include "core/conversation/TokenEstimate.h"
#include "core/model/WebSearch.h"
#include "core/permissions/McpNames.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype openAiToolLimit = 128;

constexpr int smallestWindowForTeams = 32'000;

} // namespace

ToolList ToolList::forModel(const ModelInfo &model, const ToolRegistry &registry, const Policy &policy)
{
    ToolList list{registry.definitions(policy)};
    const auto remove = [&list](const QStringList &names) {
        list.tools.removeIf([&names](const ToolDefinition &tool) { return names.contains(tool.name); });
    };
    if (!WebSearch::isOfferedBy(model))
        remove({u"WebSearch"_s});
    if (model.contextWindow < smallestWindowForTeams)
        list.tools.removeIf(
            [&registry](const ToolDefinition &tool) { return registry.kindOf(tool.name) == ToolKind::Team; });
    const QList<ToolDefinition> deferrable = registry.deferrable(policy);
    const qsizetype limit = model.provider.api == Api::Messages ? list.tools.size() : openAiToolLimit;
    const bool isLarge = estimateTokens(PromptPrefix{.tools = deferrable}) > deferralThreshold(model);
    if (list.tools.size() <= limit && (!isLarge || policy.hides(ToolRegistry::searchToolName))) {
        remove({ToolRegistry::searchToolName, ToolRegistry::callToolName});
        return list;
    }
    std::ranges::transform(deferrable, std::back_inserter(list.deferred), &ToolDefinition::name);
    remove(list.deferred);
    // The limit also holds for servers that want their tools in every request. Those tools come last.
    while (list.tools.size() > limit)
        list.deferred.append(list.tools.takeLast().name);
    return list;
}

QList<Message> ToolList::reminders(qint64 tokens) const
{
    QMap<QString, QStringList> byPrefix;
    for (const QString &name : deferred) {
        const QString prefix = mcpMark.toString() + mcpServerIn(name).value_or(QString()) + u"__"_s;
        byPrefix[prefix].append(name.mid(prefix.size()));
    }
    if (byPrefix.isEmpty())
        return {};
    QString text =
        u"These MCP tools are available too. A full name is the prefix and then the name. Get a tool's schema with ToolSearch, and run it with CallTool."_s;
    for (const auto &[prefix, names] : byPrefix.asKeyValueRange())
        text += u"\n- %1 (%2): %3"_s.arg(
            prefix, counted(names.size(), u"tool"),
            abridged(names.join(u", "), std::max<qint64>(100, tokens * bytesPerToken / byPrefix.size())));
    return {noteToModel(text, u"deferred-tools"_s)};
}

} // namespace systole
