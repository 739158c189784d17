#include "core/store/WaitingReportsFile.h"

#include "core/base/Json.h"
#include "core/platform/Files.h"
#include "core/transcript/RecordJson.h"

#include <QFile>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int waitingReportsVersion = 1;
constexpr qint64 maxWaitingReportsBytes = 64 << 20;

} // namespace

WaitingReportsFile::WaitingReportsFile(const QString &sessionFolder)
    : m_path(sessionFolder + u"/waiting-commands.json"_s)
{
}

Result<void> WaitingReportsFile::save(const QList<Message> &reports) const
{
    if (reports.isEmpty()) {
        QFile::remove(m_path);
        return {};
    }
    QJsonArray records;
    for (const Message &report : reports)
        records.append(recordToJson({report.id, {}, {}, std::make_shared<const Message>(report)}));
    return saveFile(m_path, toJson({{u"version"_s, waitingReportsVersion}, {u"records"_s, records}}));
}

QList<Message> WaitingReportsFile::load() const
{
    const QJsonObject stored = objectOfVersion(
        waitingReportsVersion, readRegularFile(m_path, maxWaitingReportsBytes).value_or(QByteArray()));
    QList<Message> reports;
    for (const QJsonValue json : stored[u"records"].toArray()) {
        if (const auto record = recordFromJson(json.toObject()); record && record->as<MessagePtr>())
            reports.append(**record->as<MessagePtr>());
    }
    return reports;
}

} // namespace systole
