#include "core/process/ShellJob.h"

#include "core/platform/RunProcess.h"

#include <QFile>
#include <QRandomGenerator>

#include <array>
#include <csignal>

#include <fcntl.h>
#include <poll.h>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

// The command comes through stdin, because an argument has a size limit and would let `pkill -f` match the
// shell. So does its set-up, because a variable such as LD_PRELOAD would otherwise act on bubblewrap. Each
// ends in NUL, so that a command cut short by a crash never runs. stdout reports the exported variables
// before and after the command, and then the final folder. All output goes to stderr, which is the job's own
// pipe.
constexpr QStringView driver =
    uR"(IFS= read -r -d '' __setup && IFS= read -r -d '' __command || exit; exec 19>&1 1>&2 </dev/null; )"
    R"(for __file; do [ ! -f "$__file" ] || . "$__file"; done; set --; eval "$__setup" 19>&-; )"
    R"(__report() { local IFS=$'\n' __name; [ -z "${__reports-}" ] || for __name in $(builtin compgen -e); )"
    R"(do builtin printf '%s=%s\0' "$__name" "${!__name-}"; done; builtin printf '\0'; }; )"
    R"(__report >&19; eval "$__command" 19>&-; )"
    R"({ __status=$?; set +x; } 2>/dev/null; __report >&19; builtin pwd -P >&19; exit $__status)";

/// Takes the fields "NAME=value" from the front of `fields`, and the empty field that ends them.
QMap<QString, QString> takeVariables(QStringList &fields)
{
    QMap<QString, QString> variables;
    for (QString field; !fields.isEmpty() && !(field = fields.takeFirst()).isEmpty();)
        variables.insert(field.section(u'=', 0, 0), field.section(u'=', 1));
    return variables;
}

constexpr int killsBeforeGivingUp = 4;
constexpr qsizetype pipeCapacity = 1 << 16;

} // namespace

Result<std::unique_ptr<ShellJob>> ShellJob::open(const ProcessSpec &bash, const QString &outputFolder)
{
    std::unique_ptr<ShellJob> job(new ShellJob(outputFolder));
    if (const auto started = job->start(bash); !started)
        return fail(started);
    return job;
}

ShellJob::ShellJob(const QString &outputFolder)
    : m_id(u"job-%1"_s.arg(QRandomGenerator::global()->generate(), 8, 16, QChar(u'0')))
    , m_output(u"%1/%2.log"_s.arg(outputFolder, m_id))
{
    m_outputThrottle.setSingleShot(true);
    m_outputThrottle.setInterval(100ms);
    m_grace.setInterval(500ms);
    connect(&m_outputThrottle, &QTimer::timeout, this, &ShellJob::outputGrew);
    connect(&m_grace, &QTimer::timeout, this, &ShellJob::kill);
    connect(&m_survivorCheck, &QTimer::timeout, this, &ShellJob::checkForEnd);
    connect(&m_outputNotifier, &QSocketNotifier::activated, this, &ShellJob::readOutput);
    connect(&m_shell, &QProcess::finished, this, &ShellJob::handleShellExit);
}

ShellJob::~ShellJob()
{
    m_shell.disconnect(this);
    if (!m_ended)
        m_tree.signal(SIGKILL);
    m_shell.waitForFinished();
}

QStringList ShellJob::bashArguments(const QStringList &environmentFiles)
{
    return QStringList{u"-c"_s, driver.toString(), u"bash"_s} + environmentFiles;
}

Result<void> ShellJob::start(const ProcessSpec &bash)
{
    // QProcess closes its pipes when the shell exits, which would kill a server that the command left
    // running.
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        return systemFailure(u"pipe"_s);
    m_outputPipe = FileDescriptor(ends[0]);
    const FileDescriptor writeEnd(ends[1]);
    ::fcntl(m_outputPipe.get(), F_SETFL, O_NONBLOCK);

    configureProcess(m_shell, bash, [descriptor = writeEnd.get()] { ::dup2(descriptor, STDERR_FILENO); });
    m_shell.start();
    if (!m_shell.waitForStarted())
        return std::unexpected(startFailure(m_shell));
    m_tree = ProcessTree(m_shell.processId());
    m_watchdog.emplace(m_shell.processId());
    m_isSandboxed = bash.isSandboxed;
    m_outputNotifier.setSocket(m_outputPipe.get());
    m_outputNotifier.setEnabled(true);
    return {};
}

void ShellJob::run(const QString &command, const Setup &setup)
{
    m_command = command;
    m_shell.write((setup.reportsVariables ? "__reports=1\n" : "") + setup.script.toUtf8() + '\0'
                  + command.toUtf8() + '\0');
    m_shell.closeWriteChannel();
}

void ShellJob::terminate()
{
    m_wasTerminated |= !m_exitCode;
    endLeftovers();
}

void ShellJob::endLeftovers()
{
    if (m_ended || m_grace.isActive())
        return;
    m_tree.signal(SIGTERM);
    m_grace.start();
    m_survivorCheck.start(20ms);
}

bool ShellJob::anyProcessRuns() const
{
    // A sandbox's first process holds the pipe open until all the others have ended, so a closed pipe saves a
    // search of /proc.
    pollfd pipe{m_outputPipe.get(), POLLIN};
    const bool sandboxHasEnded = m_isSandboxed && ::poll(&pipe, 1, 0) > 0 && (pipe.revents & POLLHUP);
    return !sandboxHasEnded && m_tree.isAlive();
}

void ShellJob::readOutput()
{
    std::array<char, pipeCapacity> buffer;
    const ssize_t count = ::read(m_outputPipe.get(), buffer.data(), buffer.size());
    if (count == 0)
        m_outputNotifier.setEnabled(false);
    if (count <= 0)
        return;
    m_output.append(QByteArrayView(buffer.data(), count));
    if (!m_outputThrottle.isActive())
        m_outputThrottle.start();
}

void ShellJob::handleShellExit(int exitCode, QProcess::ExitStatus status)
{
    readOutput();
    m_exitCode = status == QProcess::NormalExit ? exitCode : 128 + exitCode;
    readReport();

    m_ended = !anyProcessRuns();
    if (!m_ended && !m_survivorCheck.isActive())
        m_survivorCheck.start(500ms);
    emit shellExited();
    if (m_ended)
        checkForEnd();
}

void ShellJob::readReport()
{
    QStringList fields = QFile::decodeName(m_shell.readAllStandardOutput()).split(QChar::Null);
    const QMap<QString, QString> before = takeVariables(fields);
    const QMap<QString, QString> after = takeVariables(fields);
    if (fields.size() != 1 || !fields.first().endsWith(u'\n'))
        return;
    m_finalFolder = fields.first().chopped(1);
    for (const QString &name : before.keys() + after.keys()) {
        if (!after.contains(name))
            m_changedVariables.insert(name, std::nullopt);
        else if (!before.contains(name) || before[name] != after[name])
            m_changedVariables.insert(name, after[name]);
    }
}

void ShellJob::kill()
{
    m_tree.signal(SIGKILL);
    if (++m_kills < killsBeforeGivingUp)
        return;
    m_shell.disconnect(this);
    m_exitCode = m_exitCode.value_or(128 + SIGKILL);
    m_hasSurvivors = true;
    m_ended = true;
    checkForEnd();
}

void ShellJob::checkForEnd()
{
    if (!m_ended && (!m_exitCode || anyProcessRuns()))
        return;
    m_ended = true;
    m_survivorCheck.stop();
    m_grace.stop();
    readOutput();
    emit ended();
}

} // namespace systole
