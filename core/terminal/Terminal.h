#pragma once

#include "core/platform/ProcessSpec.h"
#include "core/protocol/Terminal.h"

#include <QProcess>

namespace systole {

/// Runs a program on a pseudo-terminal, and has the process systole-terminal turn its output into frames. If
/// that process crashes, it is started again, and the program goes on.
class Terminal : public QObject
{
    Q_OBJECT

public:
    static Result<std::unique_ptr<Terminal>> open(ProcessSpec program, TerminalSize size);
    /// Hangs up, as closing a terminal's window does, and waits briefly for the program to exit.
    ~Terminal() override;

    void send(const TerminalInput &input);

signals:
    void updated(const systole::TerminalFrame &frame);
    /// Emitted after the last frame, once the program has exited.
    void ended(int exitCode);

private:
    Terminal() = default;

    Result<void> startProgram(const ProcessSpec &program, TerminalSize size);
    Result<void> startEmulator();
    void readFrames();
    void handleEmulatorExit();
    void hangUp();

    FileDescriptor m_master;
    QProcess m_program;
    QProcess m_emulator;
    qint64 m_oldestLine = 0;
    qint64 m_endLine = 0; ///< The number of the line below the last frame's screen.
    bool m_emulatorHasAnswered = false;
};

} // namespace systole
