#include "core/settings/TomlFile.h"

#include "core/platform/Files.h"

#include <QJsonDocument>

#include <toml++/toml.h>

#include <sstream>

using namespace Qt::StringLiterals;

namespace systole {

Result<QJsonObject> readToml(const QString &path)
{
    constexpr qint64 maxBytes = 1 << 20;
    const auto bytes = readRegularFile(path, maxBytes);
    if (!bytes)
        return bytes.error().kind == ErrorKind::NotFound ? Result<QJsonObject>() : fail(bytes);
    try {
        const toml::table table = toml::parse(decodeText(*bytes).toStdString());
        std::ostringstream json;
        json << toml::json_formatter(table);
        return QJsonDocument::fromJson(QByteArray::fromStdString(json.str())).object();
    } catch (const toml::parse_error &error) {
        return fail(ErrorKind::InvalidInput,
                    u"%1:%2: %3"_s.arg(path, QString::number(error.source().begin.line),
                                       QString::fromUtf8(error.what())));
    }
}

} // namespace systole
