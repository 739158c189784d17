#include "core/platform/RunProcess.h"

#include "core/base/Async.h"
#include "core/platform/ChildProcess.h"
#include "core/platform/Files.h"
#include "core/platform/InputPipe.h"
#include "core/platform/OpenFileLimit.h"
#include "core/platform/OutputPipe.h"
#include "core/platform/Spawn.h"
#include "core/platform/SystemFailure.h"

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
    Run(const RunOptions &options, QObject *owner)
        : QObject(owner)
        , m_options(options)
        , m_inputPipe(options.input)
    {
        connect(&m_outputPipe, &OutputPipe::received, this,
                [this](const QByteArray &bytes) { collect(bytes, m_output.standardOutput); });
        connect(&m_errorPipe, &OutputPipe::received, this,
                [this](const QByteArray &bytes) { collect(bytes, m_output.standardError); });
    }

    ~Run() override
    {
        if (m_process && !m_hasExited) {
            m_process->disconnect(this);
            m_process->killAndWait();
        }
    }

    QFuture<Result<ProcessOutput>> start(const ProcessSpec &spec)
    {
        auto process = ChildProcess::start(
            spec,
            {m_inputPipe.readEnd(), m_outputPipe.takeWriteEnd().get(), m_errorPipe.takeWriteEnd().get()},
            m_options.watched);
        if (!process) {
            finish(fail(process));
            return m_promise.future();
        }
        m_process = std::move(*process);
        connect(m_process.get(), &ChildProcess::exited, this, &Run::conclude);
        connect(&m_deadline, &QTimer::timeout, this, [this, program = spec.program] {
            abort({ErrorKind::Unavailable,
                   u"%1 did not finish within %2 s."_s.arg(
                       program, QString::number(m_options.timeout.count() / 1000.0))});
        });
        m_deadline.start(m_options.timeout);
        m_onStop.emplace(m_options.stop, [this] { abort({ErrorKind::Cancelled, u"Stopped."_s}); });
        return m_promise.future();
    }

private:
    void collect(const QByteArray &bytes, QByteArray &stream)
    {
        stream += bytes;
        if (!m_output.truncated
            && m_output.standardOutput.size() + m_output.standardError.size() > m_options.maxOutputBytes) {
            m_output.truncated = true;
            kill();
        }
    }

    void abort(const Error &reason)
    {
        m_abortReason = reason;
        if (m_options.grace && !m_hasExited) {
            m_process->signalAll(SIGINT);
            QTimer::singleShot(*m_options.grace, this, [this] {
                m_options.grace.reset();
                m_process->signalAll(SIGKILL);
            });
        } else {
            kill();
        }
    }

    void kill()
    {
        if (!m_hasExited)
            m_process->signalAll(SIGKILL);
    }

    void conclude(int exitCode)
    {
        m_hasExited = true;
        // The program's children may still be cleaning up, and would die of a closed pipe.
        if (m_abortReason && m_options.grace && m_process->anyRuns()) {
            QTimer::singleShot(std::chrono::milliseconds(20), this, [this, exitCode] { conclude(exitCode); });
            return;
        }
        m_outputPipe.readAvailable();
        m_errorPipe.readAvailable();
        m_output.exitCode = exitCode;
        finish(m_abortReason ? Result<ProcessOutput>(std::unexpect, *m_abortReason) : m_output);
    }

    void finish(const Result<ProcessOutput> &result)
    {
        m_deadline.stop();
        m_promise.resolve(result);
        deleteLater();
    }

    RunOptions m_options;
    InputPipe m_inputPipe;
    OutputPipe m_outputPipe;
    OutputPipe m_errorPipe;
    std::unique_ptr<ChildProcess> m_process;
    bool m_hasExited = false;
    QTimer m_deadline;
    ProcessOutput m_output;
    std::optional<Error> m_abortReason;
    Promise<Result<ProcessOutput>> m_promise;
    std::optional<std::stop_callback<std::function<void()>>> m_onStop;
};

/// Writes `complaint` to standard error and exits with code 125. Call this between fork and exec.
[[noreturn]] void exitChildWithError(std::string_view complaint)
{
    std::ignore = ::write(STDERR_FILENO, complaint.data(), complaint.size());
    ::_exit(125);
}

} // namespace

QFuture<Result<ProcessOutput>> runProcess(const ProcessSpec &spec, const RunOptions &options, QObject *owner)
{
    return (new Run(options, owner))->start(spec);
}

Result<ProcessOutput> runAndWait(const ProcessSpec &spec, const QByteArray &input)
{
    constexpr int limitMs = 30'000;
    const std::array files{memoryFile(input), memoryFile({}), memoryFile({})};
    if (!files[0] || !files[1] || !files[2])
        return systemFailure(spec.program);
    const auto child = spawn(spec, {files[0].get(), files[1].get(), files[2].get()});
    if (!child)
        return fail(child);
    const auto exitCode = waitForExit(*child, limitMs);
    if (!exitCode)
        return fail(ErrorKind::Unavailable, u"%1 crashed, or did not finish in time."_s.arg(spec.program));
    return ProcessOutput{*exitCode, contentOf(files[1]), contentOf(files[2])};
}

void configureProcess(QProcess &process, const ProcessSpec &spec, const std::function<void()> &inChild,
                      ProcessSession session)
{
    // A process that is meant for the sandbox must never start outside it.
    process.setProgram(spec.startInSandbox ? QString() : spec.program);
    process.setArguments(spec.arguments);
    process.setWorkingDirectory(spec.overlay ? QString() : spec.workingFolder);
    process.setProcessEnvironment(spec.environment);
    if (spec.overlay)
        spec.overlay->refresh();
#if QT_VERSION >= QT_VERSION_CHECK(6, 6, 0)
    // With fork(), Qt's child waits for a word from its parent. If Systole is killed just then, the child
    // waits for ever, and keeps the session locked.
    process.setUnixProcessParameters(QProcess::UnixProcessFlag::UseVFork);
#endif
    process.setChildProcessModifier([inChild, session, overlay = spec.overlay,
                                     hasReadOnlyGitFolder = spec.hasReadOnlyGitFolder,
                                     folder = QFile::encodeName(spec.workingFolder)] {
        if (session == ProcessSession::New)
            ::setsid();
        if (inChild)
            inChild();
        if (overlay && !overlay->enter(folder.constData(), hasReadOnlyGitFolder))
            exitChildWithError(
                "the draft could not be entered. If the project's folder was moved or replaced, the "
                "user has to open the session again\n");
        restoreOpenFileLimit();
    });
}

int exitCodeOf(const QProcess &process)
{
    return process.exitCode() + (process.exitStatus() == QProcess::CrashExit ? 128 : 0);
}

Error startFailure(const QProcess &process)
{
    return startFailure(process.program(), process.errorString());
}

} // namespace systole
