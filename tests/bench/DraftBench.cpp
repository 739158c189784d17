// Measures the overhead of a draft in generated repositories of 50 and of 50,000 files.

#include "core/draft/Draft.h"
#include "core/platform/RunProcess.h"
#include "core/process/SessionSandbox.h"
#include "core/store/Project.h"
#include "tests/bench/BigRepository.h"
#include "tests/bench/Timing.h"

#include <QTextStream>

using namespace Qt::StringLiterals;
using namespace systole;
using namespace systole::bench;

namespace {

template <typename T>
T valueOf(Result<T> result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().message));
    return std::move(*result);
}

void measure(int fileCount)
{
    const testing::Scratch scratch;
    makeRepository(scratch, fileCount);

    const Locations locations = scratch.locations();
    const Draft::Paths places{scratch.root(), locations.draftFolder(u"bench"_s), locations.snapshots()};
    const Policy policy = valueOf(openProject(scratch.root(), locations, {})).policy;
    SessionSandbox sandbox(locations, scratch.root(), u"bench"_s, {});
    std::unique_ptr<Draft> draft;
    const auto run = [&](const QString &line) {
        const ProcessSpec bash{u"/bin/bash"_s,
                               {u"-c"_s, line},
                               scratch.root(),
                               childEnvironment(),
                               {},
                               draft ? draft->overlay() : nullptr};
        if (valueOf(runAndWait(valueOf(sandbox.wrap(bash, policy, {})))).exitCode != 0)
            qFatal("%s failed", qPrintable(line));
    };
    const auto start = [&] {
        draft = valueOf(Draft::open(places));
        draft->setOverlay(valueOf(sandbox.mountOverlay(draft->layers())));
        run(u"echo more >> 0/0/0.cpp"_s);
        draft->scan();
    };
    const auto end = [&] {
        draft.reset();
        std::ignore = Draft::remove(places.folder);
    };

    QTextStream out(stdout);
    const auto print = [&](const char *name, double time) {
        out << fileCount << " files, " << name << ": " << QString::number(time, 'f', 1) << " ms\n";
    };
    print("a new draft, up to its first change", medianOf(start, end));
    print("git status in the project", medianOf([&] { run(u"git status"_s); }));
    start();
    print("git status in a draft", medianOf([&] { run(u"git status"_s); }));
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    measure(50);
    measure(50'000);
}
