#include "core/settings/Plugins.h"

#include "core/base/Paths.h"
#include "core/platform/Files.h"
#include "core/platform/RealPath.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Reads one installed plugin's folder.
class PluginReader
{
    Q_DECLARE_TR_FUNCTIONS(Plugins)

public:
    PluginReader(const QString &id, const QString &root, SetUpItems &items)
        : m_id(id)
        , m_root(root)
        , m_manifestPath(root + u"/.claude-plugin/plugin.json"_s)
        , m_items(items)
        , m_manifest(fileAt(m_manifestPath).values)
    {
    }

    bool isOnByDefault() const { return m_manifest[u"defaultEnabled"].toBool(true); }

    Plugin read(const Locations &locations)
    {
        Plugin plugin{.name = m_manifest[u"name"].toString(m_id.section(u'@', 0, 0)),
                      .root = m_root,
                      .skillFolders = pathsIn(u"skills", u"skills"_s),
                      .commandPaths = pathsIn(u"commands", u"commands"_s),
                      .agentPaths = pathsIn(u"agents", u"agents"_s),
                      .hooks = filesIn(u"hooks", u"hooks/hooks.json"_s),
                      .servers = filesIn(u"mcpServers", u".mcp.json"_s)};
        if (QFileInfo::exists(m_root + u"/SKILL.md"_s))
            plugin.skillFolders.append(m_root);
        // The plugin goes on with the data that it has, but Systole creates nothing in Claude Code's folder.
        const QString data = QString(m_id).replace(QRegularExpression(uR"([^\w-])"_s), u"-"_s);
        plugin.dataFolder = locations.claudeConfig + u"/plugins/data/"_s + data;
        if (!QFileInfo(plugin.dataFolder).isDir())
            plugin.dataFolder = locations.data + u"/plugins/"_s + data;
        if (!plugin.hooks.isEmpty() || !plugin.servers.isEmpty())
            std::ignore = makePrivateFolder(plugin.dataFolder);
        nameUnusableParts();
        return plugin;
    }

private:
    void leaveOut(const QString &part, const QString &place, const QString &reason)
    {
        m_items.append({SetUpItem::Kind::Plugin, u"%1: %2"_s.arg(m_id, part), place, reason});
    }

    SettingsFile fileAt(const QString &path)
    {
        const auto file = SettingsFile::read(path);
        if (!file)
            leaveOut(QFileInfo(path).fileName(), path, file.error().message);
        return file.value_or(SettingsFile());
    }

    QJsonArray entriesOf(QStringView key) const
    {
        const QJsonValue value = m_manifest[key];
        return value.isArray() ? value.toArray() : value.isUndefined() ? QJsonArray() : QJsonArray{value};
    }

    /// Returns the usual place of a kind of part, and the further places that the manifest names.
    QStringList pathsIn(QStringView key, const QString &usual)
    {
        QStringList paths;
        if (QFileInfo::exists(m_root + u'/' + usual))
            paths.append(m_root + u'/' + usual);
        for (const QJsonValue entry : entriesOf(key)) {
            const QString path = QDir::cleanPath(m_root + u'/' + entry.toString());
            if (entry.isString() && isWithin(path, m_root) && QFileInfo::exists(path))
                paths.append(path);
            else if (entry.isString())
                leaveOut(entry.toString(), m_manifestPath, tr("The plugin has no such file."));
            else if (!usual.endsWith(u".json"))
                leaveOut(key.toString(), m_manifestPath, tr("Systole takes only paths here."));
        }
        paths.removeDuplicates();
        return paths;
    }

    QList<Plugin::File> filesIn(QStringView key, const QString &usual)
    {
        QList<Plugin::File> files;
        for (const QString &path : pathsIn(key, usual))
            files.append({path, fileAt(path)});
        for (const QJsonValue entry : entriesOf(key)) {
            if (entry.isObject())
                files.append({m_manifestPath, {entry.toObject()}});
        }
        // A plugin may leave out the key under which a settings file has the same entries.
        for (Plugin::File &file : files) {
            const QJsonObject values = file.content.values;
            file.content.values = {{key.toString(), values.contains(key) ? values[key] : values}};
        }
        return files;
    }

    void nameUnusableParts()
    {
        const QString reason = tr("Systole has nothing of this kind.");
        for (const QString &name : {u".lsp.json"_s, u"output-styles"_s, u"monitors"_s, u"themes"_s,
                                    u"workflows"_s, u"settings.json"_s}) {
            if (QFileInfo::exists(m_root + u'/' + name))
                leaveOut(name, m_root + u'/' + name, reason);
        }
        for (const QString &key : {u"lspServers"_s, u"outputStyles"_s, u"monitors"_s, u"channels"_s,
                                   u"userConfig"_s, u"experimental"_s}) {
            if (m_manifest.contains(key))
                leaveOut(key, m_manifestPath, reason);
        }
    }

    QString m_id;
    QString m_root;
    QString m_manifestPath;
    SetUpItems &m_items;
    const QJsonObject m_manifest;
};

/// Returns the installation for the project at `root`, or else the one for all projects, if there is one.
QJsonObject installationFor(const QJsonValue &installations, const QString &root)
{
    QJsonObject general;
    for (const QJsonValue entry :
         installations.isArray() ? installations.toArray() : QJsonArray{installations}) {
        const QString project = entry[u"projectPath"].toString();
        if (project.isEmpty() || entry[u"scope"] == u"user"_s)
            general = entry.toObject();
        else if (!root.isEmpty() && isWithin(root, realPath(project)))
            return entry.toObject();
    }
    return general;
}

} // namespace

QMap<QString, QString> Plugin::variables() const
{
    return {{u"CLAUDE_PLUGIN_ROOT"_s, root}, {u"CLAUDE_PLUGIN_DATA"_s, dataFolder}};
}

QString Plugin::expanded(QString text) const
{
    const QMap<QString, QString> values = variables();
    for (const auto &[variable, value] : values.asKeyValueRange())
        text.replace(u"${%1}"_s.arg(variable), value);
    return text;
}

QList<Plugin> readPlugins(const Locations &locations, const QString &root,
                          const QMap<QString, PluginSwitch> &switches, SetUpItems &items)
{
    const QString listPath = locations.claudeConfig + u"/plugins/installed_plugins.json"_s;
    const auto list = SettingsFile::read(listPath);
    if (!list)
        items.append({SetUpItem::Kind::Plugin, u"installed_plugins.json"_s, listPath, list.error().message});
    const QJsonObject installed = list.value_or(SettingsFile()).values.value(u"plugins").toObject();
    QStringList ids = installed.keys() + switches.keys();
    ids.removeDuplicates();

    QList<Plugin> plugins;
    for (const QString &id : std::as_const(ids)) {
        const QJsonObject installation = installationFor(installed[id], root);
        const QString folder = QFileInfo(installation[u"installPath"].toString()).canonicalFilePath();
        const PluginSwitch chosen = switches.value(id);
        SetUpItem item{SetUpItem::Kind::Plugin, id, chosen.place.isEmpty() ? listPath : chosen.place};
        if (!chosen.isOn) {
            item.reason = PluginReader::tr("It is switched off.");
        } else if (folder.isEmpty()) {
            item.reason =
                PluginReader::tr("It is not installed for this project. Claude Code installs plugins.");
        } else if (PluginReader reader(id, folder, items); switches.contains(id)
                   || (!installation.contains(u"projectPath") && reader.isOnByDefault())) {
            plugins.append(reader.read(locations));
            item.detail = installation[u"version"].toString();
        } else {
            item.reason = PluginReader::tr("No setting in effect switches it on.");
        }
        items.append(item);
    }
    return plugins;
}

} // namespace systole
