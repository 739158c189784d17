#include "app/environment/LogFile.h"

#include "core/base/Resources.h"
#include "core/platform/Files.h"
#include "core/session/EventLog.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>

#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qint64 maxLogBytes = 1 << 20;

/// Holds the log's path and Qt's previous message handler. Both are set once, before other threads start.
struct Log {
    QByteArray path;
    QtMessageHandler console = nullptr;
};

Log &theLog()
{
    static Log &log = *new Log; // Qt may warn while statics are destroyed.
    return log;
}

/// Renames the full log to "<path>.old", unless another thread or Systole process got there first. A second
/// rename would replace the full log with the new one.
void rotateLog(const FileDescriptor &file, const QByteArray &path)
{
    struct stat full = {};
    struct stat named = {};
    const bool isLockedElsewhere = ::flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (!isLockedElsewhere && ::fstat(file.get(), &full) == 0 && ::stat(path.constData(), &named) == 0
        && full.st_ino == named.st_ino)
        std::rename(path.constData(), QByteArray(path + ".old").constData());
}

/// Writes one message to the log. It reopens the file each time, since another Systole process may have
/// renamed the file.
void append(QtMsgType type, const QMessageLogContext &context, const QString &message)
{
    const Log &log = theLog();
    const FileDescriptor file(
        ::open(log.path.constData(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0600));
    const QString line = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs) + u' '
        + message.left(300).simplified() + u'\n';
    if (file && writeAll(file.get(), line.toUtf8(), {}) && ::lseek(file.get(), 0, SEEK_END) > maxLogBytes)
        rotateLog(file, log.path);
    if (type != QtInfoMsg)
        log.console(type, context, message);
}

} // namespace

void installLogFile(const QString &path)
{
    if (!makePrivateFolder(QFileInfo(path).path()))
        return;
    theLog() = {QFile::encodeName(path), qInstallMessageHandler(append)};
    QLoggingCategory::setFilterRules(u"systole.session.info=true"_s);
    qCInfo(sessionLog).noquote() << "Systole" << version() << "on Qt" << qVersion();
}

} // namespace systole
