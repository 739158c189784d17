#include "core/mcp/StdioTransport.h"

#include "core/platform/Files.h"
#include "core/platform/RunProcess.h"
#include "core/protocol/Provider.h"

#include <QDir>
#include <QStandardPaths>

#include <csignal>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

ProcessSpec processFor(const McpEntry &entry)
{
    ProcessSpec spec{entry.command, entry.arguments, entry.folder, childEnvironment()};
    for (const Provider &preset : providerPresets())
        spec.environment.remove(preset.keyVariable);
    addVariables(spec.environment, entry.environment);
    // QProcess would search Systole's own working folder and PATH, not the server's.
    QStringList folders = spec.environment.value(u"PATH"_s).split(u':');
    folders.removeIf([](const QString &folder) { return !folder.startsWith(u'/'); });
    const QString found = entry.command.contains(u'/')
        ? QDir(entry.folder).absoluteFilePath(entry.command)
        : QStandardPaths::findExecutable(entry.command, folders);
    spec.program = found.isEmpty() ? entry.command : found;
    return spec;
}

} // namespace

StdioTransport::StdioTransport(const McpEntry &entry, Clock &clock)
    : m_clock(clock)
{
    if (entry.isForAnyProject)
        std::ignore = makePrivateFolder(entry.folder); // If this fails, starting the process fails too.
    configureProcess(m_process, processFor(entry));
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &StdioTransport::readLines);
    connect(&m_process, &QProcess::readyReadStandardError, this,
            [this] { emit logged(m_logDecoder.decode(m_process.readAllStandardError())); });
    connect(&m_process, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
        finish(status == QProcess::NormalExit ? tr("It ended with exit code %1.").arg(code)
                                              : tr("It crashed."));
    });
    // The connection is queued, because the start may fail before anyone has connected to ended().
    connect(
        &m_process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                finish(startFailure(m_process).message);
        },
        Qt::QueuedConnection);
    m_process.start();
    if (m_process.processId() > 0) {
        m_tree = ProcessTree(m_process.processId());
        m_watchdog.emplace(m_process.processId());
    }
}

StdioTransport::~StdioTransport()
{
    m_process.disconnect(this);
    m_tree.signal(SIGKILL);
    m_process.kill();
    m_process.waitForFinished();
    m_gone.resolve(true);
}

QFuture<bool> StdioTransport::send(const Outgoing &message)
{
    return readyFuture(m_process.isWritable() && m_process.write(message.json + '\n') > 0);
}

QFuture<bool> StdioTransport::close(const McpHeaders &)
{
    m_process.closeWriteChannel();
    m_clock.after(1s, this, [this] { m_tree.signal(SIGTERM); });
    m_clock.after(2s, this, [this] { finish({}); });
    return m_gone.future();
}

void StdioTransport::readLines()
{
    while (m_process.canReadLine()) {
        if (const QByteArray line = m_process.readLine().trimmed(); !line.isEmpty())
            emit received(line);
    }
    if (m_process.bytesAvailable() > maxMessageBytes) {
        m_process.closeReadChannel(QProcess::StandardOutput);
        finish(tr("It sent a message of more than %1 MiB.").arg(maxMessageBytes >> 20));
    }
}

void StdioTransport::finish(const QString &reason)
{
    if (m_gone.future().isFinished())
        return;
    std::exchange(m_tree, ProcessTree()).signal(SIGKILL);
    m_watchdog.reset();
    m_gone.resolve(true);
    emit ended(reason);
}

} // namespace systole
