#include "core/workspace/UndoJournal.h"
#include "tests/core/trial/TrialFixture.h"
#include "tests/support/RandomFiles.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

void addMakefile(const TrialFixture &fixture)
{
    fixture.scratch.write(u"Makefile"_s,
                          "build/a: gen.c\n\tmkdir -p build && cp gen.c build/a && echo compiled\n"
                          "gen.c: gen.in\n\tcp gen.in gen.c\n");
    fixture.scratch.write(u"gen.in"_s, "one\n");
}

class BulkChangesTest : public QObject
{
    Q_OBJECT

private slots:
    void aBuildLandsByRenamingAndStaysUpToDate()
    {
        TrialFixture fixture;
        addMakefile(fixture);
        const TrialFacts trial = *fixture.review({u"make -s; stat -c %i build/a"_s}).trial;
        QCOMPARE(trial.bulkChanges.size(), 1);
        const BulkChange &build = trial.bulkChanges.first();
        QCOMPARE(build.name, u"build/"_s);
        QCOMPARE(build.writtenFiles, 1);
        QCOMPARE(build.writtenBytes, 4);
        QCOMPARE(build.rule, u"Edit(build/**)"_s);
        fixture.answer(fixture.acceptance());
        QCOMPARE(u"compiled\n"_s + fixture.scratch.shell(u"stat -c %i build/a"_s), trial.output);

        QCOMPARE(fixture.run(bashCall(u"make -s"_s)).text, u"(no output)"_s);
    }

    void outputOfARejectedSourceIsBuiltAgain()
    {
        TrialFixture fixture;
        addMakefile(fixture);
        fixture.scratch.shell(u"make -s"_s);
        fixture.review(
            {u"echo two > gen.c; touch -d '-1 second' gen.c; rm build/a; make -s -o gen.in; touch -d '-1 second' build/a"_s});
        fixture.scratch.shell(u"touch -d '-1 minute' gen.in gen.c"_s);
        Answer onlyTheBuild = fixture.acceptance();
        onlyTheBuild.hunks = {{false}};
        fixture.answer(onlyTheBuild);
        QCOMPARE(fixture.scratch.read(u"build/a"_s), "two\n");
        QCOMPARE(fixture.scratch.shell(u"make -s; cat build/a"_s), u"compiled\none\n"_s);
    }

    void withItsRuleABuildIsSilentAndIncremental()
    {
        TrialFixture fixture("{'allow': ['Edit(build/**)']}");
        fixture.scratch.shell(
            u"mkdir -p build/deep; echo old | tee build/kept build/gone build/deep/changed"_s);
        fixture.run(bashCall(u"for f in 1; do rm build/gone; echo new > build/deep/changed; done"_s));
        QCOMPARE(fixture.summary(), u"changed build/"_s);
        QCOMPARE(fixture.scratch.shell(u"grep -r . build | sort"_s),
                 u"build/deep/changed:new\nbuild/kept:old\n"_s);
    }

    void eachRowIsKeptOrDroppedByItself()
    {
        TrialFixture fixture;
        const TrialFacts trial =
            *fixture.review({u"mkdir build sub; echo $((1)) | tee build/a x.o sub/y.o"_s}).trial;
        QCOMPARE(trial.bulkChanges.size(), 2);
        QCOMPARE(trial.bulkChanges.last().name, u"*.o"_s);
        Answer answer = fixture.acceptance();
        answer.rules = {u"Edit(**)"_s};
        QVERIFY(!fixture.approvals.decide(answer));
        answer.rules = {u"Edit(*.o)"_s};
        answer.keeps = {false, true};
        VERIFY_CONTAINS(fixture.answer(answer).text, u"dropped: build/"_s);
        QCOMPARE(fixture.scratch.shell(u"find * -type f | sort"_s), u"sub/y.o\nx.o\n"_s);
    }

    void aFileThatIsPackedIntoAnIgnoredOneIsReviewedWithIt()
    {
        TrialFixture fixture;
        fixture.scratch.write(u"notes"_s, "mine");
        const ReviewRequest review = fixture.review({u"gzip notes"_s});
        QCOMPARE(review.changes.size(), 2);
        QVERIFY(review.trial->bulkChanges.isEmpty());
    }

    void aFileThatIsTooLargeToShowStillLands()
    {
        TrialFixture fixture;
        QCOMPARE(fixture.review({u"truncate -s 40M video"_s}).trial->bulkChanges.first().writtenBytes,
                 40 << 20);
        fixture.answer(fixture.acceptance());
        QCOMPARE(QFileInfo(fixture.scratch.path(u"video"_s)).size(), 40 << 20);
    }

    void acceptEditsAsksBeforeItDeletesWhatNoRewindCovers()
    {
        TrialFixture fixture("{'defaultMode': 'acceptEdits'}");
        fixture.scratch.shell(u"mkdir build; truncate -s 40M build/data; echo 'rm -r build' > clean.sh"_s);
        QCOMPARE(fixture.review({u"sh clean.sh"_s}).trial->bulkChanges.first().deletedFiles, 1);
    }

    void aHardLinkIntoAStoreIsNotWrittenThrough()
    {
        TrialFixture fixture("{'defaultMode': 'acceptEdits'}");
        fixture.scratch.shell(
            u"mkdir node_modules; echo old > ../outside/store; ln ../outside/store node_modules/x"_s);
        fixture.run(bashCall(u"echo $((1)) >> node_modules/x"_s));
        QCOMPARE(fixture.scratch.read(u"node_modules/x"_s), "old\n1\n");
        QCOMPARE(fixture.scratch.read(u"../outside/store"_s), "old\n");
    }

    void aRewindTakesBackSmallIgnoredFilesToo()
    {
        TrialFixture fixture("{'defaultMode': 'acceptEdits'}");
        fixture.scratch.shell(u"mkdir build; echo old | tee a build/a x.o"_s);
        const QString before = listingOf(fixture.scratch);
        fixture.checkpoints.run(&ChangeRecorder::mark, u"start"_s);
        fixture.run(bashCall(u"echo $((1)) | tee a build/a build/b; rm x.o"_s));
        QVERIFY(listingOf(fixture.scratch) != before);

        const auto plan = waitFor(fixture.checkpoints.run([&fixture](ChangeRecorder &recorder) {
            return recorder.plan(u"start"_s, false, fixture.workspace, fixture.workspace);
        }));
        ChangeSet changes;
        for (const RewindPlan::Item &item : plan->items)
            changes.append(item.change);
        QVERIFY(fixture.workspace.apply(inWritingOrder(changes)));
        QCOMPARE(listingOf(fixture.scratch), before);
    }

    void nothingLandsIfAFileCannotBeWritten()
    {
        TrialFixture fixture;
        fixture.scratch.shell(u"mkdir build; echo old | tee build/a; ln -s a link"_s);
        fixture.review({u"echo $((1)) > build/a; ln -sf b link"_s});
        fixture.scratch.shell(u"ln -sf c link"_s);
        const QString before = listingOf(fixture.scratch);
        VERIFY_CONTAINS(fixture.answer(fixture.acceptance()).text, u"could not be written"_s);
        QCOMPARE(listingOf(fixture.scratch), before);
    }

    void aLandingThatACrashCutShortIsTakenBack()
    {
        for (int done = 0; done < 4; ++done) {
            const Scratch scratch;
            scratch.shell(
                u"mkdir build; echo old > build/a; mkdir ../outside/new; echo new > ../outside/new/a; echo new > ../outside/x.o"_s);
            const QString before = listingOf(scratch);
            const auto move = [&scratch](const QString &from, const QString &to) {
                return FileMove{scratch.path(from), scratch.path(to),
                                FileSignature::at(scratch.path(from)).inode,
                                FileTree().missingFoldersAbove(scratch.path(to))};
            };
            const FileMoves moves{
                {move(u"build"_s, u"../outside/old"_s)},
                {move(u"../outside/new"_s, u"build"_s), move(u"../outside/x.o"_s, u"sub/x.o"_s)}};
            const QString journals = scratch.locations().undoJournals();
            QVERIFY(UndoJournal::lock(journals)->record({}, moves));
            QVERIFY(performAll((moves.removals + moves.additions).first(done)));

            QCOMPARE(UndoJournal::recover(journals).size(), done < 3 ? 1 : 0);
            QCOMPARE(listingOf(scratch) == before, done < 3);
        }
    }
};

SYSTOLE_TEST(BulkChangesTest)

} // namespace

#include "BulkChangesTest.moc"
