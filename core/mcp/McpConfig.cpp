#include "core/mcp/McpConfig.h"

#include "core/base/Json.h"
#include "core/platform/Files.h"
#include "core/settings/TomlFile.h"

#include "core/settings/Grants.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Owner = McpEntry::Owner;

constexpr qsizetype maxServers = 100;
constexpr qint64 maxClaudeFileBytes = 32 << 20;

enum class Scope { AnyProject, ThisProject };

/// A file or command-line option that defines servers.
struct Source {
    QString place;
    Owner owner;
    Scope scope;
};

/// Converts Codex's server entries to the format of .mcp.json.
QJsonObject fromCodex(const QJsonObject &servers)
{
    QJsonObject converted;
    for (const QString &name : servers.keys()) {
        QJsonObject entry = servers[name].toObject();
        QJsonObject headers = entry.take(u"http_headers").toObject();
        const QJsonObject variables = entry.take(u"env_http_headers").toObject();
        for (const QString &header : variables.keys())
            headers.insert(header, u"${%1}"_s.arg(variables[header].toString()));
        if (const QJsonValue token = entry.take(u"bearer_token_env_var"); token.isString())
            headers.insert(u"Authorization", u"Bearer ${%1}"_s.arg(token.toString()));
        if (!headers.isEmpty())
            entry.insert(u"headers", headers);
        if (const QJsonValue seconds = entry.take(u"tool_timeout_sec"); seconds.isDouble())
            entry.insert(u"timeout", seconds.toDouble() * 1000);
        if (const QJsonValue scopes = entry.take(u"scopes"); scopes.isArray())
            entry.insert(u"oauth", QJsonObject{{u"scopes"_s, scopes}});
        converted.insert(name, entry);
    }
    return converted;
}

class Reader
{
    Q_DECLARE_TR_FUNCTIONS(McpConfig)

public:
    void addJson(const Source &source)
    {
        if (const auto file = SettingsFile::read(source.place))
            addAll(file->values[u"mcpServers"], source);
        else
            warnOf(file.error());
    }

    void addToml(const Source &source)
    {
        if (const auto values = readToml(source.place))
            addAll(fromCodex(values->value(u"mcp_servers").toObject()), source);
        else
            warnOf(values.error());
    }

    /// Adds the servers from `named`, which is either a file's path or the JSON itself.
    Result<void> addNamed(const QString &named)
    {
        const bool isJson = named.startsWith(u'{');
        const auto file = isJson ? SettingsFile{QJsonDocument::fromJson(named.toUtf8()).object()}
                                 : SettingsFile::read(named);
        const QString place = isJson ? u"--mcp-config"_s : named;
        if (!file)
            return fail(file);
        if (!file->values[u"mcpServers"].isObject())
            return fail(ErrorKind::InvalidInput,
                        tr("%1 does not exist, or is no JSON with “mcpServers”.").arg(place));
        addAll(file->values[u"mcpServers"], {place, Owner::Other, Scope::ThisProject});
        return {};
    }

    void addAll(const QJsonValue &servers, const Source &source)
    {
        const QJsonObject byName = servers.toObject();
        if (byName.size() > maxServers || (!servers.isObject() && !servers.isUndefined())) {
            warnOf({ErrorKind::InvalidInput,
                    tr("%1: “mcpServers” must be an object of at most %2 servers.")
                        .arg(source.place)
                        .arg(maxServers)});
            return;
        }
        for (const QString &name : byName.keys()) {
            const QJsonObject json = byName[name].toObject();
            config.definitions.append({name, json, source.place, source.owner,
                                       source.scope == Scope::AnyProject,
                                       json[u"enabled"] == false || json[u"disabled"] == true});
        }
    }

    McpConfig config;

private:
    void warnOf(const Error &error)
    {
        config.warnings.append(tr("The MCP servers of a file are not used. %1").arg(error.message));
    }
};

} // namespace

Result<McpConfig> McpConfig::read(const Locations &locations, const QString &root,
                                  const SettingsOverrides &overrides)
{
    using enum Scope;
    Reader reader;
    reader.config.emptyFolder = locations.cache + u"/servers"_s;
    if (!overrides.onlyNamedMcpConfigs) {
        // Claude Code keeps all its state in this file, and may be writing it.
        const QString claudeFile = locations.claudeState();
        const QJsonDocument claude =
            QJsonDocument::fromJson(readRegularFile(claudeFile, maxClaudeFileBytes).value_or(QByteArray()));
        reader.addToml({locations.codexConfig + u"/config.toml"_s, Owner::Other, AnyProject});
        reader.addAll(claude[u"mcpServers"], {claudeFile, Owner::Other, AnyProject});
        reader.addJson({locations.userMcpServers(), Owner::Systole, AnyProject});
        if (QFileInfo(root) != QFileInfo(locations.home))
            reader.addToml({root + u"/.codex/config.toml"_s, Owner::Project, ThisProject});
        reader.addJson({root + u"/.mcp.json"_s, Owner::Project, ThisProject});
        const QJsonValue own = claude[u"projects"][root];
        reader.addAll(own[u"mcpServers"], {claudeFile, Owner::Other, ThisProject});
        reader.config.switchedOff = own[u"disabledMcpServers"].toVariant().toStringList();
        for (McpDefinition &server : reader.config.definitions) {
            const bool isOff = reader.config.switchedOff.contains(server.name)
                || (server.owner == Owner::Project
                    && own[u"disabledMcpjsonServers"].toArray().contains(server.name));
            server.isSwitchedOff |= isOff && server.owner != Owner::Systole;
        }
    }
    for (const QString &named : overrides.mcpConfigs) {
        if (const auto added = reader.addNamed(named); !added)
            return fail(added);
    }
    reader.addJson({locations.managedConfig + u"/mcp.json"_s, Owner::Other, AnyProject});
    return reader.config;
}

void McpConfig::addPlugins(const QList<Plugin> &plugins)
{
    Reader reader;
    for (const Plugin &plugin : plugins) {
        const qsizetype first = reader.config.definitions.size();
        for (const Plugin::File &file : plugin.servers)
            reader.addAll(file.content.values[u"mcpServers"], {file.path, Owner::Other, Scope::AnyProject});
        for (McpDefinition &server : reader.config.definitions | std::views::drop(first)) {
            server.name = u"plugin:%1:%2"_s.arg(plugin.name, server.name);
            server.variables = plugin.variables();
            server.isSwitchedOff |= switchedOff.contains(server.name);
        }
    }
    definitions = reader.config.definitions + definitions;
    warnings += reader.config.warnings;
}

QList<Grant> McpConfig::grants() const
{
    QList<Grant> grants;
    for (const McpDefinition &server : definitions) {
        if (server.owner == Owner::Project && !server.isSwitchedOff)
            grants.append(makeGrant(Grant::Kind::McpServer, QString::fromUtf8(toJson(server.json)),
                                    server.place, server.name));
    }
    return grants;
}

QList<McpEntry> McpConfig::inEffect(const QString &root, const Settings &settings,
                                    const SettingsOverrides &overrides) const
{
    // `python -m` and npx look in the working folder first, so the user must have trusted the project. A
    // project that asks for no grants has never been approved by the user.
    const bool isVouchedFor = overrides.trustProject
        || (settings.trust.state == FolderTrust::State::Trusted && !settings.trust.grants.isEmpty());
    QMap<QString, McpEntry> byPrefix;
    for (const McpDefinition &server : definitions) {
        const bool isFromProject = server.owner == Owner::Project;
        McpEntry entry =
            server.toEntry(root, isFromProject ? settings.variables.all() : settings.variables.own);
        entry.folder = entry.isForAnyProject && !isVouchedFor ? emptyFolder : entry.folder;
        entry.oauth.clientMetadataUrl = settings.oauthClientMetadataUrl.value_or(QUrl());
        if (isFromProject && settings.disabledProjectServers.contains(entry.name))
            entry.disabledReason = McpEntry::DisabledReason::SwitchedOff;
        else if (isFromProject && settings.trust.state != FolderTrust::State::Trusted
                 && entry.disabledReason == McpEntry::DisabledReason::None)
            entry.disabledReason = McpEntry::DisabledReason::Untrusted;
        if (!isFromProject || entry.disabledReason == McpEntry::DisabledReason::None
            || !byPrefix.contains(entry.prefix()))
            byPrefix.insert(entry.prefix(), entry);
    }
    return byPrefix.values();
}

} // namespace systole
