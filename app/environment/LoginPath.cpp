#include "app/environment/LoginPath.h"

#include "core/platform/ProcessTree.h"
#include "core/platform/RunProcess.h"

#include <QDir>
#include <QtConcurrentRun>

#include <csignal>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int shellTimeoutMs = 5000;

void askLoginShell(const QString &shell)
{
    // The shell is also interactive, since most installers write to .bashrc or .zshrc. Those files may print
    // text of their own, so a marker precedes the PATH.
    const QByteArray mark = "systole-path:";
    QProcess process;
    configureProcess(process,
                     {shell,
                      {u"-l"_s, u"-i"_s, u"-c"_s, u"printf %1; printenv PATH"_s.arg(QLatin1StringView(mark))},
                      QDir::homePath(),
                      QProcessEnvironment::systemEnvironment()});
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardErrorFile(QProcess::nullDevice());
    process.start();
    if (!process.waitForFinished(shellTimeoutMs)) {
        ProcessTree(process.processId()).signal(SIGKILL);
        process.waitForFinished();
    }
    const QByteArray output = process.readAllStandardOutput();
    if (!output.contains(mark)) {
        qWarning("The login shell did not tell its PATH.");
        return;
    }
    const QByteArray shellPath =
        output.sliced(output.lastIndexOf(mark) + mark.size()).split('\n').constFirst();
    QStringList folders =
        QFile::decodeName(shellPath + ':' + qgetenv("PATH")).split(u':', Qt::SkipEmptyParts);
    folders.removeDuplicates();
    qputenv("PATH", QFile::encodeName(folders.join(u':')));
}

} // namespace

QFuture<void> adoptLoginPath()
{
    const QString shell = qEnvironmentVariable("SHELL");
    const QByteArray terminal = qgetenv("TERM");
    // A desktop that was started from the Linux console passes on TERM=linux.
    const bool isFromTerminal = !terminal.isEmpty() && terminal != "linux" && terminal != "dumb";
    return shell.isEmpty() || isFromTerminal ? QFuture<void>() : QtConcurrent::run(askLoginShell, shell);
}

} // namespace systole
