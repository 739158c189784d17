#include "tests/support/RandomFiles.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/Waiting.h"

using namespace systole;
using namespace systole::testing;

namespace {

using Fit = RewindPlan::Item::Fit;

struct RewindFixture : ToolFixture {
    using ToolFixture::ToolFixture;

    void mark(const QString &id = u"start"_s) { checkpoints.run(&ChangeRecorder::mark, id); }
    void command(const QString &line) { QVERIFY2(!run(bashCall(line)).isError, qPrintable(line)); }

    RewindPlan plan(const QString &id = u"start"_s, bool withJobs = false)
    {
        return waitFor(checkpoints.run(&ChangeRecorder::plan, id, withJobs,
                                       std::cref<WorkspaceView>(workspace.project()),
                                       std::cref<WorkspaceView>(workspace)))
            .value();
    }

    /// Rewinds the files that the dialog would select by default.
    Result<ChangeSet> rewind(const RewindPlan &plan)
    {
        QList<bool> selected;
        for (const RewindPlan::Item &item : plan.items)
            selected.append(item.startsSelected);
        return waitFor(checkpoints.run([this, changes = plan.changesFor(selected)](ChangeRecorder &recorder) {
            return ProjectWriter::writeNow({ChangeSource::Rewind, changes}, workspace, recorder);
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
        RewindFixture fixture;
        const Scratch &scratch = fixture.scratch;
        scratch.shell(u"touch own; git init -qb main; git add -A; git commit -qm one; git checkout -qb up; "
                      "touch pulled; git add -A; git commit -qm two; git checkout -q main"_s);
        fixture.mark();
        fixture.begin({bashCall(u"echo x > own; until [ -e /tmp/go ]; do sleep 0.02; done"_s)});
        waitUntil([&] { return !scratch.read(u"own"_s).isEmpty(); });
        waitFor(fixture.checkpoints.run([](ChangeRecorder &) { return true; }));

        scratch.shell(u"git merge -q up"_s);
        const Locations locations = scratch.locations();
        ChangeRecorder otherSession(
            {locations.snapshots(), locations.sessionFolder({}), u"other"_s, scratch.root()}, {}, {});
        QVERIFY(ProjectWriter::writeNow(
            {ChangeSource::Edit, {{scratch.path(u"theirs"_s), FileState(), FileState::file("x")}}},
            fixture.workspace.project(), otherSession));
        scratch.shell(u"touch '%1/go'"_s.arg(fixture.sandbox.privateTmp()));
        fixture.finish();

        const RewindPlan plan = fixture.plan();
        QCOMPARE(namesIn(plan), QStringList({u"own"_s, u"pulled"_s, u"theirs"_s}));
        QVERIFY(fixture.rewind(plan));
        QCOMPARE(scratch.shell(u"git status --short"_s), u"?? theirs\n"_s);
    }

    void largeAndUntrackedFilesCannotPushOutSource()
    {
        const Scratch scratch;
        scratch.shell(u"git init -q; for n in {1..30}; do seq 999 > video$n; echo $n > text$n; done; "
                      "echo x > tracked; git add tracked"_s);
        const auto uncovered = [&scratch](qint64 room) {
            SnapshotStore snapshot(scratch.root(), scratch.path(u"../home/%1"_s.arg(room)),
                                   {.room = {999, room}, .smallFileBytes = 99});
            return snapshot.scan(false).uncovered.join(u' ');
        };
        VERIFY_CONTAINS(uncovered(9000), u"video"_s);
        VERIFY_LACKS(uncovered(9000), u"text"_s);
        VERIFY_CONTAINS(uncovered(20), u"text"_s);
        VERIFY_LACKS(uncovered(20), u"tracked"_s);
    }

    void workThatIsWaitedForKeepsItsPlaceAndItsThread()
    {
        RewindFixture fixture;
        for (int round = 0; round < 200; ++round) {
            const auto earlier = fixture.checkpoints.run(&ChangeRecorder::checkpoint);
            const auto isInTurn = [earlier, waiting = QThread::currentThread()](ChangeRecorder &) {
                return earlier.isFinished() && QThread::currentThread() != waiting;
            };
            QVERIFY(fixture.checkpoints.run(isInTurn).result());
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
            RewindFixture fixture;
            fixture.scratch.shell(script() + u';' + script());
            if (round % 2 == 1)
                fixture.scratch.shell(u"git init -q; git add -A"_s);
            const QString before = fixture.tree();
            fixture.mark();
            for (int count = 0; count < 3; ++count)
                fixture.command(script());
            const QString after = fixture.tree();

            fixture.mark(u"rewind"_s);
            QVERIFY(fixture.rewind(fixture.plan()));
            QCOMPARE(fixture.tree(), before);
            QVERIFY(fixture.rewind(fixture.plan(u"rewind"_s)));
            QCOMPARE(fixture.tree(), after);
        }
    }

    void gitCleanIsRecoverableByteForByte()
    {
        RewindFixture fixture;
        fixture.scratch.write(u"crlf.txt"_s, "a\r\nb\r\n");
        fixture.scratch.write(u".env"_s, "KEY=1\n");
        fixture.scratch.shell(
            u"git init -q; git init -q nested; echo n > nested/n; printf '.env\\nlocal/\\n' > .gitignore; "
            "echo '* text eol=lf' > .gitattributes; chmod 640 .env; mkdir local; echo x > local/db; chmod 444 crlf.txt"_s);
        const QString before = fixture.tree();
        const QString repositories = fixture.scratch.shell(u"ls -lR --full-time .git nested/.git"_s);
        fixture.mark();
        fixture.command(u"git clean -qxfd; rm nested/n"_s);
        QVERIFY(!fixture.scratch.exists(u".env"_s));

        QVERIFY(fixture.rewind(fixture.plan()));
        QCOMPARE(fixture.tree(), before);
        QCOMPARE(fixture.scratch.shell(u"ls -lR --full-time .git nested/.git"_s), repositories);
    }

    void cleanFilesComeBackThoughACommandDeletedTheRepository()
    {
        RewindFixture fixture;
        fixture.setRules("{'defaultMode': 'bypassPermissions'}");
        fixture.scratch.shell(u"git init -q; echo old > a; git add a; echo 'rm -rf .git a' > wipe.sh"_s);
        fixture.mark();
        fixture.run(bashCall(u"sh wipe.sh"_s, json("{'dangerouslyDisableSandbox': true}")));
        QVERIFY(!fixture.scratch.exists(u".git"_s));
        QVERIFY(fixture.rewind(fixture.plan()));
        QCOMPARE(fixture.scratch.read(u"a"_s), "old\n");
    }

    void theUsersOwnWorkStays()
    {
        RewindFixture fixture;
        for (const QString &name : {u"merged"_s, u"collides"_s, u"theirs"_s})
            fixture.scratch.write(name, "1\n2\n3\n4\n5\n6\n7\n");
        fixture.mark();
        fixture.run(editCall(u"merged"_s, u"1"_s, u"one"_s));
        fixture.scratch.shell(u"sed -i s/4/four/ merged theirs"_s);
        fixture.command(u"sed -i s/7/seven/ merged collides; mkdir new; touch new/agents"_s);
        fixture.plan(); // Waits for the checkpoint.
        fixture.scratch.shell(u"sed -i s/seven/VII/ collides; touch new/users"_s);

        const RewindPlan plan = fixture.plan();
        QCOMPARE(namesIn(plan), QStringList({u"collides"_s, u"merged"_s, u"agents"_s}));
        QCOMPARE(plan.items[0].fit, Fit::Conflict);
        QCOMPARE(plan.items[1].fit, Fit::Merged);
        QVERIFY(fixture.rewind(plan));
        QCOMPARE(fixture.scratch.read(u"merged"_s), "1\n2\n3\nfour\n5\n6\n7\n");
        QCOMPARE(fixture.scratch.read(u"theirs"_s), fixture.scratch.read(u"merged"_s));
        QVERIFY(fixture.scratch.read(u"collides"_s).endsWith("VII\n"));
        QCOMPARE(fixture.scratch.shell(u"ls new"_s), u"users\n"_s);
    }

    void modesAndFoldersComeBackAfterEditsToo()
    {
        RewindFixture fixture;
        fixture.scratch.shell(
            u"echo old | tee .env plain \ufeffodd; chmod 600 .env; mkdir shut; chmod 555 shut"_s);
        const QString before = fixture.tree();
        fixture.mark();
        fixture.run({editCall(u".env"_s, u"old"_s, u"new"_s), editCall(u"plain"_s, u"old"_s, u"new"_s),
                     writeCall(u"new/deep/a"_s, u"x"_s)});
        fixture.command(u"rm .env ?odd; chmod 755 plain shut"_s);
        QVERIFY(fixture.rewind(fixture.plan()));
        QCOMPARE(fixture.tree(), before);
    }

    void whatCameOutOfAnUncoveredPlaceIsNotDeleted()
    {
        RewindFixture fixture;
        fixture.scratch.shell(
            u"echo data > .gitignore; mkdir data; cd data; for n in $(seq 2100); do echo $n > $n; done; touch -d yesterday * ../known"_s);
        fixture.policy.mode = PermissionMode::BypassPermissions;
        fixture.mark();
        fixture.command(u"mv data/7 seven; mv known renamed"_s);
        fixture.command(u"tar cf packed data; rm -r data"_s);
        QVERIFY(fixture.rewind(fixture.plan()));
        QCOMPARE(fixture.scratch.shell(u"ls"_s), u"known\npacked\nseven\n"_s);
    }

    void anIgnoredFolderIsCoveredWheneverItIsSmall()
    {
        RewindFixture fixture;
        fixture.scratch.shell(u"echo out > .gitignore; mkdir out; cd out; touch $(seq 2100) notes"_s);
        fixture.command(u"touch first"_s);
        fixture.policy.mode = PermissionMode::BypassPermissions;
        fixture.mark();
        fixture.plan();
        fixture.scratch.shell(u"cd out; rm $(seq 2100)"_s);
        fixture.command(u"cd out; rm notes; touch $(seq 2100); cd .."_s);
        QCOMPARE(namesIn(fixture.plan()), {u"notes"_s});
    }

    void aJobsShareOfAFileGoesOnlyOnRequestAndOnlyOnce()
    {
        RewindFixture fixture;
        fixture.scratch.write(u"a"_s, "1\n2\n3\n4\n");
        fixture.mark();
        fixture.run(editCall(u"a"_s, u"1"_s, u"one"_s));
        fixture.run(bashCall(u"tail -f /dev/null & wait"_s, json("{'run_in_background': true}")));
        fixture.plan();
        fixture.scratch.shell(u"sed -i s/4/job/ a"_s);

        QCOMPARE(fixture.plan().items.first().change.after().bytes, "1\n2\n3\njob\n");
        QVERIFY(fixture.rewind(fixture.plan(u"start"_s, true)));
        QCOMPARE(fixture.scratch.read(u"a"_s), "1\n2\n3\n4\n");
        QCOMPARE(namesIn(fixture.plan()), QStringList());
    }

    void aRewindThatCouldNotBeUndoneIsRefused()
    {
        RewindFixture fixture;
        fixture.mark();
        fixture.command(u"echo 1 > a"_s);
        const RewindPlan plan = fixture.plan();
        fixture.scratch.shell(
            u"cd ../home/.local/share/systole/sessions/session; rm -r blobs; touch blobs"_s);
        QVERIFY(!fixture.rewind(plan));
        QVERIFY(fixture.scratch.exists(u"a"_s));
    }

    void aFileSavedAfterThePreviewStopsTheWholeRewind()
    {
        RewindFixture fixture;
        fixture.mark();
        fixture.command(u"echo 1 > a; echo 1 > b"_s);
        const RewindPlan plan = fixture.plan();
        fixture.scratch.write(u"b"_s, "mine");
        QVERIFY(!fixture.rewind(plan));
        QVERIFY(fixture.scratch.exists(u"a"_s) && fixture.scratch.exists(u"b"_s));
    }

    void nothingIsWrittenThroughALinkThatACommandMade()
    {
        RewindFixture fixture;
        fixture.scratch.shell(u"mkdir d; echo old > d/a; echo one > one; echo two > two"_s);
        const QString before = fixture.tree();
        fixture.mark();
        fixture.command(u"rm -r d; ln -s ../outside d; ln -f one two"_s);

        const RewindPlan plan = fixture.plan();
        QCOMPARE(namesIn(plan), QStringList({u"d"_s, u"a"_s, u"two"_s}));
        QVERIFY(!fixture.workspace.apply(plan.changesFor({false, true})));
        QVERIFY(fixture.rewind(plan));
        QCOMPARE(fixture.tree(), before);
        QVERIFY(!fixture.scratch.exists(u"../outside/a"_s));
    }

    void whatIsTooLargeIsNamedAndLeftAlone()
    {
        RewindFixture fixture;
        fixture.scratch.write(u".gitignore"_s, "build/\n");
        fixture.mark();
        fixture.command(
            u"mkdir build; cd build; touch $(seq 2100); cd ..; truncate -s 40M video; touch small"_s);
        const RewindPlan plan = fixture.plan();
        QCOMPARE(namesIn(plan), {u"small"_s});
        QCOMPARE(plan.uncovered,
                 QStringList({fixture.scratch.path(u"build"_s) + u'/', fixture.scratch.path(u"video"_s)}));

        fixture.command(u"echo tiny > video"_s);
        QCOMPARE(namesIn(fixture.plan()), {u"small"_s});
    }

    void whatChangesBesideABackgroundJobStartsOutUnselected()
    {
        RewindFixture fixture;
        fixture.mark();
        fixture.run(bashCall(u"tail -f /dev/null & wait"_s, json("{'run_in_background': true}")));
        fixture.plan();
        fixture.scratch.write(u"either"_s, "x");
        fixture.run(writeCall(u"edited"_s, u"x"_s));

        const RewindPlan plan = fixture.plan();
        QCOMPARE(namesIn(plan), QStringList({u"edited"_s, u"either"_s}));
        QVERIFY(plan.items[0].startsSelected && !plan.items[1].startsSelected);
        QCOMPARE(plan.items[0].source, ChangeSource::Edit);
    }

    void whatAFormatterHookDidGoesWithTheEdit()
    {
        RewindFixture fixture("{'hooks': {'PostToolUse': [{'hooks': [{'type': 'command', 'command': 'sed -i "
                              "s/new/NEW/ a'}]}]}}");
        fixture.scratch.write(u"a"_s, "old\n");
        fixture.mark();
        fixture.run(editCall(u"a"_s, u"old"_s, u"new"_s));
        QCOMPARE(fixture.scratch.read(u"a"_s), "NEW\n");
        QVERIFY(fixture.rewind(fixture.plan()));
        QCOMPARE(fixture.scratch.read(u"a"_s), "old\n");
    }

    void aCommandThatACrashCutShortIsCoveredToo()
    {
        RewindFixture fixture;
        fixture.scratch.write(u"a"_s, "old");
        const Locations locations = fixture.scratch.locations();
        const auto open = [&] {
            auto recorder = std::make_unique<ChangeRecorder>(
                ChangeRecorder::Paths{locations.snapshots(), locations.sessionFolder({}), u"crashed"_s,
                                      fixture.scratch.root()},
                ChangeRecorder::Observer(), std::stop_token());
            recorder->setFolders({fixture.scratch.root()});
            return recorder;
        };
        auto recorder = open();
        recorder->mark(u"start"_s);
        recorder->checkpoint();
        recorder->beginCommand(Place::Project, true);
        fixture.scratch.shell(u"rm a"_s);

        open()->checkpoint(); // This simulates a checkpoint by another session.
        recorder = open();
        recorder->recoverAfterCrash();
        QCOMPARE(recorder->plan(u"start"_s, false, fixture.workspace, fixture.workspace)
                     ->items.first()
                     .change.after()
                     .bytes,
                 "old");
    }

    void oldBytesAreFreedAndTheirLossIsReported()
    {
        RewindFixture fixture;
        const QString stale = u"../home/.local/share/systole/sessions/old/blobs/x"_s;
        const QString idle = u"../home/.local/share/systole/mirrors/idle/tree"_s;
        for (const QString &name : {stale, idle})
            fixture.scratch.shell(
                u"touch -d '31 days ago' '%1' \"$(dirname '%1')\""_s.arg(fixture.scratch.write(name, "x")));
        fixture.scratch.write(u"a"_s, "old");
        fixture.mark();
        fixture.command(u"rm a"_s);
        QCOMPARE(namesIn(fixture.plan()), {u"a"_s});
        QVERIFY(!fixture.scratch.exists(stale) && !fixture.scratch.exists(idle));

        const BlobStore blobs(fixture.scratch.locations().sessionFolder(u"session"_s) + u"/blobs"_s);
        QCOMPARE(blobs.trim({}, std::chrono::hours(1), 2), 0);
        QCOMPARE(fixture.plan().lost, {fixture.scratch.path(u"a"_s)});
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
