// Measures how long eight teammates take to start, and the memory that each adds. The arguments are the
// numbers of files in the repositories to generate.

#include "core/platform/Files.h"
#include "tests/bench/BigRepository.h"
#include "tests/bench/Timing.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QCoreApplication>
#include <QTextStream>

using namespace Qt::StringLiterals;
using namespace systole;
using namespace systole::bench;
using namespace systole::testing;

namespace {

constexpr int teammates = 8;

QByteArray procFile(const QString &path)
{
    return readRegularFile(u"/proc/"_s + path, 0).value_or(QByteArray());
}

/// Returns the proportional set size of a process and all of its descendants.
double mebibytesOf(const QString &process)
{
    const QByteArray sums = procFile(process + u"/smaps_rollup"_s);
    double total = sums.mid(sums.indexOf("\nPss:") + 5).simplified().split(' ').first().toDouble() / 1024;
    for (const QString &thread : namesInFolder(u"/proc/%1/task"_s.arg(process))) {
        for (const QString &child : decodeText(procFile(u"%1/task/%2/children"_s.arg(process, thread)))
                                        .split(u' ', Qt::SkipEmptyParts))
            total += mebibytesOf(child);
    }
    return total;
}

struct Figures {
    double start = 0; ///< From the lead's response to the first request of the last teammate.
    double firstCommand =
        0; ///< From the lead's response until each teammate has changed a file by a command.
    double mebibytesEach = 0;
};

Figures playTeam(Program &program, const QString &mode)
{
    QList<Block> calls;
    for (int index = 0; index < teammates; ++index)
        calls.append({teammateCall(u"mate%1"_s.arg(index), u"Work."_s)});
    Figures figures;
    std::chrono::steady_clock::time_point began;
    int leadRequests = 0;
    int started = 0;
    int worked = 0;
    const auto memory = [&program] { return mebibytesOf(QString::number(program.process.processId())); };
    program.server.route = [&](const SseServer::Request &request) -> SseServer::Answer {
        const double elapsed = std::chrono::duration<double, std::milli>(request.arrived - began).count();
        if (request.source().isEmpty())
            return {"Not found", 404};
        if (request.source() == u"main" && ++leadRequests == 1)
            return {sse({{bashCall(u"echo lead >> 0/0/0.cpp"_s)}})};
        if (request.source() == u"main" && leadRequests == 2) {
            figures.mebibytesEach = -memory() / teammates;
            began = std::chrono::steady_clock::now();
            return {sse(calls, {}, 1000)};
        }
        if (request.source() == u"subagent" && request.results().isEmpty()) {
            figures.start = elapsed;
            return {sse({{bashCall(u"echo mate >> 0/0/%1.cpp"_s.arg(++started))}}, {}, 1000)};
        }
        if (request.source() == u"subagent" && ++worked == teammates) {
            figures.firstCommand = elapsed;
            figures.mebibytesEach += memory() / teammates;
        }
        return {.holdAt = 0};
    };
    program.start({u"-p"_s, u"Lead."_s, u"--permission-mode"_s, mode});
    waitUntil([&worked] { return worked == teammates; });
    program.process.terminate();
    program.finish();
    program.server.route = nullptr;
    return figures;
}

} // namespace

int main(int argc, char **argv)
{
    isolateEnvironment();
    const QCoreApplication application(argc, argv);
    const QStringList sizes = QCoreApplication::arguments().sliced(1);
    for (const QString &size : sizes.isEmpty() ? QStringList{u"200"_s, u"50000"_s} : sizes) {
        Program program;
        makeRepository(program.scratch, size.toInt());
        for (const QString &mode : {u"draft"_s, u"acceptEdits"_s}) {
            QList<Figures> runs(5);
            std::ranges::generate(runs, [&] { return playTeam(program, mode); });
            const auto median = [&runs](double Figures::*figure) {
                QList<double> values;
                std::ranges::transform(runs, std::back_inserter(values), figure);
                return QString::number(medianOf(values), 'f', 1);
            };
            QTextStream(stdout)
                << u"%1 files, %2: started in %3 ms, all have run a command after %4 ms, %5 MiB each\n"_s.arg(
                       size, mode, median(&Figures::start), median(&Figures::firstCommand),
                       median(&Figures::mebibytesEach));
        }
    }
}
