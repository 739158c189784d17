#include "core/checkpoints/SharedWriteLog.h"

#include "core/base/Json.h"
#include "core/platform/Files.h"

#include <QDateTime>
#include <QFile>
#include <QJsonArray>

#include <fcntl.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int writeLogVersion = 1;

/// Unlike flock(), a lock on an open file description can be tested for without taking it.
bool isLockedByAnother(const FileDescriptor &file)
{
    struct flock lock = {.l_type = F_WRLCK};
    return ::fcntl(file.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

} // namespace

SharedWriteLog::SharedWriteLog(const QString &path, const QString &sessionId)
    : m_path(path)
    , m_sessionId(sessionId)
{
}

void SharedWriteLog::beginCommand()
{
    if (m_commands++ > 0)
        return;
    m_startMs = QDateTime::currentMSecsSinceEpoch();
    m_lock = open(O_CREAT);
    struct flock lock = {.l_type = F_RDLCK};
    if (::fcntl(m_lock.get(), F_OFD_SETLK, &lock) == 0 && !isLockedByAnother(m_lock))
        std::ignore = ::ftruncate(m_lock.get(), 0);
}

SharedWriteLog::Overlap SharedWriteLog::endCommand(const QStringList &changed)
{
    Overlap overlap{isLockedByAnother(m_lock)};
    const auto bytes = readRegularFile(m_path, std::numeric_limits<qint64>::max());
    for (const QByteArray &line : bytes.value_or(QByteArray()).split('\n')) {
        const QJsonObject note = objectOfVersion(writeLogVersion, line);
        if (note[u"session"].toString() == m_sessionId || note[u"time"].toInteger() < m_startMs)
            continue;
        for (const QJsonValue path : note[u"paths"].toArray())
            overlap.paths.insert(path.toString());
    }
    if (--m_commands == 0)
        m_lock = FileDescriptor();
    announce(changed);
    return overlap;
}

void SharedWriteLog::announce(const QStringList &paths) const
{
    const FileDescriptor file = paths.isEmpty() ? FileDescriptor() : open(0);
    if (!isLockedByAnother(file))
        return;
    const QJsonObject note{{u"version"_s, writeLogVersion},
                           {u"session"_s, m_sessionId},
                           {u"time"_s, QDateTime::currentMSecsSinceEpoch()},
                           {u"paths"_s, QJsonArray::fromStringList(paths)}};
    // A failure is tolerable, because the other session's rewind still shows each file before changing it.
    std::ignore = writeAll(file.get(), '\n' + toJson(note), m_path);
}

FileDescriptor SharedWriteLog::open(int flags) const
{
    return FileDescriptor(
        ::open(QFile::encodeName(m_path).constData(), O_RDWR | O_APPEND | O_CLOEXEC | flags, 0600));
}

} // namespace systole
