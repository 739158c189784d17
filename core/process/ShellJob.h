#pragma once

#include "core/platform/ProcessSpec.h"
#include "core/platform/ProcessTree.h"
#include "core/platform/Watchdog.h"
#include "core/process/OutputCapture.h"

#include <QSocketNotifier>
#include <QTimer>

#include <optional>

namespace systole {

/// One bash command, and the processes that it leaves running. Destroying the job kills them all.
class ShellJob : public QObject
{
    Q_OBJECT

public:
    /// Starts the shell, which waits for run().
    static Result<std::unique_ptr<ShellJob>> open(const ProcessSpec &bash, const QString &outputFolder);
    ~ShellJob() override;

    /// The arguments that `bash` needs in order to run a job. It first reads those of the files that exist.
    static QStringList bashArguments(const QStringList &environmentFiles);

    void run(const QString &command);

    /// Asks the whole tree to end, and kills what is left after a short grace.
    void terminate();

    QString id() const { return m_id; }
    QString command() const { return m_command; }
    OutputCapture &output() { return m_output; }

    /// Set once the shell has exited; death by a signal counts as 128 plus its number.
    std::optional<int> exitCode() const { return m_exitCode; }
    /// Where the command left the shell; empty if it did not run to its end.
    QString finalFolder() const { return m_finalFolder; }
    bool hasEnded() const { return m_ended; }
    /// It was given up on: some process, such as one of root's, outlasted being killed.
    bool hasSurvivors() const { return m_hasSurvivors; }

signals:
    /// At most ten times a second.
    void outputGrew();
    void shellExited();
    /// No process is left.
    void ended();

private:
    explicit ShellJob(const QString &outputFolder);
    Result<void> start(const ProcessSpec &bash);
    bool anyProcessRuns() const;
    void readOutput();
    void handleShellExit(int exitCode, QProcess::ExitStatus status);
    void kill();
    void checkForEnd();

    QString m_id;
    QString m_command;
    OutputCapture m_output;
    FileDescriptor m_outputPipe;
    QSocketNotifier m_outputNotifier{QSocketNotifier::Read};
    QProcess m_shell;
    ProcessTree m_tree;
    std::optional<Watchdog> m_watchdog;
    QTimer m_outputThrottle;
    QTimer m_survivorCheck;
    QTimer m_grace;
    bool m_isSandboxed = false;
    int m_kills = 0;
    bool m_hasSurvivors = false;
    std::optional<int> m_exitCode;
    QString m_finalFolder;
    bool m_ended = false;
};

} // namespace systole
