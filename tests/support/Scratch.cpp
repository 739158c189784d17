#include "tests/support/Scratch.h"

#include "core/platform/Files.h"

#include <QProcess>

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
            .codexConfig = path(u"../home/.codex"_s),
            .claudeManagedConfig = path(u"../etc/claude-code"_s)};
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

} // namespace systole::testing
