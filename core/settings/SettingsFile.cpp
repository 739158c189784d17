#include "core/settings/SettingsFile.h"

#include "core/platform/Files.h"
#include "core/settings/JsonOutline.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStringConverter>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxSettingsBytes = 1 << 20;

std::unexpected<Error> failAt(const QString &path, qsizetype line, const QString &cause)
{
    return fail(ErrorKind::InvalidInput, u"%1:%2: %3"_s.arg(path, QString::number(line), cause));
}

/// Returns the line of the first comment outside a string, or 0.
qsizetype lineOfComment(const QString &json)
{
    static const QRegularExpression comment(uR"re("(?:[^"\\\n]++|\\.)*+"(*SKIP)(*FAIL)|//|/\*|#)re"_s);
    const qsizetype start = json.indexOf(comment);
    return start < 0 ? 0 : json.first(start).count(u'\n') + 1;
}

} // namespace

Result<SettingsFile> SettingsFile::read(const QString &path)
{
    const auto bytes = readRegularFile(path, maxSettingsBytes);
    if (!bytes)
        return bytes.error().kind == ErrorKind::NotFound ? Result<SettingsFile>() : fail(bytes);
    // Other encodings are rejected, because a rule with a wrongly decoded file name would never match.
    if (!QStringConverter::encodingForData(*bytes) && !bytes->isValidUtf8()) {
        const QString text = decodeText(*bytes);
        return failAt(path, text.left(text.indexOf(QChar::ReplacementCharacter)).count(u'\n') + 1,
                      QCoreApplication::translate("Settings", "the file is not in UTF-8. Save it as UTF-8."));
    }
    const QByteArray json = decodeText(*bytes).toUtf8();
    if (json.trimmed().isEmpty())
        return {};

    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (const qsizetype line = document.isNull() ? lineOfComment(QString::fromUtf8(json)) : 0; line > 0)
        return failAt(path, line,
                      QCoreApplication::translate("Settings", "JSON allows no comment. Remove it."));
    if (document.isNull())
        return failAt(path, json.left(error.offset - 1).count('\n') + 1, error.errorString());
    if (!document.isObject())
        return failAt(path, 1, QCoreApplication::translate("Settings", "expected a JSON object"));

    // A duplicate key is an error: only the last value would apply, and the first may hold deny rules.
    const JsonOutline outline = JsonOutline::of(json);
    if (const auto &key = outline.repeatedKey)
        return failAt(path, key->line,
                      QCoreApplication::translate("Settings", "“%1” is given twice.").arg(key->path));
    return SettingsFile{document.object(), outline.lines};
}

Result<void> SettingsFile::update(const QString &path, const std::function<void(QJsonObject &)> &change)
{
    const auto lock = lockFolder(QFileInfo(path).path(), LockMode::Exclusive);
    auto content = lock ? read(path) : fail(lock);
    if (!content)
        return fail(content);
    change(content->values);
    return saveFile(path, QJsonDocument(content->values).toJson());
}

} // namespace systole
