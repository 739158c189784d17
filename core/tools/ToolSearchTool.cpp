#include "core/tools/ToolSearchTool.h"

#include "core/base/Async.h"
#include "core/base/StableSort.h"
#include "core/calls/ToolRegistry.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <cmath>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxToolMatches = 5;
constexpr qsizetype maxNamedTools = 20;

/// Ranks tools by the query's words. A word counts more in a name, and less the more tools have it.
QList<ToolDefinition> closestTools(const QList<ToolDefinition> &tools, const QString &query)
{
    static const QRegularExpression separator(uR"([\W_]+)"_s, QRegularExpression::UseUnicodePropertiesOption);
    QList<std::pair<double, ToolDefinition>> ranked;
    for (const ToolDefinition &tool : tools)
        ranked.append({0, tool});
    for (const QString &word : query.split(separator, Qt::SkipEmptyParts).mid(0, 50)) {
        const auto weightOf = [&word](const ToolDefinition &tool) {
            return (tool.name.contains(word, Qt::CaseInsensitive) ? 3 : 0)
                + (tool.description.contains(word, Qt::CaseInsensitive) ? 1 : 0);
        };
        const double rarity =
            std::log(1 + (double(tools.size()) / double(1 + std::ranges::count_if(tools, weightOf))));
        for (auto &[score, tool] : ranked)
            score += weightOf(tool) * rarity;
    }
    ranked = sortedBy(ranked, [](const auto &each) { return -each.first; });
    QList<ToolDefinition> found;
    for (const auto &[score, tool] : ranked.mid(0, maxToolMatches)) {
        if (score > 0)
            found.append(tool);
    }
    return found;
}

ToolOutput searchTools(const QList<ToolDefinition> &tools, const QString &query)
{
    static const QRegularExpression betweenNames(uR"([^\w-]+)"_s);
    QList<ToolDefinition> found = tools;
    found.removeIf([names = query.split(betweenNames)](const ToolDefinition &tool) {
        return !names.contains(tool.name);
    });
    found = found.isEmpty() ? closestTools(tools, query) : found.mid(0, maxNamedTools);

    QStringList entries;
    for (const ToolDefinition &tool : std::as_const(found))
        entries.append(
            u"%1\n%2\nInput schema: %3"_s.arg(tool.name, tool.description, QString::fromUtf8(tool.schema)));
    return {{.summary = QCoreApplication::translate("ToolSearch", "%n tool(s)", nullptr, int(found.size()))},
            found.isEmpty() ? u"No tool matches. Try other words, or a full name."_s : entries.join(u"\n\n")};
}

} // namespace

ToolSearchTool::ToolSearchTool()
    : BuiltInTool(ToolRegistry::searchToolName, ToolKind::Other)
{
}

Result<Invocation> ToolSearchTool::prepare(const QJsonObject &input) const
{
    const QString query = input[u"query"].toString();
    const auto run = [query](const SideEffectContext &context) {
        return readyFuture(searchTools(context.tools->deferrable(context.policy), query));
    };
    return Invocation{.subject = query, .work = SideEffectWork{run, false}};
}

CallTool::CallTool()
    : BuiltInTool(ToolRegistry::callToolName, ToolKind::Other)
{
}

Result<Invocation> CallTool::prepare(const QJsonObject &input) const
{
    return fail(ErrorKind::NotFound,
                u"There is no MCP tool named %1. Find the full name with ToolSearch."_s.arg(
                    input[u"name"].toString()));
}

} // namespace systole
