#include "core/settings/SettingsReader.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

std::optional<QJsonArray> arrayOf(QJsonValue::Type type, const QJsonValue &value)
{
    const QJsonArray items = value.toArray();
    for (const QJsonValue item : items) {
        if (item.type() != type)
            return std::nullopt;
    }
    return value.isArray() ? std::optional(items) : std::nullopt;
}

} // namespace

SettingsReader::SettingsReader(const QJsonObject &values, const QString &keyPrefix,
                               const SettingsLayer &layer, Report &report)
    : m_values(values)
    , m_keyPrefix(keyPrefix)
    , m_layer(layer)
    , m_report(&report)
{
}

void SettingsReader::text(QStringView key, QString &target)
{
    read(key, tr("a string"), target, [](const QJsonValue &value) {
        return value.isString() ? std::optional(value.toString().trimmed()) : std::nullopt;
    });
}

void SettingsReader::scalar(QStringView key, QString &target)
{
    read(key, tr("a string"), target, [](const QJsonValue &value) {
        return value.isString() || value.isDouble() || value.isBool()
            ? std::optional(value.toVariant().toString())
            : std::nullopt;
    });
}

void SettingsReader::flag(QStringView key, bool &target)
{
    read(key, tr("true or false"), target, [](const QJsonValue &value) {
        return value.isBool() ? std::optional(value.toBool()) : std::nullopt;
    });
}

void SettingsReader::url(QStringView key, std::optional<QUrl> &target)
{
    read(key, tr("an http or https URL"), target,
         [](const QJsonValue &value) { return parseBaseUrl(value.toString()); });
}

void SettingsReader::amount(QStringView key, std::optional<double> &target)
{
    read(key, tr("a number above 0"), target, [](const QJsonValue &value) {
        return value.toDouble() > 0 ? std::optional(value.toDouble()) : std::nullopt;
    });
}

std::optional<QStringList> SettingsReader::texts(QStringView key)
{
    std::optional<QJsonArray> items;
    read(key, tr("a list of strings"), items,
         [](const QJsonValue &value) { return arrayOf(QJsonValue::String, value); });
    return items ? std::optional(QVariant(items->toVariantList()).toStringList()) : std::nullopt;
}

SettingsReader SettingsReader::section(QStringView key)
{
    QJsonObject object;
    read(key, tr("an object"), object, [](const QJsonValue &value) {
        return value.isObject() ? std::optional(value.toObject()) : std::nullopt;
    });
    return {object, m_keyPrefix + key.toString() + u'.', m_layer, *m_report};
}

QList<SettingsReader> SettingsReader::sections(QStringView key)
{
    QJsonArray items;
    read(key, tr("a list of objects"), items,
         [](const QJsonValue &value) { return arrayOf(QJsonValue::Object, value); });
    QList<SettingsReader> readers;
    for (const QJsonValue item : std::as_const(items))
        readers.append({item.toObject(),
                        u"%1%2[%3]."_s.arg(m_keyPrefix, key, QString::number(readers.size())), m_layer,
                        *m_report});
    return readers;
}

void SettingsReader::dropUnlessTrusted(std::initializer_list<QStringView> keys)
{
    for (const QStringView key : keys) {
        if (!m_layer.trusted)
            leaveOut(key, tr("The folder is not trusted."));
    }
}

void SettingsReader::guard(std::initializer_list<QStringView> keys)
{
    for (const QStringView key : keys) {
        if (m_values.contains(key))
            m_report->guarded.insert(m_keyPrefix + key.toString(), m_values.value(key));
    }
    dropUnlessTrusted(keys);
}

void SettingsReader::warn(QStringView key, const QString &problem)
{
    m_values.remove(key);
    noteNotInEffect(key, tr("It %1.").arg(problem));
    m_report->warnings.append(tr("%1: “%2” %3.").arg(placeOf(key), m_keyPrefix + key.toString(), problem));
}

void SettingsReader::leaveOut(QStringView key, const QString &reason)
{
    if (!m_values.take(key).isUndefined())
        noteNotInEffect(key, reason);
}

void SettingsReader::reportInvalid(QStringView key, const QString &expected)
{
    noteNotInEffect(key, tr("It must be %1.").arg(expected));
    m_report->errors.append(
        tr("%1: “%2” must be %3.").arg(placeOf(key), m_keyPrefix + key.toString(), expected));
}

void SettingsReader::reportWrongCase(std::initializer_list<QStringView> keys)
{
    for (const QString &written : m_values.keys()) {
        for (const QStringView key : keys) {
            if (key != written && key.compare(written, Qt::CaseInsensitive) == 0)
                warn(written, tr("has no effect. Write “%1”").arg(key));
        }
    }
}

void SettingsReader::reportUnknownKeys()
{
    m_values.remove(u"$schema");
    for (const QString &key : keys())
        warn(key, tr("is not a setting that Systole knows, and has no effect"));
}

void SettingsReader::listUnusedKeys()
{
    m_values.remove(u"$schema");
    for (const QString &key : keys())
        leaveOut(key, tr("Systole does not take this setting from another agent's file."));
}

void SettingsReader::noteInEffect(QStringView key, const QJsonValue &value)
{
    static const QRegularExpression listedElsewhere(uR"(\A(hooks\.|permissions\.(allow|ask|deny)\z))"_s);
    static const QRegularExpression mayBeSecret(uR"(\Aenv\.|\.headers\.|Url\z|Helper\z)"_s);
    const QString path = m_keyPrefix + key.toString();
    if (value.isObject() || (value.isArray() && value.toArray().isEmpty()) || path.contains(listedElsewhere))
        return;
    const QString shown =
        value.isArray() ? value.toVariant().toStringList().join(u", ") : value.toVariant().toString();
    m_report->found.append(
        {SetUpItem::Kind::Setting, path, placeOf(key), {}, path.contains(mayBeSecret) ? QString() : shown});
    if (!value.isArray())
        m_report->singleValues.insert(path, placeOf(key));
}

void SettingsReader::noteNotInEffect(QStringView key, const QString &reason)
{
    const QString path = m_keyPrefix + key.toString();
    m_report->found.append({path.startsWith(u"hooks") ? SetUpItem::Kind::Hook : SetUpItem::Kind::Setting,
                            path, placeOf(key), reason});
}

} // namespace systole
