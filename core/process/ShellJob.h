#pragma once

#include "core/platform/ChildProcess.h"
#include "core/platform/OutputPipe.h"
#include "core/process/OutputCapture.h"
#include "core/process/ShellVariables.h"

#include <QTimer>

#include <optional>

namespace systole {

/// Runs one bash command and tracks the processes that it leaves running. Destroying the job kills them all.
class ShellJob : public QObject
{
    Q_OBJECT

public:
    struct Setup {
        QString script; ///< Runs before the command, to set variables and define functions.
        bool reportsVariables = false; ///< If false, changedVariables() stays empty, which saves time.
    };

    /// Starts `command` and returns at once.
    static Result<std::unique_ptr<ShellJob>> start(const QString &command, const ProcessSpec &bash,
                                                   const Setup &setup, const QString &outputFolder);
    ~ShellJob() override;

    /// Returns the arguments that `bash` needs to run a job. Before the command, bash sources each of
    /// `environmentFiles` that exists.
    static QStringList bashArguments(const QStringList &environmentFiles);

    /// Sends SIGTERM to the job's process tree, and kills any remaining process after a short grace period.
    void terminate();
    /// Works like terminate() for what the command has left running, after the shell has exited.
    void endLeftovers();
    /// Returns true if terminate() was called before the shell had exited.
    bool wasTerminated() const { return m_wasTerminated; }

    QString id() const { return m_id; }
    QString command() const { return m_command; }
    OutputCapture &output() { return m_output; }
    /// Returns the id by which the whole output can be read later. Empty if the output was too short for a
    /// file.
    QString outputId() const { return m_output.isInFile() ? m_id : QString(); }

    /// Returns the exit code once the shell has exited. Death by a signal gives 128 plus the signal's number.
    std::optional<int> exitCode() const { return m_exitCode; }
    /// Returns the shell's working folder after the command. Empty if the command did not run to its end.
    QString finalFolder() const { return m_finalFolder; }
    /// Returns the exported variables that the command has changed. Empty if it did not run to its end.
    const VariableChanges &changedVariables() const { return m_changedVariables; }
    bool hasEnded() const { return m_ended; }
    /// Returns true if the job was abandoned because a process, such as one owned by root, could not be
    /// killed.
    bool hasSurvivors() const { return m_hasSurvivors; }

signals:
    /// Emitted when there is new output, at most ten times a second.
    void outputGrew();
    /// Emitted when bash exits. Processes that it started may still be running.
    void shellExited();
    /// Emitted when none of the job's processes is left.
    void ended();

private:
    ShellJob(const QString &command, const QString &outputFolder);
    void handleOutput(const QByteArray &bytes);
    void handleShellExit(int exitCode);
    void readReport();
    void kill();
    void checkForEnd();

    QString m_id;
    QString m_command;
    OutputCapture m_output;
    OutputPipe m_outputPipe;
    FileDescriptor m_report; ///< The shell's standard output.
    std::unique_ptr<ChildProcess> m_shell;
    QTimer m_outputThrottle;
    QTimer m_survivorCheck;
    QTimer m_grace;
    int m_kills = 0;
    bool m_hasSurvivors = false;
    std::optional<int> m_exitCode;
    QString m_finalFolder;
    VariableChanges m_changedVariables;
    bool m_wasTerminated = false;
    bool m_ended = false;
};

} // namespace systole
