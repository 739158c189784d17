#include "core/process/ShellJob.h"

#include "core/platform/Files.h"
#include "core/platform/SystemFailure.h"

#include <QFile>
#include <QRandomGenerator>

#include <csignal>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

// The command comes through stdin, because an argument has a size limit and would let `pkill -f` match the
// shell. So does its set-up, which differs from command to command. Each ends in NUL. stdout reports the
// exported variables before and after the command, and then the final folder. All output goes to stderr.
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

} // namespace

Result<std::unique_ptr<ShellJob>> ShellJob::start(const QString &command, const ProcessSpec &bash,
                                                  const Setup &setup, const QString &outputFolder)
{
    std::unique_ptr<ShellJob> job(new ShellJob(command, outputFolder));
    const FileDescriptor input =
        memoryFile(QByteArray((setup.reportsVariables ? "__reports=1\n" : "") + setup.script.toUtf8() + '\0'
                              + command.toUtf8() + '\0'));
    const FileDescriptor output = job->m_outputPipe.takeWriteEnd();
    auto shell = ChildProcess::start(bash, {input.get(), job->m_report.get(), output.get()}, true);
    if (!shell)
        return fail(shell);
    job->m_shell = std::move(*shell);
    connect(job->m_shell.get(), &ChildProcess::exited, job.get(), &ShellJob::handleShellExit);
    return job;
}

ShellJob::ShellJob(const QString &command, const QString &outputFolder)
    : m_id(u"job-%1"_s.arg(QRandomGenerator::global()->generate(), 8, 16, QChar(u'0')))
    , m_command(command)
    , m_output(u"%1/%2.log"_s.arg(outputFolder, m_id))
    , m_report(memoryFile({}))
{
    m_outputThrottle.setSingleShot(true);
    m_outputThrottle.setInterval(100ms);
    m_grace.setInterval(500ms);
    connect(&m_outputThrottle, &QTimer::timeout, this, &ShellJob::outputGrew);
    connect(&m_grace, &QTimer::timeout, this, &ShellJob::kill);
    connect(&m_survivorCheck, &QTimer::timeout, this, &ShellJob::checkForEnd);
    connect(&m_outputPipe, &OutputPipe::received, this, &ShellJob::handleOutput);
}

ShellJob::~ShellJob()
{
    if (m_shell && !m_ended) {
        m_shell->disconnect(this);
        m_shell->killAndWait();
    }
}

QStringList ShellJob::bashArguments(const QStringList &environmentFiles)
{
    return QStringList{u"-c"_s, driver.toString(), u"bash"_s} + environmentFiles;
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
    m_shell->signalAll(SIGTERM);
    m_grace.start();
    m_survivorCheck.start(20ms);
}

void ShellJob::handleOutput(const QByteArray &bytes)
{
    m_output.append(bytes);
    if (!m_outputThrottle.isActive())
        m_outputThrottle.start();
}

void ShellJob::handleShellExit(int exitCode)
{
    m_outputPipe.readAvailable();
    m_exitCode = exitCode;
    readReport();

    m_ended = !m_shell->anyRuns();
    if (!m_ended && !m_survivorCheck.isActive())
        m_survivorCheck.start(500ms);
    emit shellExited();
    if (m_ended)
        checkForEnd();
}

void ShellJob::readReport()
{
    QStringList fields = QFile::decodeName(contentOf(m_report)).split(QChar::Null);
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
    m_shell->signalAll(SIGKILL);
    if (++m_kills < killsBeforeGivingUp)
        return;
    m_shell->disconnect(this);
    m_exitCode = m_exitCode.value_or(128 + SIGKILL);
    m_hasSurvivors = true;
    m_ended = true;
    checkForEnd();
}

void ShellJob::checkForEnd()
{
    if (!m_ended && (!m_exitCode || m_shell->anyRuns()))
        return;
    m_ended = true;
    m_survivorCheck.stop();
    m_grace.stop();
    m_outputPipe.readAvailable();
    emit ended();
}

} // namespace systole
