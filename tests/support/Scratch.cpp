#include "tests/support/Scratch.h"

#include <QDeadlineTimer>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

QByteArray contentOf(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

Scratch::Scratch()
{
    for (const QString &name : {u"."_s, u"../home"_s, u"../outside"_s})
        QDir().mkpath(path(name));
}

Locations Scratch::locations() const
{
    return {.home = path(u"../home"_s),
            .managedConfig = path(u"../etc"_s),
            .userConfig = path(u"../home/.config/systole"_s),
            .data = path(u"../home/.local/share/systole"_s)};
}

QString Scratch::path(const QString &name) const
{
    return QDir::cleanPath(QDir(m_folder.path()).canonicalPath() + u"/my project/"_s + name);
}

QString Scratch::write(const QString &name, const QByteArray &bytes) const
{
    QFile file(path(name));
    if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QIODevice::WriteOnly)
        || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

QByteArray Scratch::read(const QString &name) const
{
    return contentOf(path(name));
}

bool Scratch::exists(const QString &name) const
{
    return QFileInfo::exists(path(name));
}

void waitUntil(const std::function<bool()> &condition)
{
    QTimer wakeUp; // For conditions that no event announces.
    wakeUp.start(2);
    for (const QDeadlineTimer deadline(patienceMs); !condition();) {
        if (deadline.hasExpired())
            qFatal("%s waited in vain", QTest::currentTestFunction());
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

bool isRunning(const QString &pidFile)
{
    const QByteArray status = contentOf(u"/proc/%1/stat"_s.arg(contentOf(pidFile).trimmed().toInt()));
    return !status.isEmpty() && !status.contains(") Z ");
}

} // namespace systole::testing
