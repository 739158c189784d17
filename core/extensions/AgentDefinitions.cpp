#include "core/extensions/AgentDefinitions.h"

#include "core/base/Paths.h"
#include "core/base/Resources.h"
#include "core/extensions/Document.h"
#include "core/extensions/InstructionPaths.h"
#include "core/permissions/PermissionChain.h"
#include "core/platform/RealPath.h"
#include "core/settings/TomlFile.h"
#include "core/workspace/Workspace.h"

#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxKinds = 200;

class AgentDefinitionsText
{
    Q_DECLARE_TR_FUNCTIONS(Document)
};

QStringList readOnlyTools()
{
    return {u"Read"_s, u"Glob"_s, u"Grep"_s, u"WebFetch"_s, u"WebSearch"_s};
}

/// Returns the tools listed in `field`, or std::nullopt if the field is missing or blank. "Bash(git *)" is
/// treated as Bash, because the session's rules decide what a call may do.
std::optional<QList<Rule>> toolsIn(const Document &document, const QString &field)
{
    const QStringList names = splitRuleList(document.list(field).join(u','));
    const bool isEmptyList = document.fields.contains(field) && document.fields[field].isEmpty();
    if (names.isEmpty() && !isEmptyList)
        return std::nullopt;
    QList<Rule> tools;
    for (const QString &name : names) {
        // The name is parsed as a deny rule, because an allow rule may not have a "*" in its name.
        if (const auto rule = Rule::parse({name.section(u'(', 0, 0)}, RuleEffect::Deny, {}))
            tools.append(*rule);
    }
    return tools;
}

Result<AgentDefinition> fromMarkdown(const QString &path)
{
    const auto document = Document::read(path);
    if (!document)
        return fail(document);
    const int maxTurns = document->text(u"maxTurns"_s).toInt();
    return AgentDefinition{.name = document->text(u"name"_s),
                           .description = document->text(u"description"_s),
                           .instructions = document->body,
                           .tools = toolsIn(*document, u"tools"_s),
                           .withheldTools = toolsIn(*document, u"disallowedTools"_s).value_or(QList<Rule>()),
                           .readOnlyToolsOnly = document->text(u"permissionMode"_s) == u"plan",
                           .model = document->text(u"model"_s),
                           .effort = effortNames.value(document->text(u"effort"_s)),
                           .maxTurns = maxTurns > 0 ? std::optional(maxTurns) : std::nullopt,
                           .prefersBackground = document->flag(u"background"_s, false),
                           .unusedFields =
                               document->fieldsAmong({u"hooks"_s, u"mcpServers"_s, u"skills"_s, u"memory"_s,
                                                      u"isolation"_s, u"initialPrompt"_s})};
}

Result<AgentDefinition> fromToml(const QString &path)
{
    const auto values = readToml(path);
    if (!values)
        return fail(values);
    return AgentDefinition{.name = values->value(u"name").toString(),
                           .description = values->value(u"description").toString().simplified(),
                           .instructions = values->value(u"developer_instructions").toString(),
                           .readOnlyToolsOnly = values->value(u"sandbox_mode") == u"read-only"_s};
}

class Reader
{
public:
    explicit Reader(const Policy &policy)
        : m_policy(policy)
    {
    }

    /// `owner` is the folder that must contain a project's files. It is empty for the user's own files.
    void addFolder(const QString &folder, const QString &owner)
    {
        const auto mayEnter = [&owner](const QString &real) {
            return owner.isEmpty() || isWithin(real, owner);
        };
        for (const QString &file : markdownFilesIn(folder, mayEnter))
            add(file, owner, fromMarkdown);
        for (const QFileInfo &file : QDir(folder).entryInfoList({u"*.toml"_s}, QDir::Files, QDir::Name))
            add(file.filePath(), owner, fromToml);
    }

    void addPlugin(const Plugin &plugin)
    {
        for (const QString &path : plugin.agentPaths) {
            for (const QString &file : isMarkdown(path)
                     ? QStringList{path}
                     : markdownFilesIn(path, [](const QString &) { return true; }))
                add(file, {}, fromMarkdown, &plugin);
        }
    }

    void add(const AgentDefinition &kind)
    {
        const auto same = std::ranges::find(std::as_const(found.kinds), kind.name, &AgentDefinition::name);
        if (same != found.kinds.cend()) {
            if (!kind.path.isEmpty() && kind.path != same->path)
                found.omissions.addOverridden(kind.name, kind.path, same->path);
        } else if (found.kinds.size() >= maxKinds && !kind.path.isEmpty()) {
            found.omissions.addSurplus(kind.name, kind.path, maxKinds);
        } else {
            found.kinds.append(kind);
            found.omissions.addFields(kind.name, kind.path, kind.unusedFields);
        }
    }

    AgentDefinitions found;

private:
    void add(const QString &file, const QString &owner, Result<AgentDefinition> (*read)(const QString &),
             const Plugin *plugin = nullptr)
    {
        if (found.omissions.takeDocumentation(file))
            return;
        const QString real = realPath(file);
        const bool isForeign = !owner.isEmpty()
            && (!isWithin(real, owner) || QFileInfo(real).suffix() != QFileInfo(file).suffix());
        auto kind = isForeign || isRestrictedByReadRule(m_policy, real)
            ? fail(ErrorKind::InvalidInput,
                   AgentDefinitionsText::tr("It leads to %1, which may not be read for it.").arg(real))
            : read(real);
        if (!kind) {
            found.omissions.addFault(file, m_policy.workFolders.first(), kind.error().message);
            return;
        }
        kind->name = (kind->name.isEmpty() ? QFileInfo(file).completeBaseName() : kind->name).simplified();
        if (kind->description.isEmpty())
            kind->description = kind->instructions.section(u'\n', 0, 0);
        kind->path = real;
        if (plugin) {
            kind->name.prepend(plugin->name + u':');
            kind->instructions = plugin->expanded(kind->instructions);
        }
        add(*kind);
    }

    const Policy &m_policy;
};

} // namespace

bool AgentDefinition::mayUse(const QString &tool) const
{
    const auto namesIt = [&tool](const Rule &rule) { return rule.names(tool); };
    return (!tools || std::ranges::any_of(*tools, namesIt)) && std::ranges::none_of(withheldTools, namesIt)
        && (!readOnlyToolsOnly || readOnlyTools().contains(tool));
}

bool AgentDefinition::isReadOnly() const
{
    // Other agents have these three tools. Systole gives no subagent a tool with one of these names.
    const QStringList harmless = readOnlyTools() + QStringList{u"LS"_s, u"NotebookRead"_s, u"TodoWrite"_s};
    const auto isHarmless = [&harmless](const Rule &tool) { return harmless.contains(tool.text()); };
    return readOnlyToolsOnly || (tools && !tools->isEmpty() && std::ranges::all_of(*tools, isHarmless));
}

AgentDefinitions AgentDefinitions::read(const Locations &locations, const Policy &policy,
                                        const QList<Plugin> &plugins)
{
    const QString &root = policy.workFolders.first();
    Reader reader(policy);
    reader.addFolder(locations.managedConfig + u"/agents"_s, {});
    QStringList owners = foldersAbove(root, locations) + QStringList{root};
    owners.removeAll(policy.home);
    std::ranges::reverse(owners);
    for (const QString &owner : std::as_const(owners)) {
        for (const QStringView home : {u".systole", u".claude", u".codex"})
            reader.addFolder(u"%1/%2/agents"_s.arg(owner, home), owner);
    }
    for (const QString &home : {locations.userConfig, locations.claudeConfig, locations.codexConfig})
        reader.addFolder(home + u"/agents"_s, {});
    for (const Plugin &plugin : plugins)
        reader.addPlugin(plugin);
    reader.add({.name = u"general-purpose"_s});
    reader.add({.name = u"Explore"_s, .instructions = promptText(u"explore"_s), .readOnlyToolsOnly = true});
    return reader.found;
}

} // namespace systole
