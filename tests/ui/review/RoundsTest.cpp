#include "core/calls/ReviewRecord.h"
#include "core/store/StoredDraft.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"
#include "tests/ui/review/DraftWindowFixture.h"
#include "ui/changes/RewindFiles.h"
#include "ui/diff/DiffView.h"
#include "ui/review/CommentBox.h"
#include "ui/review/SeenVersion.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// Tests that the user's work on a draft lasts from one review to the next.
class RoundsTest : public QObject
{
    Q_OBJECT

private slots:
    void choicesAndRewritesOutlastARoundASaveAndARestart()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i 's/1/one/; s/7/seven/' a.txt"_s);
        fixture.review();
        fixture.type(u"rje"_s);
        fixture.type(u"my "_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.type(u"c"_s);
        fixture.send(u"Add a file too"_s);
        fixture.server.say({{bashCall(u"echo b > b.txt"_s)}});
        fixture.server.say(u"Added."_s);
        fixture.click(u"sendBack"_s);
        fixture.waitForChat(u"Added."_s);
        fixture.waitUntilIdle();
        QVERIFY(fixture.lastRequest().contains("Add a file too"));
        QVERIFY(fixture.lastRequest().contains("a.txt, in place of your lines from 7:\\nmy seven"));

        fixture.scratch.shell(u"sed -i 's/4/4\\nsaved/' a.txt"_s);
        fixture.restart();
        fixture.reopen(u"Step 1"_s);
        fixture.review();
        VERIFY_CONTAINS(fixture.find<QAbstractButton>(u"onlyNew"_s)->text(), u" 1 new"_s);
        QCOMPARE(fixture.find<QAbstractButton>(u"sendBack"_s)->text(), u"Send comments"_s);
        fixture.server.say(u"Noted."_s);
        fixture.approve();
        fixture.waitForChat(u"The draft was applied"_s);
        QCOMPARE(fixture.scratch.shell(u"cat a.txt b.txt"_s), u"1\n2\n3\n4\nsaved\n5\n6\nmy seven\nb\n"_s);
    }

    void theCommandLineDoesNotApplyWhatWasRejectedInTheWindow()
    {
        Program program;
        const QString id = program.draft({bashCall(u"echo a > a; echo b > b"_s)});
        const Locations locations = program.scratch.locations();
        const ReviewRequest review = StoredDraft(locations, id).review(StoredDraft::Purpose::Show).value();
        QVERIFY(ReviewRecord(locations.draftReviewRecord(id))
                    .save(review, {.hunks = {{1, 0, {HunkChoice::Reject}}}}, true));
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, id}), 1);
        VERIFY_CONTAINS(program.errors, u"rewritten hunks of:\n  b\n"_s);
        QVERIFY(!program.scratch.exists(u"a"_s));
    }

    void whatIsLeftForLaterLandsInAnotherPart()
    {
        DraftWindowFixture fixture;
        fixture.scratch.write(u"gone/old"_s, "old\n");
        fixture.work(
            u"sed -i 's/1/one/; s/7/seven/' a.txt; rm -r gone; mkdir -p new/deep; echo n > new/deep/n"_s);
        const QString list = u"sed -n '1p;7p' a.txt; find . -mindepth 1 | sort | xargs"_s;
        const QString whole = u"one\nseven\n./a.txt ./new ./new/deep ./new/deep/n\n"_s;
        fixture.review();
        fixture.type(u"jljljl"_s);
        fixture.approve();
        fixture.waitForChat(u"The draft was applied"_s);
        QCOMPARE(fixture.scratch.shell(list), u"one\n7\n./a.txt ./gone ./gone/old\n"_s);
        QCOMPARE(fixture.work(list), whole);

        fixture.review();
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"totals"_s)->text(), u"3 "_s);
        fixture.type(u"kkajaja"_s);
        fixture.approve();
        waitUntil([&] { return fixture.chatText().count(u"The draft was applied"_s) == 2; });
        QCOMPARE(fixture.scratch.shell(list), whole);
        QCOMPARE(fixture.work(list), whole);
        QVERIFY(!fixture.visible<QWidget>(u"attentionBar"_s));
    }

    void bothHalvesOfAFolderThatBecameAFileWaitTogether()
    {
        DraftWindowFixture fixture;
        fixture.scratch.write(u"e/in"_s, "old\n");
        fixture.work(u"rm -r e; echo new > e"_s);
        fixture.review();
        fixture.type(u"ljr"_s);
        fixture.approve();
        fixture.waitForChat(u"Nothing of the draft"_s);
        QCOMPARE(fixture.work(u"cat e"_s), u"new\n"_s);

        fixture.review();
        QCOMPARE(fixture.find<SpanLabel>(u"totals"_s)->text(), u"0 accepted · 2 later"_s);
        fixture.type(u"aja"_s);
        fixture.approve();
        fixture.waitForChat(u"The draft was applied"_s);
        QCOMPARE(fixture.scratch.read(u"e"_s), "new\n");
    }

    void aCollisionThatIsLeftForLaterStillCollides()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i 's/1/one/; s/7/seven/' a.txt"_s);
        fixture.scratch.shell(u"sed -i 's/7/mine/; s/4/saved/' a.txt"_s);
        fixture.review();
        fixture.type(u"jl"_s);
        fixture.approve();
        fixture.waitForChat(u"The draft was applied"_s);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "one\n2\n3\nsaved\n5\n6\nmine\n");
        QCOMPARE(fixture.work(u"xargs < a.txt"_s), u"one 2 3 saved 5 6 seven\n"_s);
        QCOMPARE(fixture.review()->findChildren<SpanLabel *>(u"caution"_s).size(), 1);
        QCOMPARE(fixture.find<SpanLabel>(u"totals"_s)->text(), u"0 accepted · 1 later"_s);
    }

    void aRewriteAndACommentWaitWithTheirHunk()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i s/1/one/ a.txt"_s);
        fixture.review();
        fixture.type(u"e"_s);
        fixture.type(u"my "_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.type(u"lc"_s);
        fixture.send(u"Not sure yet"_s);
        fixture.server.say(u"Noted."_s);
        fixture.approve();
        fixture.waitForChat(u"Noted."_s);
        fixture.waitUntilIdle();
        QVERIFY(!fixture.lastRequest().contains("The user rewrote"));

        QVERIFY(fixture.review()->findChild<CommentBox *>());
        fixture.type(u"a"_s);
        fixture.approve();
        fixture.waitForChat(u"The draft was applied to 1 file."_s);
        QVERIFY(fixture.scratch.read(u"a.txt"_s).startsWith("my one\n"));
    }

    void aRewriteIsMergedWithTheModelsLaterFix()
    {
        DraftWindowFixture fixture;
        fixture.work(u"printf 'a\\nb\\nc\\nd\\n' > new.txt"_s);
        fixture.review();
        fixture.type(u"e"_s);
        fixture.type(u"my "_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.press(Qt::Key_Escape);
        fixture.work(u"sed -i s/d/fixed/ new.txt"_s);
        fixture.review();
        fixture.type(u"a"_s);
        fixture.approve();
        fixture.waitForChat(u"The draft was applied to 1 file."_s);
        QCOMPARE(fixture.scratch.read(u"new.txt"_s), "my a\nb\nc\nfixed\n");
    }

    void aRewriteThatHidesTheModelsLaterFixShowsItUnderBefore()
    {
        DraftWindowFixture fixture;
        fixture.work(u"echo a > new.txt"_s);
        fixture.review();
        fixture.type(u"e"_s);
        fixture.type(u"my "_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.press(Qt::Key_Escape);
        fixture.work(u"echo fixed > new.txt"_s);
        const QWidget *review = fixture.review();
        fixture.type(u"b"_s);
        const auto *comparison = review->findChild<SeenVersion *>()->findChild<DiffView *>();
        QCOMPARE(comparison->files().first().change.proposed().content(), "fixed\n");
    }

    void ignoredAndSwapFilesStayInTheDraftAndAreNamed()
    {
        DraftWindowFixture fixture;
        fixture.scratch.write(u".gitignore"_s, "node_modules\n");
        fixture.work(u"mkdir node_modules; touch node_modules/new .a.txt.swp; sed -i s/1/one/ a.txt"_s);
        fixture.review();
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"checkStatus"_s)->text(),
                        u"without the draft's .a.txt.swp, node_modules"_s);
        fixture.approve();
        fixture.waitForChat(u"Ignored files stay in the draft: .a.txt.swp, node_modules"_s);
        QVERIFY(!fixture.scratch.exists(u".a.txt.swp"_s));
    }

    void undoingAnApplyLeavesWhatIsForLater()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i s/1/one/ a.txt"_s);
        fixture.review();
        fixture.type(u"l"_s);
        fixture.approve();
        fixture.waitForChat(u"Nothing of the draft"_s);
        fixture.choose(u"Rewind…"_s);
        const auto *files = fixture.find<RewindFiles>();
        waitUntil([files] { return !files->plan().id.isEmpty(); });
        QCOMPARE(files->plan().items.size(), 0);
    }

    void aRejectedHunkThatTheModelChangesIsNotAppliedUnasked()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i 's/1/one/; s/7/seven/' a.txt"_s);
        fixture.review();
        fixture.type(u"r"_s);
        fixture.click(u"dismiss"_s);
        fixture.work(u"sed -i s/one/uno/ a.txt"_s);
        fixture.review();
        fixture.approve();
        fixture.waitForChat(u"The draft was applied"_s);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "1\n2\n3\n4\n5\n6\nseven\n");
        QCOMPARE(fixture.work(u"head -n1 a.txt"_s), u"uno\n"_s);
    }
};

SYSTOLE_TEST(RoundsTest)

} // namespace

#include "RoundsTest.moc"
