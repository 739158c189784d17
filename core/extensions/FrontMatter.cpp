#include "core/extensions/FrontMatter.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr std::size_t maxListItems = 200;

/// Returns std::nullopt unless `value` is valid YAML for a string or a list of strings.
std::optional<QStringList> yamlValues(const QString &value)
{
    try {
        const YAML::Node root = YAML::Load("key:" + value.toStdString());
        const YAML::Node node = root["key"];
        if (node.IsScalar() || node.IsNull())
            return QStringList{node.IsNull() ? QString() : QString::fromStdString(node.Scalar())};
        if (node.IsMap() || node.size() > maxListItems)
            return std::nullopt;
        QStringList values;
        for (const YAML::Node &item : node) {
            if (!item.IsScalar())
                return std::nullopt;
            values.append(QString::fromStdString(item.Scalar()));
        }
        return values;
    } catch (const YAML::Exception &) {
        return std::nullopt;
    }
}

QString unquoted(const QString &text)
{
    const bool isQuoted = text.size() > 1 && text.front() == text.back() && u"\"'"_s.contains(text.front());
    return isQuoted ? text.sliced(1).chopped(1) : text;
}

QStringList looseValues(const QString &value)
{
    const QString text = value.trimmed();
    if (text.startsWith(u'[') && text.endsWith(u']'))
        return commaSeparated(text.sliced(1).chopped(1));
    if (!text.startsWith(u"- "))
        return {text.simplified()};
    QStringList items;
    for (const QString &line : text.split(u'\n')) {
        if (const QString item = line.trimmed(); item.startsWith(u"- "))
            items.append(unquoted(item.sliced(2).section(u" #"_s, 0, 0).trimmed()));
    }
    return items;
}

/// In fields that hold prose, "#12" is not a comment and "[file]" is not a list.
QStringList valuesOf(const QString &key, const QString &value)
{
    static const QStringList prose{u"description"_s, u"when_to_use"_s, u"argument-hint"_s};
    const QString text = value.simplified();
    if (!prose.contains(key))
        return yamlValues(value).value_or(looseValues(value));
    const bool usesYaml = !text.isEmpty() && u"\"'|>"_s.contains(text.front());
    return (usesYaml ? yamlValues(value) : std::nullopt).value_or(QStringList{text});
}

} // namespace

Result<Fields> parseFrontMatter(const QString &yaml)
{
    static const QRegularExpression keyed(uR"(\A["']?(\w[\w.-]*+)["']? *+:(?=\s|\z))"_s,
                                          QRegularExpression::UseUnicodePropertiesOption);
    QList<std::pair<QString, QString>> entries;
    int number = 1;
    for (const QString &line : yaml.split(u'\n')) {
        ++number;
        if (const QRegularExpressionMatch key = keyed.match(line); key.hasMatch())
            entries.append({key.captured(1), line.sliced(key.capturedEnd())});
        else if (!entries.isEmpty() && !line.startsWith(u'#'))
            entries.last().second += u'\n' + line;
        else if (!line.trimmed().isEmpty() && !line.startsWith(u'#'))
            return fail(ErrorKind::InvalidInput,
                        QCoreApplication::translate("Document",
                                                    "Its front matter is broken: line %1 is no “key: value”.")
                            .arg(number));
    }
    Fields fields;
    for (const auto &[key, value] : std::as_const(entries))
        fields.insert(key, valuesOf(key, value));
    return fields;
}

QStringList commaSeparated(const QString &text)
{
    QStringList items{QString()};
    int depth = 0;
    for (const QChar character : text) {
        depth += character == u'{' || character == u'(' ? 1 : character == u'}' || character == u')' ? -1 : 0;
        if (character == u',' && depth <= 0)
            items.append(QString());
        else
            items.last() += character;
    }
    for (QString &item : items)
        item = unquoted(item.trimmed());
    items.removeAll(QString());
    return items;
}

} // namespace systole
