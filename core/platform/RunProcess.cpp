#include "core/platform/RunProcess.h"

#include "core/base/Async.h"
#include "core/platform/OpenFileLimit.h"
#include "core/platform/ProcessTree.h"
#include "core/platform/Watchdog.h"

#include <QFile>
#include <QTimer>

#include <csignal>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

class Run : public QObject
{
public:
    Run(const ProcessSpec &spec, const RunOptions &options, QObject *owner)
        : QObject(owner)
        , m_options(options)
    {
        configureProcess(m_process, spec);
        connect(&m_process, &QProcess::readyReadStandardOutput, this, &Run::collect);
        connect(&m_process, &QProcess::readyReadStandardError, this, &Run::collect);
        connect(&m_process, &QProcess::finished, this, &Run::conclude);
        connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                finish(std::unexpected(startFailure(m_process)));
        });
        connect(&m_deadline, &QTimer::timeout, this, [this] {
            abort({ErrorKind::Unavailable,
                   u"%1 did not finish within %2 s."_s.arg(
                       m_process.program(), QString::number(m_options.timeout.count() / 1000.0))});
        });
    }

    ~Run() override
    {
        m_process.disconnect(this);
        kill();
        m_process.waitForFinished();
    }

    QFuture<Result<ProcessOutput>> start()
    {
        m_process.start();
        if (m_process.state() != QProcess::NotRunning) {
            if (m_options.watched)
                m_watchdog.emplace(m_process.processId());
            m_process.write(m_options.input);
            m_process.closeWriteChannel();
        }
        m_deadline.start(m_options.timeout);
        m_onStop.emplace(m_options.stop, [this] { abort({ErrorKind::Cancelled, u"Stopped."_s}); });
        return m_promise.future();
    }

private:
    void collect()
    {
        m_output.standardOutput += m_process.readAllStandardOutput();
        m_output.standardError += m_process.readAllStandardError();
        if (!m_output.truncated
            && m_output.standardOutput.size() + m_output.standardError.size() > m_options.maxOutputBytes) {
            m_output.truncated = true;
            kill();
        }
    }

    void abort(const Error &reason)
    {
        m_abortReason = reason;
        kill();
    }

    void kill()
    {
        ProcessTree(m_process.processId()).signal(SIGKILL);
        m_process.kill();
    }

    void conclude(int exitCode, QProcess::ExitStatus status)
    {
        collect();
        m_output.exitCode = status == QProcess::NormalExit ? exitCode : 128 + exitCode;
        finish(m_abortReason ? Result<ProcessOutput>(std::unexpect, *m_abortReason) : m_output);
    }

    void finish(const Result<ProcessOutput> &result)
    {
        m_deadline.stop();
        m_promise.resolve(result);
        deleteLater();
    }

    RunOptions m_options;
    std::optional<Watchdog> m_watchdog;
    QProcess m_process;
    QTimer m_deadline;
    ProcessOutput m_output;
    std::optional<Error> m_abortReason;
    Promise<Result<ProcessOutput>> m_promise;
    std::optional<std::stop_callback<std::function<void()>>> m_onStop;
};

} // namespace

QFuture<Result<ProcessOutput>> runProcess(const ProcessSpec &spec, const RunOptions &options, QObject *owner)
{
    return (new Run(spec, options, owner))->start();
}

Result<ProcessOutput> runAndWait(const ProcessSpec &spec, const QByteArray &input)
{
    QProcess process;
    configureProcess(process, spec);
    process.start();
    if (!process.waitForStarted())
        return std::unexpected(startFailure(process));
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished() || process.exitStatus() != QProcess::NormalExit)
        return fail(ErrorKind::Unavailable, u"%1: %2"_s.arg(spec.program, process.errorString()));
    return ProcessOutput{process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

void configureProcess(QProcess &process, const ProcessSpec &spec, const std::function<void()> &inChild)
{
    process.setProgram(spec.program);
    process.setArguments(spec.arguments);
    process.setWorkingDirectory(spec.overlay ? QString() : spec.workingFolder);
    process.setProcessEnvironment(spec.environment);
    if (spec.overlay)
        spec.overlay->refresh();
    process.setChildProcessModifier([inChild, beforeExec = spec.beforeExec, overlay = spec.overlay,
                                     folder = QFile::encodeName(spec.workingFolder)] {
        ::setsid();
        if (inChild)
            inChild();
        if (overlay && !overlay->enter(folder.constData()))
            exitChildWithError(
                "the draft could not be entered. If the project's folder was moved or replaced, the "
                "user has to open the session again\n");
        if (beforeExec)
            beforeExec();
        restoreOpenFileLimit();
    });
}

void exitChildWithError(std::string_view complaint)
{
    std::ignore = ::write(STDERR_FILENO, complaint.data(), complaint.size());
    ::_exit(125);
}

Error startFailure(const QProcess &process)
{
    return {ErrorKind::Unavailable,
            u"Could not start %1 (%2). Is it installed?"_s.arg(process.program(), process.errorString())};
}

} // namespace systole
