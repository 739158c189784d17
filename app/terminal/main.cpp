#include "app/terminal/Emulator.h"
#include "core/terminal/EmulatorProtocol.h"

#include <QCoreApplication>
#include <QFile>
#include <QSocketNotifier>
#include <QTimer>

#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;
using namespace systole;

namespace {

/// SIGALRM ends the process if libvterm spends this long on one read. Systole then starts it again.
constexpr unsigned hangSeconds = 3;
constexpr qsizetype maxUnreadBytes = 16 << 20;
constexpr int readsAtExit = 64;

TerminalSize sizeOf(int terminal)
{
    winsize size{};
    ::ioctl(terminal, TIOCGWINSZ, &size);
    return {size.ws_row, size.ws_col};
}

QByteArray processFile(const QString &path)
{
    QFile file(u"/proc/"_s + path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().trimmed() : QByteArray();
}

/// Returns the program in the foreground, unless that is the shell. Then it returns a job that is suspended,
/// such as an editor after Ctrl+Z, if there is one.
QString foregroundProgram(int terminal)
{
    const pid_t shell = ::tcgetsid(terminal);
    if (const pid_t group = ::tcgetpgrp(terminal); group != shell)
        return QString::fromUtf8(processFile(u"%1/comm"_s.arg(group)));
    for (const QByteArray &child : processFile(u"%1/task/%1/children"_s.arg(shell)).split(' ')) {
        if (processFile(u"%1/status"_s.arg(child.toInt())).contains("\nState:\tT"))
            return QString::fromUtf8(processFile(u"%1/comm"_s.arg(child.toInt())));
    }
    return {};
}

/// Connects an Emulator to a pseudo-terminal and to Systole. See EmulatorProtocol.h.
class Relay : public QObject
{
public:
    Relay(int terminal, qint64 oldestLine, qint64 screenLine)
        : m_terminal(terminal)
        , m_emulator(sizeOf(terminal), oldestLine, screenLine)
        , m_hasOutput(terminal, QSocketNotifier::Read)
        , m_takesInput(terminal, QSocketNotifier::Write)
    {
        m_input.open(STDIN_FILENO, QIODevice::ReadOnly | QIODevice::Unbuffered);
        m_output.open(STDOUT_FILENO, QIODevice::WriteOnly | QIODevice::Unbuffered);
        m_pause.setSingleShot(true);
        m_programCheck.setSingleShot(true);
        connect(&m_hasInput, &QSocketNotifier::activated, this, &Relay::readInput);
        connect(&m_hasOutput, &QSocketNotifier::activated, this, &Relay::readOutput);
        connect(&m_takesInput, &QSocketNotifier::activated, this, &Relay::writeToProgram);
        connect(&m_pause, &QTimer::timeout, this, [this] {
            if (m_isStale)
                sendFrame();
        });
        // A program that prints nothing starts just after the echo of its command line.
        connect(&m_programCheck, &QTimer::timeout, this, [this] {
            if (foregroundProgram(m_terminal) != m_program)
                sendFrame();
        });
        sendFrame();
    }

private:
    void readInput()
    {
        const auto input = receiveMessage<TerminalInput>(m_input);
        if (!input) {
            for (int read = 0; read < readsAtExit; ++read)
                readOutput();
            sendFrame();
            QCoreApplication::quit();
            return;
        }
        m_emulator.addInput(*input);
        writeToProgram();
        if (const auto *wanted = std::get_if<TerminalSize>(&*input)) {
            const winsize size{ushort(wanted->bounded().rows), ushort(wanted->bounded().columns)};
            ::ioctl(m_terminal, TIOCSWINSZ, &size);
            sendFrameSoon();
        }
    }

    void readOutput()
    {
        std::array<char, 4096> bytes{};
        const ssize_t count = ::read(m_terminal, bytes.data(), bytes.size());
        if (count <= 0) {
            m_hasOutput.setEnabled(count < 0 && (errno == EAGAIN || errno == EINTR));
            return;
        }
        ::alarm(hangSeconds);
        m_emulator.addOutput({bytes.data(), count});
        ::alarm(0);
        writeToProgram();
        sendFrameSoon();
    }

    void writeToProgram()
    {
        // A program may send queries without end, and never read the replies.
        if (const QByteArray more = m_emulator.takeBytesForProgram(); m_unwritten.size() < maxUnreadBytes)
            m_unwritten += more;
        const ssize_t count =
            m_unwritten.isEmpty() ? 0 : ::write(m_terminal, m_unwritten.constData(), m_unwritten.size());
        m_unwritten.remove(0, count >= 0 ? count : errno == EAGAIN ? 0 : m_unwritten.size());
        m_takesInput.setEnabled(!m_unwritten.isEmpty());
    }

    void sendFrameSoon()
    {
        m_isStale = true;
        if (!m_pause.isActive())
            sendFrame();
    }

    void sendFrame()
    {
        TerminalFrame frame = m_emulator.takeFrame();
        frame.program = m_program = foregroundProgram(m_terminal);
        sendMessage(m_output, frame);
        m_isStale = false;
        m_pause.start(16ms);
        m_programCheck.start(200ms);
    }

    int m_terminal;
    Emulator m_emulator;
    QFile m_input;
    QFile m_output;
    QSocketNotifier m_hasInput{STDIN_FILENO, QSocketNotifier::Read};
    QSocketNotifier m_hasOutput;
    QSocketNotifier m_takesInput;
    QByteArray m_unwritten;
    QTimer m_pause; ///< Runs after each frame, to limit their rate.
    QTimer m_programCheck;
    QString m_program;
    bool m_isStale = false;
};

} // namespace

int main(int argc, char **argv)
{
    qputenv("QT_NO_GLIB", "1");
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    if (arguments.size() != 4)
        return 1;
    const Relay relay(arguments[1].toInt(), arguments[2].toLongLong(), arguments[3].toLongLong());
    return QCoreApplication::exec();
}
