// Compares the time of a checkpoint with that of `git status`, in a generated repository of 50,000 files.

#include "core/checkpoints/ChangeRecorder.h"
#include "tests/bench/BigRepository.h"
#include "tests/bench/Timing.h"

#include <QProcess>
#include <QTextStream>

using namespace Qt::StringLiterals;
using namespace systole;
using namespace systole::bench;

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const testing::Scratch scratch;
    makeRepository(scratch, 50'000);

    const Locations locations = scratch.locations();
    std::optional<ChangeRecorder> recorder;
    const auto startSession = [&] {
        recorder.emplace(ChangeRecorder::Paths{locations.snapshots(), locations.sessionFolder({}), u"bench"_s,
                                               scratch.root()},
                         ChangeRecorder::Observer(), std::stop_token());
        recorder->setFolders({scratch.root()});
        recorder->checkpoint();
    };
    QTextStream out(stdout);
    const auto print = [&out](const char *name, double time) {
        out << name << ": " << qRound(time) << " ms\n";
    };

    print("first checkpoint of the folder", millisecondsOf(startSession));
    scratch.shell(u"sync"_s);
    print("first checkpoint of a later session", medianOf(startSession));
    print("git status", medianOf([&] {
              QProcess::execute(u"git"_s, {u"-C"_s, scratch.root(), u"status"_s, u"--short"_s});
          }));
    print("checkpoint, nothing changed", medianOf([&] { recorder->checkpoint(); }));
    int round = 0;
    print("checkpoint, ten files changed", medianOf([&] {
              recorder->beginCommand(Place::Project, true);
              for (int file = 0; file < 10; ++file)
                  scratch.write(u"0/0/%1.cpp"_s.arg(file), QByteArray::number(++round));
              recorder->endCommand(Place::Project, false);
          }));
}
