#include "tests/bench/window/Launches.h"

#include "tests/bench/Timing.h"
#include "tests/bench/window/LongSession.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QTextStream>
#include <QThread>

using namespace Qt::StringLiterals;

namespace systole::bench {
namespace {

constexpr int launchCount = 15;
constexpr int settlingSeconds = 3;
constexpr int idleSeconds = 10;

class Launch
{
public:
    Launch(const testing::Scratch &scratch, const QStringList &command)
    {
        const QString folder = QCoreApplication::applicationDirPath();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(u"HOME"_s, scratch.locations().home);
        environment.insert(u"ANTHROPIC_API_KEY"_s, u"unused"_s);
        environment.insert(u"ANTHROPIC_BASE_URL"_s, u"http://127.0.0.1"_s);
        environment.insert(u"QT_PLUGIN_PATH"_s, folder);
        environment.insert(u"QT_QPA_GENERIC_PLUGINS"_s, u"paintprobe"_s);
        m_process.setProcessEnvironment(environment);
        m_process.setWorkingDirectory(scratch.root());
        QFile::remove(
            scratch.locations().openSessions()); // Otherwise this launch would reopen the last one's session.
        m_timer.start();
        m_process.start(folder + u'/' + command.first(), command.sliced(1));
    }

    ~Launch()
    {
        m_process.terminate();
        m_process.waitForFinished();
    }

    double millisecondsUntil(const QByteArray &painted)
    {
        while (!m_printed.contains(painted)) {
            if (!m_process.waitForReadyRead())
                qFatal("No %s was painted: %s", painted.constData(),
                       m_process.readAllStandardError().constData());
            m_printed += m_process.readAll();
        }
        return m_timer.nsecsElapsed() / 1e6;
    }

    double residentMiB() const { return procValue(u"status"_s, "VmRSS:") / 1024.0; }

    qint64 wakeUps() const
    {
        qint64 count = 0;
        for (const QString &thread : QDir(procPath(u"task"_s)).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            count += procValue(u"task/%1/status"_s.arg(thread), "\nvoluntary_ctxt_switches:");
        return count;
    }

private:
    QString procPath(const QString &name) const
    {
        return u"/proc/%1/%2"_s.arg(m_process.processId()).arg(name);
    }

    qint64 procValue(const QString &name, const QByteArray &label) const
    {
        QFile file(procPath(name));
        const QByteArray text = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        return text.mid(text.indexOf(label) + label.size()).simplified().split(' ').first().toLongLong();
    }

    QProcess m_process;
    QElapsedTimer m_timer;
    QByteArray m_printed;
};

void printBeside(const char *name, double value, double baseline, const char *unit)
{
    QTextStream(stdout) << name << ": " << qRound(value) << unit << ", "
                        << QString::number(value / baseline, 'f', 1) << " times the baseline's "
                        << qRound(baseline) << Qt::endl;
}

} // namespace

void measureLaunches()
{
    const testing::Scratch scratch;
    const QStringList baseline{u"window_baseline"_s};
    const QStringList fresh{u"systole"_s, scratch.root()};
    const QStringList stored{u"systole"_s, u"--resume"_s, storeSession(scratch, 10'000)};

    QList<double> baselineTimes;
    QList<double> windowTimes;
    QList<double> composerTimes;
    QList<double> chatTimes;
    QList<double> historyTimes;
    for (int run = 0; run < launchCount; ++run) {
        baselineTimes.append(Launch(scratch, baseline).millisecondsUntil("text box"));
        {
            Launch launch(scratch, fresh);
            windowTimes.append(launch.millisecondsUntil("window"));
            composerTimes.append(launch.millisecondsUntil("text box"));
        }
        Launch launch(scratch, stored);
        chatTimes.append(launch.millisecondsUntil("chat"));
        historyTimes.append(launch.millisecondsUntil("whole"));
    }
    printBeside("launch to first paint", medianOf(windowTimes), medianOf(baselineTimes), " ms");
    printBeside("launch to the composer", medianOf(composerTimes), medianOf(baselineTimes), " ms");
    printBeside("launch to the last of 10,000 messages", medianOf(chatTimes), medianOf(baselineTimes), " ms");
    printBeside("launch to all of them", medianOf(historyTimes), medianOf(baselineTimes), " ms");

    const auto settledMiB = [&scratch](const QStringList &command) {
        Launch launch(scratch, command);
        launch.millisecondsUntil("text box");
        QThread::sleep(settlingSeconds);
        return launch.residentMiB();
    };
    const double baselineMiB = settledMiB(baseline);
    printBeside("memory, idle", settledMiB(fresh), baselineMiB, " MiB");
    printBeside("memory, 10,000 messages", settledMiB(stored), baselineMiB, " MiB");

    Launch idle(scratch, stored);
    idle.millisecondsUntil("chat");
    QThread::sleep(settlingSeconds);
    const qint64 before = idle.wakeUps();
    QThread::sleep(idleSeconds);
    QTextStream(stdout) << "wake-ups of any thread in " << idleSeconds
                        << " idle seconds: " << idle.wakeUps() - before << Qt::endl;
}

} // namespace systole::bench
