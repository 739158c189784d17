#include "ui/window/OpenSessions.h"

#include "core/base/Json.h"
#include "core/platform/Files.h"

#include <QFileInfo>
#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int openSessionsVersion = 1;
constexpr qint64 maxOpenSessionsBytes = 1 << 20;

} // namespace

OpenSessions OpenSessions::load(const QString &path)
{
    const QJsonObject stored = objectOfVersion(
        openSessionsVersion, readRegularFile(path, maxOpenSessionsBytes).value_or(QByteArray()));
    OpenSessions open;
    for (const QJsonValue entry : stored[u"sessions"].toArray())
        open.entries.append(
            {entry[u"id"].toString(),
             entry[u"root"].toString(),
             {entry[u"messageId"].toString(), entry[u"rowsBelow"].toInt(), entry[u"offset"].toInt()}});
    return open;
}

void OpenSessions::save(const QString &path) const
{
    QJsonArray sessions;
    for (const auto &[id, root, place] : entries)
        sessions.append(QJsonObject{{u"id"_s, id},
                                    {u"root"_s, root},
                                    {u"messageId"_s, place.messageId},
                                    {u"rowsBelow"_s, place.rowsBelow},
                                    {u"offset"_s, place.offset}});
    Result<void> saved = makePrivateFolder(QFileInfo(path).path());
    if (saved)
        saved = saveFile(path, toJson({{u"version"_s, openSessionsVersion}, {u"sessions"_s, sessions}}));
    if (!saved)
        qWarning("%s", qUtf8Printable(saved.error().message));
}

} // namespace systole
