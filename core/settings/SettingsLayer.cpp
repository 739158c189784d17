#include "core/settings/SettingsLayer.h"

#include "core/base/Files.h"
#include "core/base/Text.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxSettingsBytes = 1 << 20;

/// Takes typed values out of one JSON object, and remembers what was wrong or left over.
class Reader
{
    Q_DECLARE_TR_FUNCTIONS(Settings)

public:
    struct Report {
        QStringList errors;
        QStringList warnings;
    };

    Reader(const QJsonObject &values, const QString &keyPrefix, const SettingsLayer &layer, Report &report)
        : m_values(values)
        , m_keyPrefix(keyPrefix)
        , m_layer(layer)
        , m_report(report)
    {
    }

    /// Drops keys that only a trusted layer may set.
    void requireTrust(std::initializer_list<QStringView> keys)
    {
        for (const QStringView key : keys) {
            if (!m_layer.trusted && !m_values.take(key).isUndefined())
                m_report.warnings.append(tr("%1: “%2” is ignored, because this folder is not trusted. "
                                            "Start Systole with --trust to use it.")
                                             .arg(m_layer.origin, m_keyPrefix + key.toString()));
        }
    }

    void text(QStringView key, QString &target)
    {
        read(key, tr("a string"), target, [](const QJsonValue &value) {
            return isBlank(value.toString()) ? std::nullopt : std::optional(value.toString().trimmed());
        });
    }

    void url(QStringView key, QUrl &target)
    {
        read(key, tr("an http or https URL"), target, [](const QJsonValue &value) {
            const QUrl url(value.toString().trimmed());
            const bool usable =
                (url.scheme() == u"http" || url.scheme() == u"https") && !url.host().isEmpty();
            return usable ? std::optional(url) : std::nullopt;
        });
    }

    template <typename Target>
    void number(QStringView key, int minimum, Target &target)
    {
        read(key, tr("a whole number, at least %1").arg(minimum), target, [minimum](const QJsonValue &value) {
            return value.toInt(-1) >= minimum ? std::optional(value.toInt()) : std::nullopt;
        });
    }

    void seconds(QStringView key, Milliseconds &target)
    {
        std::optional<int> count;
        number(key, 1, count);
        if (count)
            target = std::chrono::seconds(*count);
    }

    template <typename Names, typename Target>
    void choice(QStringView key, const Names &names, Target &target)
    {
        read(key, tr("one of: %1").arg(names.list()), target,
             [&names](const QJsonValue &value) { return names.value(value.toString()); });
    }

    QStringList texts(QStringView key)
    {
        QStringList list;
        read(key, tr("a list of strings"), list, [](const QJsonValue &value) {
            const QJsonArray items = value.toArray();
            const bool valid = value.isArray()
                && std::all_of(items.begin(), items.end(),
                               [](const QJsonValue &item) { return item.isString(); });
            return valid ? std::optional(value.toVariant().toStringList()) : std::nullopt;
        });
        return list;
    }

    void rules(QStringView key, QList<RuleText> &target)
    {
        for (const QString &rule : texts(key))
            target.append({rule, m_layer.origin, m_layer.baseFolder});
    }

    Reader section(QStringView key)
    {
        QJsonObject object;
        read(key, tr("an object"), object, [](const QJsonValue &value) {
            return value.isObject() ? std::optional(value.toObject()) : std::nullopt;
        });
        return {object, m_keyPrefix + key.toString() + u'.', m_layer, m_report};
    }

    void reportLeftovers()
    {
        m_values.remove(u"$schema");
        for (const QString &key : m_values.keys())
            m_report.warnings.append(tr("%1: “%2” is not a setting that Systole knows, and has no effect.")
                                         .arg(m_layer.origin, m_keyPrefix + key));
    }

private:
    template <typename Target, typename Parse>
    void read(QStringView key, const QString &expected, Target &target, Parse parse)
    {
        const QJsonValue value = m_values.take(key);
        if (value.isUndefined())
            return;
        if (const auto parsed = parse(value))
            target = *parsed;
        else
            m_report.errors.append(
                tr("%1: “%2” must be %3.").arg(m_layer.origin, m_keyPrefix + key.toString(), expected));
    }

    QJsonObject m_values;
    QString m_keyPrefix;
    const SettingsLayer &m_layer;
    Report &m_report;
};

void readPermissions(Reader reader, PermissionSettings &permissions)
{
    reader.requireTrust({u"defaultMode", u"allow", u"additionalDirectories"});
    reader.choice(u"defaultMode", permissionModeNames, permissions.mode);
    reader.rules(u"allow", permissions.allow);
    reader.rules(u"ask", permissions.ask);
    reader.rules(u"deny", permissions.deny);
    permissions.additionalFolders += reader.texts(u"additionalDirectories");
    reader.reportLeftovers();
}

} // namespace

Result<void> applyLayer(Settings &settings, const SettingsLayer &layer)
{
    Reader::Report report;
    Reader reader(layer.values, {}, layer, report);
    reader.requireTrust({u"baseUrl"});
    reader.text(u"model", settings.model);
    reader.url(u"baseUrl", settings.baseUrl);
    reader.choice(u"effort", effortNames, settings.effort);
    reader.number(u"contextWindow", 4096, settings.contextWindow);
    reader.number(u"maxTurns", 1, settings.maxTurns);
    reader.number(u"maxRetries", 0, settings.maxRetries);
    reader.seconds(u"streamIdleSeconds", settings.streamIdleTimeout);
    reader.choice(u"theme", themeNames, settings.theme);
    readPermissions(reader.section(u"permissions"), settings.permissions);
    reader.reportLeftovers();

    if (!report.errors.isEmpty())
        return fail(ErrorKind::InvalidInput, report.errors.join(u'\n'));
    settings.warnings += report.warnings;
    return {};
}

Result<QJsonObject> readSettingsFile(const QString &path)
{
    const auto bytes = readRegularFile(path, maxSettingsBytes);
    if (!bytes)
        return bytes.error().kind == ErrorKind::NotFound ? Result<QJsonObject>() : fail(bytes);
    const QByteArray json = decodeText(*bytes).toUtf8();
    if (json.trimmed().isEmpty())
        return {};

    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (document.isObject())
        return document.object();
    const QString cause = document.isNull() ? error.errorString() : Reader::tr("expected a JSON object");
    const qsizetype line = json.left(document.isNull() ? error.offset - 1 : 0).count('\n') + 1;
    return fail(ErrorKind::InvalidInput, u"%1:%2: %3"_s.arg(path, QString::number(line), cause));
}

} // namespace systole
