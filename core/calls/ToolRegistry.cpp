#include "core/calls/ToolRegistry.h"

#include "core/calls/SchemaCheck.h"
#include "core/shell/Nesting.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxListedTools = 100;

/// Runs the checks on a path or a command that apply to every tool.
Result<void> checkTarget(const Invocation &invocation)
{
    if (invocation.action == Action::Kind::Edit && invocation.path.endsWith(u'/'))
        return fail(
            ErrorKind::InvalidInput,
            u"The path ends in a slash, so it names a folder. Writing a file makes the folders above it."_s);
    return checkNesting(invocation.command);
}

} // namespace

void ToolRegistry::add(const std::shared_ptr<const Tool> &tool)
{
    const ToolDefinition definition = tool->definition();
    if (find(definition.name))
        return;
    m_entries.append({tool, definition, QJsonDocument::fromJson(definition.schema).object()});
    ++m_revision;
}

void ToolRegistry::replace(const std::shared_ptr<const Tool> &tool)
{
    const QString name = tool->definition().name;
    for (Entry &entry : m_entries)
        entry.tool = entry.definition.name == name ? tool : entry.tool;
}

void ToolRegistry::removeIf(const std::function<bool(const QString &, ToolKind)> &matches)
{
    m_revision += m_entries.removeIf(
        [&matches](const Entry &entry) { return matches(entry.definition.name, entry.tool->kind()); });
}

QList<ToolDefinition> ToolRegistry::definitions(const Policy &policy) const
{
    QList<ToolDefinition> definitions;
    for (const Entry &entry : m_entries) {
        if (!policy.hides(entry.definition.name))
            definitions.append(entry.definition);
    }
    return definitions;
}

QList<ToolDefinition> ToolRegistry::deferrable(const Policy &policy) const
{
    QList<ToolDefinition> definitions;
    for (const Entry &entry : m_entries) {
        if (entry.tool->mayBeDeferred() && !policy.hides(entry.definition.name))
            definitions.append(entry.definition);
    }
    return definitions;
}

ToolKind ToolRegistry::kindOf(const QString &name) const
{
    const Entry *entry = find(name);
    return entry ? entry->tool->kind() : ToolKind::Other;
}

ToolCall ToolRegistry::normalized(ToolCall call) const
{
    const auto isMeant = [&call](const Entry &each) {
        return each.definition.name.compare(call.name, Qt::CaseInsensitive) == 0;
    };
    if (std::ranges::count_if(m_entries, isMeant) == 1)
        call.name = std::ranges::find_if(m_entries, isMeant)->definition.name;
    if (const Entry *entry = find(call.name))
        call.input = withSchemaTypes(call.input, entry->schema).toObject();
    const QString carried = call.input.value(u"name").toString();
    const QJsonValue input = call.input.value(u"input");
    if (call.name == callToolName && kindOf(carried) == ToolKind::Mcp
        && (input.isObject() || (input.isUndefined() && call.input.size() == 1)))
        return normalized({call.id, carried, input.toObject()});
    return call;
}

Result<Invocation> ToolRegistry::prepare(const ToolCall &call, UnknownArguments unknown) const
{
    const Entry *entry = find(call.name);
    if (!entry) {
        QStringList names;
        for (const Entry &each : m_entries) {
            if (!each.tool->mayBeDeferred() || m_entries.size() < maxListedTools)
                names.append(each.definition.name);
        }
        return fail(ErrorKind::NotFound,
                    u"There is no tool named %1. The tools are: %2."_s.arg(call.name, names.join(u", ")));
    }
    if (call.malformed)
        return fail(ErrorKind::InvalidInput,
                    u"The arguments were not a valid JSON object. Send the call again."_s);

    // An MCP server validates its own input, with full JSON Schema support.
    const bool isMcp = entry->tool->kind() == ToolKind::Mcp;
    const QJsonObject &schema = entry->schema;
    QStringList problems =
        isMcp ? checkForRoundedIntegers(call.input, schema) : checkAgainstSchema(call.input, schema);
    if (!isMcp && unknown == UnknownArguments::Refuse)
        problems += checkForUnknownMembers(call.input, schema);
    if (!problems.isEmpty())
        return fail(ErrorKind::InvalidInput,
                    u"Invalid input for %1: %2."_s.arg(call.name, problems.join(u"; ")));
    const auto invocation = entry->tool->prepare(call.input);
    const auto checked = invocation ? checkTarget(*invocation) : fail(invocation);
    return checked ? invocation : fail(checked);
}

const ToolRegistry::Entry *ToolRegistry::find(const QString &name) const
{
    const auto entry =
        std::ranges::find(m_entries, name, [](const Entry &each) { return each.definition.name; });
    return entry == m_entries.end() ? nullptr : &*entry;
}

} // namespace systole
