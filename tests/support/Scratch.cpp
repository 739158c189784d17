#include "tests/support/Scratch.h"

#include "core/base/Files.h"

#include <QDeadlineTimer>
#include <QProcess>
#include <QTimer>

#include <sys/file.h>

using namespace Qt::StringLiterals;

namespace systole::testing {

Scratch::Scratch()
{
    for (const QString &name : {u"."_s, u"../home"_s, u"../outside"_s})
        QDir().mkpath(path(name));
}

Scratch::~Scratch()
{
    removeTree(m_folder.path());
}

Locations Scratch::locations() const
{
    return {.home = path(u"../home"_s),
            .managedConfig = path(u"../etc"_s),
            .userConfig = path(u"../home/.config/systole"_s),
            .data = path(u"../home/.local/share/systole"_s),
            .cache = path(u"../home/.cache/systole"_s),
            .claudeConfig = path(u"../home/.claude"_s),
            .codexConfig = path(u"../home/.codex"_s)};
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
    QFile file(path(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

bool Scratch::exists(const QString &name) const
{
    return QFileInfo::exists(path(name));
}

QString Scratch::shell(const QString &script) const
{
    QProcess bash;
    bash.setWorkingDirectory(root());
    bash.start(u"bash"_s, {u"-c"_s, u"export GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL}=test; "_s + script});
    if (!bash.waitForFinished(-1) || bash.exitCode() != 0)
        qFatal("%s: %s", qPrintable(script), bash.readAllStandardError().constData());
    return QString::fromUtf8(bash.readAllStandardOutput());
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

BrokenSandbox::BrokenSandbox(const Scratch &scratch)
{
    const QString fake = scratch.write(
        u"../bin/bwrap"_s, "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n");
    QFile::setPermissions(fake, QFile::ReadOwner | QFile::ExeOwner);
    qputenv("PATH", QByteArray(QFile::encodeName(scratch.path(u"../bin"_s)) + ':' + m_path));
}

QString sleeper(const QString &name)
{
    return u"sh -c 'trap \"\" TERM; exec 9> %1.tmp; flock 9; mv %1.tmp %1; exec tail -f /dev/null'"_s.arg(
        name);
}

bool isRunning(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && ::flock(file.handle(), LOCK_SH | LOCK_NB) != 0;
}

} // namespace systole::testing
