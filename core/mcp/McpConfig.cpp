#include "core/mcp/McpConfig.h"

#include "core/base/Json.h"
#include "core/extensions/TomlFile.h"
#include "core/platform/Files.h"
#include "core/platform/ProcessSpec.h"
#include "core/settings/Grants.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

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
        converted.insert(name, entry);
    }
    return converted;
}

class Reader
{
    Q_DECLARE_TR_FUNCTIONS(McpConfig)

public:
    explicit Reader(const QString &root)
        : m_root(root)
    {
        m_variables.insert(u"CLAUDE_PROJECT_DIR"_s, root);
    }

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
        for (const QString &name : byName.keys())
            config.entries.append(entryFrom(name, byName[name].toObject(), source));
    }

    McpConfig config;

private:
    void warnOf(const Error &error)
    {
        config.warnings.append(tr("The MCP servers of a file are not used. %1").arg(error.message));
    }

    McpEntry entryFrom(const QString &name, const QJsonObject &json, const Source &source)
    {
        McpEntry entry{name, source.place, source.owner};
        m_unset.clear();
        const QString type = json[u"type"].toString();
        const QString command = json[u"command"].toString();
        const QStringList arguments = json[u"args"].toVariant().toStringList();
        entry.written = QString::fromUtf8(toJson(json));
        if (json[u"enabled"] == false || json[u"disabled"] == true)
            entry.disabledReason = McpEntry::DisabledReason::SwitchedOff;
        if (json[u"enabled_tools"].isArray())
            entry.onlyTools = json[u"enabled_tools"].toVariant().toStringList();
        entry.withheldTools = json[u"disabled_tools"].toVariant().toStringList();
        if (const double timeout = json[u"timeout"].toDouble(); timeout >= 1000)
            entry.callTimeout = Milliseconds(qRound64(std::min(timeout, 24 * 60 * 60 * 1000.0)));

        if (!command.isEmpty()) {
            entry.target = (QStringList{command} + arguments).join(u' ');
            entry.command = expanded(command);
            for (const QString &argument : arguments)
                entry.arguments.append(expanded(argument));
            entry.folder = QDir(m_root).absoluteFilePath(expanded(json[u"cwd"].toString(m_root)));
            entry.isForAnyProject = source.scope == Scope::AnyProject && !json.contains(u"cwd");
            entry.environment = expanded(json[u"env"].toObject());
            entry.environment.insert(u"CLAUDE_PROJECT_DIR"_s, m_root);
        } else {
            entry.target = json[u"url"].toString().section(u'?', 0, 0);
            entry.url = QUrl(expanded(json[u"url"].toString()).trimmed());
            entry.headers = expanded(json[u"headers"].toObject());
            entry.usesSse = type == u"sse";
            entry.headersHelper = json[u"headersHelper"].toString();
            // No project's files may stand in for the programs that the user's own helper names.
            entry.folder = source.scope == Scope::AnyProject ? QDir::homePath() : m_root;
        }

        if (!m_unset.isEmpty())
            entry.problem = tr("It needs variables that are not set, or that hold a model's key: %1.")
                                .arg(m_unset.join(u", "));
        else if (type == u"ws")
            entry.problem = tr("Systole has no transport “%1”. If the server has an address for Streamable "
                               "HTTP, give that, with the type “http”.")
                                .arg(type);
        else if (command.isEmpty() && entry.url.scheme() != u"http" && entry.url.scheme() != u"https")
            entry.problem = tr("It needs a “command”, or a “url” that starts with http:// or https://.");
        return entry;
    }

    QString expanded(const QString &text)
    {
        static const QRegularExpression variable(uR"(\$\{(\w++)(?::-([^}]{0,2000}+))?\})"_s);
        QString result;
        qsizetype end = 0;
        for (const QRegularExpressionMatch &match : variable.globalMatch(text)) {
            const QString value = m_variables.value(match.captured(1));
            if (!m_variables.contains(match.captured(1)) && !match.hasCaptured(2))
                m_unset.append(match.captured(1));
            result +=
                text.first(match.capturedStart()).sliced(end) + (value.isEmpty() ? match.captured(2) : value);
            end = match.capturedEnd();
        }
        return result + text.sliced(end);
    }

    QMap<QString, QString> expanded(const QJsonObject &values)
    {
        QMap<QString, QString> result;
        for (const QString &key : values.keys())
            result.insert(key, expanded(values[key].toVariant().toString()));
        return result;
    }

    QString m_root;
    QProcessEnvironment m_variables = withoutApiKeys(QProcessEnvironment::systemEnvironment());
    QStringList m_unset;
};

} // namespace

Result<McpConfig> McpConfig::read(const Locations &locations, const QString &root,
                                  const SettingsOverrides &overrides)
{
    using enum Scope;
    Reader reader(root);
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
        for (McpEntry &entry : reader.config.entries) {
            const bool isOff = own[u"disabledMcpServers"].toArray().contains(entry.name)
                || (entry.owner == Owner::Project
                    && own[u"disabledMcpjsonServers"].toArray().contains(entry.name));
            if (isOff && entry.owner != Owner::Systole)
                entry.disabledReason = McpEntry::DisabledReason::SwitchedOff;
        }
    }
    for (const QString &named : overrides.mcpConfigs) {
        if (const auto added = reader.addNamed(named); !added)
            return fail(added);
    }
    reader.addJson({locations.managedConfig + u"/mcp.json"_s, Owner::Other, AnyProject});
    return reader.config;
}

QList<Grant> McpConfig::grants() const
{
    QList<Grant> grants;
    for (const McpEntry &entry : entries) {
        if (entry.owner == Owner::Project && entry.disabledReason == McpEntry::DisabledReason::None)
            grants.append(makeGrant(Grant::Kind::McpServer, entry.written, entry.place, entry.name));
    }
    return grants;
}

QList<McpEntry> McpConfig::inEffect(const Settings &settings, const SettingsOverrides &overrides) const
{
    // `python -m` and npx look in the working folder first, so the user must have trusted the project. A
    // project that asks for no grants has never been approved by the user.
    const bool isVouchedFor = overrides.trustProject
        || (settings.trust.state == FolderTrust::State::Trusted && !settings.trust.grants.isEmpty());
    QMap<QString, McpEntry> byPrefix;
    for (McpEntry entry : entries) {
        entry.folder = entry.isForAnyProject && !isVouchedFor ? emptyFolder : entry.folder;
        const bool isFromProject = entry.owner == Owner::Project;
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
