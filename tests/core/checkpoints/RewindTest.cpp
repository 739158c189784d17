#include "tests/support/RandomFiles.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolBench.h"
#include "tests/support/Waiting.h"

using namespace systole;
using namespace systole::testing;

namespace {

using Fit = RewindPlan::Item::Fit;

struct Bench : ToolBench {
    using ToolBench::ToolBench;

    void mark(const QString &id = u"start"_s) { checkpoints.run(&ChangeRecorder::mark, id); }
    void command(const QString &line) { QVERIFY2(!run(bashCall(line)).isError, qPrintable(line)); }

    RewindPlan plan(const QString &id = u"start"_s, bool withJobs = false)
    {
        return waitFor(checkpoints.run(&ChangeRecorder::plan, id, withJobs,
                                       std::cref<WorkspaceView>(workspace.project()),
                                       std::cref<WorkspaceView>(workspace)))
            .value();
    }

    /// With what the dialog would start out with.
    Result<ChangeSet> rewind(const RewindPlan &plan)
    {
        QList<bool> selected;
        for (const RewindPlan::Item &item : plan.items)
            selected.append(item.startsSelected);
        return waitFor(checkpoints.run([this, changes = plan.changesFor(selected)](ChangeRecorder &recorder) {
            return recorder.apply(ChangeSource::Rewind, changes, workspace);
        }));
    }

    QString tree() const { return listingOf(scratch); }
};

QStringList namesIn(const RewindPlan &plan)
{
    QStringList names;
    for (const RewindPlan::Item &item : plan.items)
        names.append(item.change.path().section(u'/', -1));
    return names;
}

class RewindTest : public QObject
{
    Q_OBJECT

private slots:
    void whatOthersDidDuringACommandStartsOutUnselected()
    {
        Bench bench;
        const Scratch &scratch = bench.scratch;
        scratch.shell(u"touch own; git init -qb main; git add -A; git commit -qm one; git checkout -qb up; "
                      "touch pulled; git add -A; git commit -qm two; git checkout -q main"_s);
        bench.mark();
        bench.begin({bashCall(u"echo x > own; until [ -e /tmp/go ]; do sleep 0.02; done"_s)});
        waitUntil([&] { return !scratch.read(u"own"_s).isEmpty(); });
        waitFor(bench.checkpoints.run([](ChangeRecorder &) { return true; }));

        scratch.shell(u"git merge -q up"_s);
        const Locations locations = scratch.locations();
        ChangeRecorder otherSession(
            {locations.checkpointMirrors(), locations.sessionFolder({}), u"other"_s, scratch.root()}, {}, {});
        QVERIFY(otherSession.apply(ChangeSource::Edit,
                                   {{scratch.path(u"theirs"_s), FileState(), FileState::file("x")}},
                                   bench.workspace.project()));
        scratch.shell(u"touch '%1/go'"_s.arg(bench.confiner.privateTmp()));
        bench.finish();

        const RewindPlan plan = bench.plan();
        QCOMPARE(namesIn(plan), QStringList({u"own"_s, u"pulled"_s, u"theirs"_s}));
        QVERIFY(bench.rewind(plan));
        QCOMPARE(scratch.shell(u"git status --short"_s), u"?? theirs\n"_s);
    }

    void largeAndUntrackedFilesCannotPushOutSource()
    {
        const Scratch scratch;
        scratch.shell(u"git init -q; for n in {1..30}; do seq 999 > video$n; echo $n > text$n; done; "
                      "echo x > tracked; git add tracked"_s);
        const auto uncovered = [&scratch](qint64 room) {
            Mirror mirror(scratch.root(), scratch.path(u"../home/%1"_s.arg(room)),
                          {.room = {999, room}, .smallFileBytes = 99});
            return mirror.scan(false).uncovered.join(u' ');
        };
        VERIFY_CONTAINS(uncovered(9000), u"video"_s);
        VERIFY_LACKS(uncovered(9000), u"text"_s);
        VERIFY_CONTAINS(uncovered(20), u"text"_s);
        VERIFY_LACKS(uncovered(20), u"tracked"_s);
    }

    void workThatIsWaitedForKeepsItsPlaceAndItsThread()
    {
        Bench bench;
        for (int round = 0; round < 200; ++round) {
            const auto earlier = bench.checkpoints.run(&ChangeRecorder::checkpoint);
            const auto isInTurn = [earlier, waiting = QThread::currentThread()](ChangeRecorder &) {
                return earlier.isFinished() && QThread::currentThread() != waiting;
            };
            QVERIFY(bench.checkpoints.run(isInTurn).result());
        }
    }

    void anyRunOfCommandsCanBeUndoneAndRedone()
    {
        QRandomGenerator random(4);
        const auto script = [&random] {
            QStringList lines;
            for (int count = 0; count < 6; ++count)
                lines.append(randomFileCommand(random));
            return u"{ %1; } 2>/dev/null; true"_s.arg(lines.join(u"; "));
        };
        for (int round = 0; round < 12; ++round) {
            Bench bench;
            bench.scratch.shell(script() + u';' + script());
            const QString before = bench.tree();
            bench.mark();
            for (int count = 0; count < 3; ++count)
                bench.command(script());
            const QString after = bench.tree();

            bench.mark(u"rewind"_s);
            QVERIFY(bench.rewind(bench.plan()));
            QCOMPARE(bench.tree(), before);
            QVERIFY(bench.rewind(bench.plan(u"rewind"_s)));
            QCOMPARE(bench.tree(), after);
        }
    }

    void gitCleanIsRecoverableByteForByte()
    {
        Bench bench;
        bench.scratch.write(u"crlf.txt"_s, "a\r\nb\r\n");
        bench.scratch.write(u".env"_s, "KEY=1\n");
        bench.scratch.shell(
            u"git init -q; git init -q nested; echo n > nested/n; printf '.env\\nlocal/\\n' > .gitignore; "
            "echo '* text eol=lf' > .gitattributes; chmod 640 .env; mkdir local; echo x > local/db; chmod 444 crlf.txt"_s);
        const QString before = bench.tree();
        const QString repositories = bench.scratch.shell(u"ls -lR --full-time .git nested/.git"_s);
        bench.mark();
        bench.command(u"git clean -qxfd; rm nested/n"_s);
        QVERIFY(!bench.scratch.exists(u".env"_s));

        QVERIFY(bench.rewind(bench.plan()));
        QCOMPARE(bench.tree(), before);
        QCOMPARE(bench.scratch.shell(u"ls -lR --full-time .git nested/.git"_s), repositories);
    }

    void theUsersOwnWorkStays()
    {
        Bench bench;
        for (const QString &name : {u"merged"_s, u"collides"_s, u"theirs"_s})
            bench.scratch.write(name, "1\n2\n3\n4\n5\n6\n7\n");
        bench.mark();
        bench.run(editCall(u"merged"_s, u"1"_s, u"one"_s));
        bench.scratch.shell(u"sed -i s/4/four/ merged theirs"_s);
        bench.command(u"sed -i s/7/seven/ merged collides; mkdir new; touch new/agents"_s);
        bench.plan(); // Waits for the checkpoint.
        bench.scratch.shell(u"sed -i s/seven/VII/ collides; touch new/users"_s);

        const RewindPlan plan = bench.plan();
        QCOMPARE(namesIn(plan), QStringList({u"collides"_s, u"merged"_s, u"agents"_s}));
        QCOMPARE(plan.items[0].fit, Fit::Conflict);
        QCOMPARE(plan.items[1].fit, Fit::Merged);
        QVERIFY(bench.rewind(plan));
        QCOMPARE(bench.scratch.read(u"merged"_s), "1\n2\n3\nfour\n5\n6\n7\n");
        QCOMPARE(bench.scratch.read(u"theirs"_s), bench.scratch.read(u"merged"_s));
        QVERIFY(bench.scratch.read(u"collides"_s).endsWith("VII\n"));
        QCOMPARE(bench.scratch.shell(u"ls new"_s), u"users\n"_s);
    }

    void modesAndFoldersComeBackAfterEditsToo()
    {
        Bench bench;
        bench.scratch.shell(
            u"echo old | tee .env plain \ufeffodd; chmod 600 .env; mkdir shut; chmod 555 shut"_s);
        const QString before = bench.tree();
        bench.mark();
        bench.run({editCall(u".env"_s, u"old"_s, u"new"_s), editCall(u"plain"_s, u"old"_s, u"new"_s),
                   writeCall(u"new/deep/a"_s, u"x"_s)});
        bench.command(u"rm .env ?odd; chmod 755 plain shut"_s);
        QVERIFY(bench.rewind(bench.plan()));
        QCOMPARE(bench.tree(), before);
    }

    void whatCameOutOfAnUncoveredPlaceIsNotDeleted()
    {
        Bench bench;
        bench.scratch.shell(
            u"echo data > .gitignore; mkdir data; cd data; for n in $(seq 2100); do echo $n > $n; done; touch -d yesterday * ../known"_s);
        bench.policy.mode = PermissionMode::BypassPermissions;
        bench.mark();
        bench.command(u"mv data/7 seven; mv known renamed"_s);
        bench.command(u"tar cf packed data; rm -r data"_s);
        QVERIFY(bench.rewind(bench.plan()));
        QCOMPARE(bench.scratch.shell(u"ls"_s), u"known\npacked\nseven\n"_s);
    }

    void anIgnoredFolderIsCoveredWheneverItIsSmall()
    {
        Bench bench;
        bench.scratch.shell(u"echo out > .gitignore; mkdir out; cd out; touch $(seq 2100) notes"_s);
        bench.command(u"touch first"_s);
        bench.policy.mode = PermissionMode::BypassPermissions;
        bench.mark();
        bench.plan();
        bench.scratch.shell(u"cd out; rm $(seq 2100)"_s);
        bench.command(u"cd out; rm notes; touch $(seq 2100); cd .."_s);
        QCOMPARE(namesIn(bench.plan()), {u"notes"_s});
    }

    void aJobsShareOfAFileGoesOnlyOnRequestAndOnlyOnce()
    {
        Bench bench;
        bench.scratch.write(u"a"_s, "1\n2\n3\n4\n");
        bench.mark();
        bench.run(editCall(u"a"_s, u"1"_s, u"one"_s));
        bench.run(bashCall(u"tail -f /dev/null & wait"_s, json("{'run_in_background': true}")));
        bench.plan();
        bench.scratch.shell(u"sed -i s/4/job/ a"_s);

        QCOMPARE(bench.plan().items.first().change.after().bytes, "1\n2\n3\njob\n");
        QVERIFY(bench.rewind(bench.plan(u"start"_s, true)));
        QCOMPARE(bench.scratch.read(u"a"_s), "1\n2\n3\n4\n");
        QCOMPARE(namesIn(bench.plan()), QStringList());
    }

    void aRewindThatCouldNotBeUndoneIsRefused()
    {
        Bench bench;
        bench.mark();
        bench.command(u"echo 1 > a"_s);
        const RewindPlan plan = bench.plan();
        bench.scratch.shell(u"cd ../home/.local/share/systole/sessions/session; rm -r blobs; touch blobs"_s);
        QVERIFY(!bench.rewind(plan));
        QVERIFY(bench.scratch.exists(u"a"_s));
    }

    void aFileSavedAfterThePreviewStopsTheWholeRewind()
    {
        Bench bench;
        bench.mark();
        bench.command(u"echo 1 > a; echo 1 > b"_s);
        const RewindPlan plan = bench.plan();
        bench.scratch.write(u"b"_s, "mine");
        QVERIFY(!bench.rewind(plan));
        QVERIFY(bench.scratch.exists(u"a"_s) && bench.scratch.exists(u"b"_s));
    }

    void nothingIsWrittenThroughALinkThatACommandMade()
    {
        Bench bench;
        bench.scratch.shell(u"mkdir d; echo old > d/a; echo one > one; echo two > two"_s);
        const QString before = bench.tree();
        bench.mark();
        bench.command(u"rm -r d; ln -s ../outside d; ln -f one two"_s);

        const RewindPlan plan = bench.plan();
        QCOMPARE(namesIn(plan), QStringList({u"d"_s, u"a"_s, u"two"_s}));
        QVERIFY(!bench.workspace.apply(plan.changesFor({false, true})));
        QVERIFY(bench.rewind(plan));
        QCOMPARE(bench.tree(), before);
        QVERIFY(!bench.scratch.exists(u"../outside/a"_s));
    }

    void whatIsTooLargeIsNamedAndLeftAlone()
    {
        Bench bench;
        bench.scratch.write(u".gitignore"_s, "build/\n");
        bench.mark();
        bench.command(
            u"mkdir build; cd build; touch $(seq 2100); cd ..; truncate -s 40M video; touch small"_s);
        const RewindPlan plan = bench.plan();
        QCOMPARE(namesIn(plan), {u"small"_s});
        QCOMPARE(plan.uncovered,
                 QStringList({bench.scratch.path(u"build"_s) + u'/', bench.scratch.path(u"video"_s)}));

        bench.command(u"echo tiny > video"_s);
        QCOMPARE(namesIn(bench.plan()), {u"small"_s});
    }

    void whatChangesBesideABackgroundJobStartsOutUnselected()
    {
        Bench bench;
        bench.mark();
        bench.run(bashCall(u"tail -f /dev/null & wait"_s, json("{'run_in_background': true}")));
        bench.plan();
        bench.scratch.write(u"either"_s, "x");
        bench.run(writeCall(u"edited"_s, u"x"_s));

        const RewindPlan plan = bench.plan();
        QCOMPARE(namesIn(plan), QStringList({u"edited"_s, u"either"_s}));
        QVERIFY(plan.items[0].startsSelected && !plan.items[1].startsSelected);
        QCOMPARE(plan.items[0].source, ChangeSource::Edit);
    }

    void whatAFormatterHookDidGoesWithTheEdit()
    {
        Bench bench("{'hooks': {'PostToolUse': [{'hooks': [{'type': 'command', 'command': 'sed -i "
                    "s/new/NEW/ a'}]}]}}");
        bench.scratch.write(u"a"_s, "old\n");
        bench.mark();
        bench.run(editCall(u"a"_s, u"old"_s, u"new"_s));
        QCOMPARE(bench.scratch.read(u"a"_s), "NEW\n");
        QVERIFY(bench.rewind(bench.plan()));
        QCOMPARE(bench.scratch.read(u"a"_s), "old\n");
    }

    void aCommandThatACrashCutShortIsCoveredToo()
    {
        Bench bench;
        bench.scratch.write(u"a"_s, "old");
        const Locations locations = bench.scratch.locations();
        const auto open = [&] {
            auto recorder = std::make_unique<ChangeRecorder>(
                ChangeRecorder::Places{locations.checkpointMirrors(), locations.sessionFolder({}),
                                       u"crashed"_s, bench.scratch.root()},
                ChangeRecorder::Observer(), std::stop_token());
            recorder->setFolders({bench.scratch.root()});
            return recorder;
        };
        auto recorder = open();
        recorder->mark(u"start"_s);
        recorder->checkpoint();
        recorder->beginCommand(Place::Project, true);
        bench.scratch.shell(u"rm a"_s);

        open()->checkpoint(); // As another session would.
        recorder = open();
        recorder->catchUp();
        QCOMPARE(recorder->plan(u"start"_s, false, bench.workspace, bench.workspace)
                     ->items.first()
                     .change.after()
                     .bytes,
                 "old");
    }

    void oldBytesAreFreedAndTheirLossIsReported()
    {
        Bench bench;
        const QString stale = u"../home/.local/share/systole/sessions/old/blobs/x"_s;
        const QString idle = u"../home/.local/share/systole/mirrors/idle/tree"_s;
        for (const QString &name : {stale, idle})
            bench.scratch.shell(
                u"touch -d '31 days ago' '%1' \"$(dirname '%1')\""_s.arg(bench.scratch.write(name, "x")));
        bench.scratch.write(u"a"_s, "old");
        bench.mark();
        bench.command(u"rm a"_s);
        QCOMPARE(namesIn(bench.plan()), {u"a"_s});
        QVERIFY(!bench.scratch.exists(stale) && !bench.scratch.exists(idle));

        const BlobStore blobs(bench.scratch.locations().sessionFolder(u"session"_s) + u"/blobs"_s);
        QCOMPARE(blobs.trim({}, std::chrono::hours(1), 2), 0);
        QCOMPARE(bench.plan().lost, {bench.scratch.path(u"a"_s)});
    }

    void aLogOfVersionOneOpens()
    {
        const auto entries = ChangeLog(QFINDTESTDATA("changes-1.jsonl")).read();
        QCOMPARE(entries->size(), 2);
        QCOMPARE(entries->first().mark, u"m1"_s);
        const LogEntry &seen = entries->last();
        QVERIFY(seen.source == ChangeSource::Command && seen.stillRuns && seen.changes.first().ignored);
        QCOMPARE(seen.changes.first().before, StoredState({FileState::Kind::File, u"abc"_s, 0640}));
        QCOMPARE(seen.uncovered, {u"/p/build/"_s});
    }
};

SYSTOLE_TEST(RewindTest)

} // namespace

#include "RewindTest.moc"
