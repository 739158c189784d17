#include "core/terminal/Terminal.h"

#include "core/platform/RunProcess.h"
#include "core/platform/Spawn.h"
#include "core/platform/SystemFailure.h"
#include "core/terminal/EmulatorProtocol.h"

#include <csignal>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int hangUpGraceMs = 1000;

} // namespace

Result<std::unique_ptr<Terminal>> Terminal::open(ProcessSpec program, TerminalSize size)
{
    program.environment.insert(u"TERM"_s, u"xterm-256color"_s);
    program.environment.insert(u"COLORTERM"_s, u"truecolor"_s);
    program.environment.insert(u"TERM_PROGRAM"_s, u"Systole"_s);
    // These variables describe the terminal from which Systole was started.
    for (const QString &name :
         u"COLUMNS LINES TERM_PROGRAM_VERSION VTE_VERSION TMUX TMUX_PANE STY"_s.split(u' '))
        program.environment.remove(name);

    std::unique_ptr<Terminal> terminal(new Terminal);
    Result<void> started = terminal->startProgram(program, size.bounded());
    if (started)
        started = terminal->startEmulator();
    if (!started)
        return fail(started);
    connect(&terminal->m_program, &QProcess::finished, &terminal->m_emulator, &QProcess::closeWriteChannel);
    connect(&terminal->m_emulator, &QProcess::readyReadStandardOutput, terminal.get(), &Terminal::readFrames);
    connect(&terminal->m_emulator, &QProcess::finished, terminal.get(), &Terminal::handleEmulatorExit);
    return terminal;
}

Terminal::~Terminal()
{
    m_emulator.disconnect(this);
    hangUp();
}

void Terminal::send(const TerminalInput &input)
{
    if (m_program.state() == QProcess::Running && m_emulator.isWritable())
        sendMessage(m_emulator, input);
}

Result<void> Terminal::startProgram(const ProcessSpec &program, TerminalSize size)
{
    m_master = FileDescriptor(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
    const FileDescriptor slave(m_master && ::unlockpt(m_master.get()) == 0
                                   ? ::ioctl(m_master.get(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC)
                                   : -1);
    if (!slave)
        return systemFailure(u"/dev/ptmx"_s);
    termios modes{};
    ::tcgetattr(slave.get(), &modes);
    modes.c_iflag |= IUTF8;
    ::tcsetattr(slave.get(), TCSANOW, &modes);
    const winsize window{ushort(size.rows), ushort(size.columns)};
    ::ioctl(slave.get(), TIOCSWINSZ, &window);

    m_program.setProcessChannelMode(QProcess::ForwardedChannels);
    m_program.setInputChannelMode(QProcess::ForwardedInputChannel);
    configureProcess(m_program, program, [terminal = slave.get()] {
        ::ioctl(terminal, TIOCSCTTY, 0);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
            ::dup2(terminal, stream);
        // Systole may have inherited these signals as ignored, as it does when it is started with nohup or
        // "&".
        for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTSTP})
            std::signal(number, SIG_DFL);
    });
    m_program.start();
    if (!m_program.waitForStarted())
        return std::unexpected(startFailure(m_program));
    return {};
}

Result<void> Terminal::startEmulator()
{
    const int master = m_master.get();
    m_emulator.setStandardErrorFile(QProcess::nullDevice());
    configureProcess(m_emulator,
                     {ownHelper(u"systole-terminal"_s),
                      {QString::number(master), QString::number(m_oldestLine), QString::number(m_endLine)},
                      u"/"_s,
                      childEnvironment()},
                     [master] { ::fcntl(master, F_SETFD, 0); });
    m_emulatorHasAnswered = false;
    m_emulator.start();
    if (!m_emulator.waitForStarted())
        return std::unexpected(startFailure(m_emulator));
    return {};
}

void Terminal::readFrames()
{
    while (const auto frame = receiveMessage<TerminalFrame>(m_emulator)) {
        m_emulatorHasAnswered = true;
        m_oldestLine = frame->oldestLine;
        m_endLine = frame->screenLine + frame->screen.size();
        emit updated(*frame);
    }
}

void Terminal::handleEmulatorExit()
{
    if (m_program.state() == QProcess::Running && m_emulatorHasAnswered && startEmulator()) {
        // The new screen is empty, and this signal makes a shell or an editor draw it again.
        if (const pid_t group = ::tcgetpgrp(m_master.get()); group > 0)
            ::kill(-group, SIGWINCH);
        return;
    }
    hangUp();
    emit ended(exitCodeOf(m_program));
}

/// The kernel sends SIGHUP once the last descriptor of the master is closed, and the emulator holds one.
void Terminal::hangUp()
{
    m_emulator.kill();
    m_emulator.waitForFinished();
    m_master = FileDescriptor();
    m_program.waitForFinished(hangUpGraceMs);
    m_program.kill();
    m_program.waitForFinished();
}

} // namespace systole
