#include "core/doctor/SetUpReport.h"

#include "core/base/StableSort.h"
#include "core/base/Text.h"
#include "core/context/ToolList.h"
#include "core/conversation/TokenEstimate.h"
#include "core/extensions/Instructions.h"
#include "core/permissions/PermissionChain.h"
#include "core/permissions/Secrets.h"
#include "core/settings/TomlFile.h"

#include <QCoreApplication>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class SetUpLister
{
    Q_DECLARE_TR_FUNCTIONS(SetUpReport)
    using enum SetUpItem::Kind;

public:
    SetUpLister(const Project &project, const Locations &locations)
        : m_project(project)
        , m_locations(locations)
    {
    }

    SetUpItems instructions() const
    {
        const Instructions loaded = Instructions::load(m_locations, {m_project.policy});
        SetUpItems items;
        for (const systole::Instruction &each : loaded.unconditional())
            items.append(
                {Instruction, QFileInfo(each.path).fileName(), each.path, {}, {}, estimateTokens(each.text)});
        for (const systole::Instruction &each : loaded.waiting())
            items.append({Instruction,
                          QFileInfo(each.path).fileName(),
                          each.path,
                          {},
                          tr("%1 tokens, once the model works on %2")
                              .arg(QString::number(estimateTokens(each.text)), each.scope)});
        return items + loaded.omissions();
    }

    SetUpItems skills() const
    {
        SetUpItems items;
        for (const systole::Skill &skill : m_project.skills.skills()) {
            SetUpItem item{
                Skill, skill.name, skill.path, {}, tr("%1 tokens when used").arg(estimateTokens(skill.body))};
            if (isRestrictedByReadRule(m_project.policy, skill.path) || isDenied(u"Skill"_s, skill.name))
                item.reason = tr("A rule denies it.");
            else if (skill.isForModel)
                item.tokens = estimateTokens(QString(skill.name + skill.description));
            items.append(item);
            if (!skill.isUsers && !isTrusted() && !skill.grants().isEmpty())
                items.append({Skill, tr("%1: its commands and allowed tools").arg(skill.name), skill.path,
                              tr("The folder is not trusted.")});
        }
        return items + m_project.skills.omissions().items();
    }

    SetUpItems jobs() const
    {
        SetUpItems items;
        for (const JobTemplate &job : m_project.jobs)
            items.append({Other, tr("The job %1").arg(job.name), job.path,
                          job.problem.isEmpty() && !job.isUsers && !isTrusted()
                              ? tr("The folder is not trusted.")
                              : job.problem});
        return items;
    }

    SetUpItems subagents() const
    {
        SetUpItems items;
        for (const AgentDefinition &kind : m_project.agents.kinds) {
            if (kind.path.isEmpty())
                continue;
            const bool isOff = isDenied(u"Agent"_s, kind.name);
            items.append({Subagent,
                          kind.name,
                          kind.path,
                          isOff ? tr("A rule denies it.") : QString(),
                          {},
                          isOff ? 0 : estimateTokens(QString(kind.name + kind.description.left(600)))});
            QStringList unknown;
            for (const systole::Rule &tool : kind.tools.value_or(QList<systole::Rule>()))
                unknown += namesATool(tool.text()) ? QStringList() : QStringList{tool.text()};
            if (!unknown.isEmpty())
                items.append({Subagent, u"%1: %2"_s.arg(kind.name, unknown.join(u", ")), kind.path,
                              tr("Systole has no such tools.")});
        }
        return items + m_project.agents.omissions.items();
    }

    SetUpItems servers(const QList<McpStatus> &started) const
    {
        const QList<McpEntry> entries = m_project.mcpServers();
        qint64 tokens = 0;
        for (const McpStatus &server : started)
            tokens += server.toolTokens;
        const Provider provider = m_project.settings.chosenProvider();
        const bool areDeferred = tokens > ToolList::deferralThreshold(modelOn(provider, provider.model));

        SetUpItems items;
        for (const McpEntry &entry : entries) {
            const auto status = std::ranges::find(started, entry.name, &McpStatus::name);
            items.append(serverItem(entry, status == started.end() ? McpStatus() : *status,
                                    areDeferred && !entry.isAlwaysLoaded));
        }
        for (const McpDefinition &written : m_project.mcp.definitions) {
            const auto winner = std::ranges::find(entries, mcpPrefix(written.name), &McpEntry::prefix);
            if (winner->place != written.place)
                items.append({Server, written.name, written.place,
                              written.owner == McpEntry::Owner::Project
                                      && m_project.settings.trust.state != FolderTrust::State::Trusted
                                  ? tr("You have not trusted this project, so the one in %1 is used.")
                                        .arg(winner->place)
                                  : tr("%1 has the same name, and wins.").arg(winner->place)});
        }
        for (const QString &warning : m_project.mcp.warnings)
            items.append({Server, u"mcpServers"_s, {}, warning});
        return items;
    }

    SetUpItems hooks() const
    {
        SetUpItems items;
        for (const systole::Hook &hook : m_project.hooks) {
            const HookSettings &written = hook.settings();
            items.append({Hook,
                          QString(hookEventNames.name(written.event) + u' ' + written.matcher).trimmed(),
                          written.origin,
                          {},
                          abridged(written.label(), 120)});
        }
        return items;
    }

    SetUpItems rules() const
    {
        const PermissionSettings &permissions = m_project.settings.permissions;
        SetUpItems items;
        for (const auto &[effect, texts] : {std::pair(RuleEffect::Deny, permissions.deny),
                                            {RuleEffect::Ask, permissions.ask},
                                            {RuleEffect::Allow, permissions.allow}}) {
            for (const RuleText &text : texts) {
                const auto rule = systole::Rule::parse(text, effect, {m_project.root, m_locations.home});
                items.append({Rule, ruleEffectNames.name(effect) + u' ' + text.text, text.place,
                              !rule                       ? tr("It is not a valid rule.")
                                  : namesATool(text.text) ? QString()
                                                          : tr("Systole has no such tool.")});
            }
        }
        return items;
    }

    SetUpItems settings() const
    {
        SetUpItems items = m_project.settings.found;
        const QMap<QString, QString> variables = m_project.settings.variables.all();
        const SandboxSettings &sandbox = m_project.settings.sandbox;
        for (SetUpItem &item : items) {
            const QString name = item.name.section(u'.', 1);
            if (!item.name.startsWith(u"env.") || !item.isInEffect() || !variables.contains(name))
                continue;
            const bool isWithheld = sandbox.enabled && !sandbox.keptVariables.contains(name)
                && isSecretVariable(name, variables[name]);
            item.detail = isWithheld
                ? tr("a secret, which the sandbox withholds unless sandbox.keepVariables names it")
                : tr("for commands, hooks and servers");
        }
        return items;
    }

    /// Names the other agents' files of which Systole reads nothing, or only a part.
    SetUpItems foreignFiles() const
    {
        SetUpItems items;
        QStringList claude{m_locations.claudeConfig, m_project.root + u"/.claude"_s};
        QStringList codex{m_locations.codexConfig, m_project.root + u"/.codex"_s};
        claude.removeDuplicates();
        codex.removeDuplicates();
        const auto addExisting = [&items](const QString &path, const QString &reason) {
            if (QFileInfo::exists(path))
                items.append({Other, QFileInfo(path).fileName(), path, reason});
        };
        for (const QString &folder : std::as_const(claude)) {
            for (const QString &name : {u"output-styles"_s, u"workflows"_s, u"themes"_s,
                                        u"keybindings.json"_s, u"scheduled-tasks"_s, u"agent-memory"_s})
                addExisting(folder + u'/' + name, tr("Systole has nothing of this kind."));
        }
        for (const QString &folder : std::as_const(codex)) {
            addExisting(folder + u"/rules"_s,
                        tr("Systole does not read Codex's rules. Write them as permission rules."));
            const QString path = folder + u"/config.toml"_s;
            for (const QString &key : readToml(path).value_or(QJsonObject()).keys()) {
                if (key != u"mcp_servers" && key != u"hooks")
                    items.append(
                        {Setting, key, path, tr("Systole takes only servers and hooks from this file.")});
            }
        }
        return items;
    }

private:
    bool isTrusted() const { return m_project.settings.trust.state == FolderTrust::State::Trusted; }

    bool isDenied(const QString &tool, const QString &subject) const
    {
        return evaluate(m_project.policy, {.tool = tool, .subject = subject}).outcome == Permission::Deny;
    }

    bool namesATool(const QString &rule) const
    {
        const QString name = currentToolName(rule.section(u'(', 0, 0).trimmed());
        if (const auto server = mcpServerIn(name); server && !server->contains(u'*'))
            return std::ranges::count(m_project.mcpServers(), mcpPrefix(*server), &McpEntry::prefix) > 0;
        return knownRuleName(name) || name.contains(u'*');
    }

    static SetUpItem serverItem(const McpEntry &entry, const McpStatus &status, bool isDeferred)
    {
        SetUpItem item{Server, entry.name, entry.place};
        if (entry.disabledReason == McpEntry::DisabledReason::Untrusted) {
            item.reason = tr("The folder is not trusted.");
        } else if (entry.disabledReason == McpEntry::DisabledReason::SwitchedOff) {
            item.reason = tr("It is switched off.");
        } else if (status.state != McpStatus::State::Ready) {
            item.reason = entry.problem.isEmpty() ? status.problem : entry.problem;
            item.detail = item.isInEffect() ? tr("not started yet") : QString();
        } else {
            item.detail = isDeferred ? tr("%n tool(s), found by search", nullptr, status.tools.size())
                                     : tr("%n tool(s)", nullptr, status.tools.size());
            item.tokens = isDeferred ? estimateTokens(status.tools.join(QString()).remove(entry.prefix()))
                                     : status.toolTokens;
        }
        return item;
    }

    const Project &m_project;
    const Locations &m_locations;
};

QString linesFor(const SetUpItems &items)
{
    QString text;
    std::optional<SetUpItem::Kind> kind;
    for (const SetUpItem &item : items) {
        if (std::exchange(kind, item.kind) != item.kind)
            text += u"\n%1\n"_s.arg(headingOf(item.kind));
        QStringList facts{item.reason, item.isInEffect() ? item.detail : QString(),
                          item.tokens > 0 ? SetUpLister::tr("%1 tokens").arg(item.tokens) : QString()};
        facts.removeAll(QString());
        text += u"  "_s + item.name.simplified()
            + (facts.isEmpty() ? QString() : u": "_s + facts.join(u"; ").simplified()) + u'\n';
        if (!item.place.isEmpty())
            text += u"      %1\n"_s.arg(item.place);
    }
    return text;
}

} // namespace

SetUpItems listSetUp(const Project &project, const Locations &locations, const QList<McpStatus> &servers)
{
    const SetUpLister lister(project, locations);
    const SetUpItems items = lister.instructions() + lister.skills() + lister.subagents()
        + lister.servers(servers) + lister.hooks() + lister.rules() + lister.settings() + lister.jobs()
        + lister.foreignFiles();
    return sortedBy(items, &SetUpItem::kind);
}

QString setUpAsText(const SetUpItems &items)
{
    SetUpItems used;
    SetUpItems unused;
    qint64 tokens = 0;
    for (const SetUpItem &item : items) {
        (item.isInEffect() ? used : unused).append(item);
        tokens += item.tokens;
    }
    return SetUpLister::tr("IN EFFECT: %n item(s), which add about %1 tokens to each request", nullptr,
                           int(used.size()))
               .arg(tokens)
        + u'\n' + linesFor(used) + u'\n'
        + SetUpLister::tr("NOT IN EFFECT: %n item(s)", nullptr, int(unused.size())) + u'\n'
        + linesFor(unused).chopped(unused.isEmpty() ? 0 : 1);
}

} // namespace systole
