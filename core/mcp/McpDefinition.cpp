#include "core/mcp/McpDefinition.h"

#include "core/base/Json.h"
#include "core/platform/ProcessSpec.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Fills in ${NAME} and ${NAME:-default}, and remembers the names that have no value.
class VariableExpander
{
public:
    explicit VariableExpander(const QMap<QString, QString> &added) { addVariables(m_variables, added); }

    QString operator()(const QString &text)
    {
        static const QRegularExpression variable(
            uR"(\$\{((?:user_config\.)?\w++)(?::-([^}]{0,2000}+))?\})"_s);
        QString result;
        qsizetype end = 0;
        for (const QRegularExpressionMatch &match : variable.globalMatch(text)) {
            const QString value = m_variables.value(match.captured(1));
            if (!m_variables.contains(match.captured(1)) && !match.hasCaptured(2))
                unset.append(match.captured(1));
            result +=
                text.first(match.capturedStart()).sliced(end) + (value.isEmpty() ? match.captured(2) : value);
            end = match.capturedEnd();
        }
        return result + text.sliced(end);
    }

    QMap<QString, QString> operator()(const QJsonObject &values)
    {
        QMap<QString, QString> result;
        for (const QString &key : values.keys())
            result.insert(key, (*this)(values[key].toVariant().toString()));
        return result;
    }

    QStringList unset;

private:
    QProcessEnvironment m_variables = withoutApiKeys(QProcessEnvironment::systemEnvironment());
};

McpEntry::OAuth oauthIn(const QJsonObject &oauth, VariableExpander &expanded)
{
    return {.clientId = expanded(oauth[u"clientId"].toString()),
            .clientSecret = expanded(oauth[u"clientSecret"].toString(u"${MCP_CLIENT_SECRET:-}"_s)),
            .callbackPort = quint16(oauth[u"callbackPort"].toInt()),
            .scopes = oauth[u"scopes"].toVariant().toStringList().join(u' '),
            .serverMetadataUrl = QUrl(expanded(oauth[u"authServerMetadataUrl"].toString()))};
}

QString problemWith(const McpEntry &entry, const QString &type, const QStringList &unset)
{
    if (!unset.isEmpty())
        return QCoreApplication::translate(
                   "McpConfig", "It needs variables that are not set, or that hold a model's key: %1.")
            .arg(unset.join(u", "));
    if (type == u"ws")
        return QCoreApplication::translate(
                   "McpConfig",
                   "Systole has no transport “%1”. If the server has an address for Streamable "
                   "HTTP, give that, with the type “http”.")
            .arg(type);
    if (entry.command.isEmpty() && entry.url.scheme() != u"http" && entry.url.scheme() != u"https")
        return QCoreApplication::translate(
            "McpConfig", "It needs a “command”, or a “url” that starts with http:// or https://.");
    return {};
}

} // namespace

McpEntry McpDefinition::toEntry(const QString &root, const QMap<QString, QString> &settingsVariables) const
{
    QMap<QString, QString> added = settingsVariables;
    added.insert(variables);
    added.insert(u"CLAUDE_PROJECT_DIR"_s, root);
    VariableExpander expanded(added);

    McpEntry entry{name, place, owner, QString::fromUtf8(toJson(json))};
    if (isSwitchedOff)
        entry.disabledReason = McpEntry::DisabledReason::SwitchedOff;
    if (json[u"enabled_tools"].isArray())
        entry.onlyTools = json[u"enabled_tools"].toVariant().toStringList();
    entry.withheldTools = json[u"disabled_tools"].toVariant().toStringList();
    entry.isAlwaysLoaded = json[u"alwaysLoad"].toBool();
    entry.isExclusive = json[u"exclusive"].toBool();
    if (const double timeout = json[u"timeout"].toDouble(); timeout >= 1000)
        entry.callTimeout = Milliseconds(qRound64(std::min(timeout, 24 * 60 * 60 * 1000.0)));

    const QString type = json[u"type"].toString();
    if (const QString command = json[u"command"].toString(); !command.isEmpty()) {
        const QStringList arguments = json[u"args"].toVariant().toStringList();
        entry.target = (QStringList{command} + arguments).join(u' ');
        entry.command = expanded(command);
        for (const QString &argument : arguments)
            entry.arguments.append(expanded(argument));
        entry.folder = QDir(root).absoluteFilePath(expanded(json[u"cwd"].toString(root)));
        entry.isForAnyProject = isForAnyProject && !json.contains(u"cwd");
        entry.environment = added;
        entry.environment.insert(expanded(json[u"env"].toObject()));
    } else {
        entry.target = json[u"url"].toString().section(u'?', 0, 0);
        entry.url = QUrl(expanded(json[u"url"].toString()).trimmed());
        entry.headers = expanded(json[u"headers"].toObject());
        entry.usesSse = type == u"sse";
        entry.headersHelper = json[u"headersHelper"].toString();
        entry.environment = added;
        entry.oauth = oauthIn(json[u"oauth"].toObject(), expanded);
        // No project's files may stand in for the programs that the user's own helper names.
        entry.folder = isForAnyProject ? QDir::homePath() : root;
    }
    entry.problem = problemWith(entry, type, expanded.unset);
    return entry;
}

} // namespace systole
