// Measures what `systole -p` adds to a model that answers at once. The arguments are the numbers of files in
// the repositories to generate.

#include "core/platform/Files.h"
#include "tests/bench/BigRepository.h"
#include "tests/bench/Timing.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"

#include <QCoreApplication>
#include <QTextStream>

using namespace Qt::StringLiterals;
using namespace systole;
using namespace systole::bench;
using namespace systole::testing;

namespace {

using Clock = std::chrono::steady_clock;

struct Times {
    double launch = 0;
    QList<double> turns;
    double peakMiB = 0;
};

double millisecondsBetween(Clock::time_point start, Clock::time_point end)
{
    return std::chrono::duration<double, std::milli>(end - start).count();
}

double peakMiBOf(qint64 process)
{
    const QByteArray status = readRegularFile(u"/proc/%1/status"_s.arg(process), 0).value_or(QByteArray());
    return status.mid(status.indexOf("VmHWM:") + 6).simplified().split(' ').first().toDouble() / 1024;
}

/// Runs a session in which the model makes `count` calls, one in each response.
Times play(Program &program, const QStringList &flags, int count, const std::function<ToolCall(int)> &callAt)
{
    QByteArrayList answers;
    for (int index = 0; index < count; ++index)
        answers.append(sse({{callAt(index)}}, {}, 1000));
    Times times;
    std::optional<Clock::time_point> answered;
    const Clock::time_point began = Clock::now();
    program.server.route = [&](const SseServer::Request &request) -> SseServer::Answer {
        if (request.source() != u"main")
            return {.status = 404};
        if (answered)
            times.turns.append(millisecondsBetween(*answered, request.arrived));
        else
            times.launch = millisecondsBetween(began, request.arrived);
        answered = request.parsed;
        if (!answers.isEmpty())
            return {answers.takeFirst()};
        if (count > 0 && !request.results().last().contains(u"quince"))
            qFatal("The last call failed: %s", qPrintable(request.results().last()));
        times.peakMiB = peakMiBOf(program.process.processId());
        return {sse({{Text{u"Done."_s}}})};
    };
    if (program.run(QStringList{u"-p"_s, u"Do the task."_s} + flags) != 0)
        qFatal("%s", qPrintable(program.errors));
    program.server.route = nullptr;
    return times;
}

double storedMiB(const Scratch &scratch)
{
    return scratch.shell(u"du -sk ../home | cut -f1"_s).toDouble() / 1024;
}

void measure(int fileCount)
{
    Program program;
    const Scratch &scratch = program.scratch;
    for (int file = 0; file < 200; ++file)
        scratch.write(u"f%1.txt"_s.arg(file), "quince on an ordinary line of source\n"_ba.repeated(60));
    scratch.write(u".gitignore"_s, "out/\n");
    scratch.write(u"build.sh"_s, "mkdir -p out && echo $1 > out/stamp && echo quince\n");
    makeRepository(scratch, fileCount - 200);

    QTextStream out(stdout);
    const auto print = [&](const QString &name, double value, const char *unit = "ms") {
        out << fileCount << " files, " << name << ": " << QString::number(value, 'f', 1) << ' ' << unit
            << Qt::endl;
    };
    const QStringList allowed{u"--permission-mode=acceptEdits"_s, u"--allowedTools=Bash"_s};
    const QList<std::pair<QString, QStringList>> ways{{u"allowed"_s, allowed},
                                                      {u"on trial"_s, {u"--permission-mode=acceptEdits"_s}},
                                                      {u"in a draft"_s, {u"--permission-mode=draft"_s}}};
    double peakMiB = 0;
    int builds = 0;
    for (const auto &[way, flags] : ways) {
        const Times built =
            play(program, flags, 20, [&](int) { return bashCall(u"sh build.sh %1"_s.arg(++builds)); });
        const Times echoed =
            play(program, flags, 30, [](int index) { return bashCall(u"/bin/echo quince %1"_s.arg(index)); });
        print(u"a command "_s + way, medianOf(echoed.turns));
        print(u"the first build "_s + way, built.turns.first());
        print(u"later builds "_s + way, medianOf(built.turns));
        peakMiB = std::max(peakMiB, built.peakMiB);
    }

    QList<double> launches(5);
    std::ranges::generate(launches, [&] { return play(program, allowed, 0, {}).launch; });
    print(u"launch"_s, medianOf(launches));
    const Times reads =
        play(program, allowed, 200, [](int index) { return readCall(u"f%1.txt"_s.arg(index)); });
    print(u"a read"_s, medianOf(reads.turns));
    print(u"a read near turn 200"_s, medianOf(reads.turns.last(20)));
    for (const auto &[way, flags] : {ways.first(), ways.last()}) {
        scratch.write(u"notes.txt"_s, "quince 0.\n");
        const Times edits = play(program, flags, 22, [](int index) {
            return index % 21 == 0 ? readCall(u"notes.txt"_s)
                                   : editCall(u"notes.txt"_s, u" %1."_s.arg(index - 1), u" %1."_s.arg(index));
        });
        print(u"an edit "_s + way, medianOf(edits.turns));
    }
    print(u"peak memory"_s, std::max(peakMiB, reads.peakMiB), "MiB");
    print(u"stored"_s, storedMiB(scratch), "MiB");
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList sizes = QCoreApplication::arguments().sliced(1);
    for (const QString &size : sizes.isEmpty() ? QStringList{u"200"_s, u"50000"_s} : sizes)
        measure(size.toInt());
}
