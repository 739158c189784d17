#include "core/checkpoints/Retention.h"

#include "core/checkpoints/BlobStore.h"

#include <QDateTime>
#include <QDir>

namespace systole {

void trimStoredSessions(const QString &sessionsFolder, const QString &name, const QString &spared)
{
    constexpr std::chrono::days maxAge(30);
    qint64 room = qint64{2} << 30;

    QList<std::pair<QDateTime, QString>> folders;
    const QDir sessions(sessionsFolder);
    for (const QString &id : sessions.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::NoSort)) {
        if (const QFileInfo folder(sessions.filePath(id + u'/' + name)); id != spared && folder.isDir())
            folders.append({folder.lastModified(), folder.filePath()});
    }
    std::ranges::sort(folders, std::greater());
    for (const auto &[modified, folder] : std::as_const(folders)) {
        room -= BlobStore(folder).trim({}, maxAge, room);
        // A session that is in use may have this folder mounted in a sandbox, so only old folders are
        // removed.
        if (modified.daysTo(QDateTime::currentDateTime()) > maxAge.count())
            QDir().rmdir(folder);
    }
}

} // namespace systole
