#include "tests/support/Program.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/review/DraftWindowFixture.h"
#include "ui/approvals/CommandDialog.h"
#include "ui/changes/ChangesPanel.h"
#include "ui/changes/RewindDialog.h"
#include "ui/diff/DiffView.h"
#include "ui/review/ReviewDialog.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/widgets/Widgets.h"

#include <QAbstractButton>
#include <QJsonDocument>
#include <QTreeWidget>

using namespace systole;
using namespace systole::testing;

namespace {

class DraftTest : public QObject
{
    Q_OBJECT

private slots:
    void whatACommandChangedIsReviewedHunkByHunk()
    {
        DraftWindowFixture fixture;
        fixture.scratch.write(u"old.bin"_s, QByteArray(3, '\0'));
        fixture.work(u"sed -i 's/1/one/; s/7/seven/' a.txt; rm old.bin; echo : > run; chmod +x run; "
                     "mkdir node_modules; touch node_modules/{a,b}"_s);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), originalText);
        fixture.find<QWidget>(u"attentionBar"_s);
        QCOMPARE(fixture.find<ChangesPanel>()->shown().size(), 3);
        QCOMPARE(fixture.listed(u"Step 1"_s)->data(0, Qt::AccessibleDescriptionRole), u"Needs review"_s);

        QVERIFY(fixture.review()->windowTitle().startsWith(u"Review changes"));
        VERIFY_CONTAINS(fixture.find<QLabel>(u"promise"_s)->text(), u"not applied: 2 (node_modules)"_s);
        fixture.type(u"jrc"_s);
        fixture.send(u"Digits here"_s);
        fixture.type(u"jje"_s);
        fixture.type(u"true; "_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.server.say(u"Noted."_s);
        fixture.approve();

        fixture.waitForChat(u"Noted."_s);
        VERIFY_CONTAINS(fixture.chatText(), u"The draft was applied to 3 files."_s);
        QCOMPARE(fixture.scratch.shell(u"ls; test -x run; cat run; sed -n '1p;7p' a.txt"_s),
                 u"a.txt\nrun\ntrue; :\none\n7\n"_s);
        for (const char *told : {"accepted 1 of 2 hunks", "The user rewrote",
                                 "Comment 1, on a.txt:7, the line `seven`: Digits here"})
            QVERIFY2(fixture.lastRequest().contains(told), told);
        fixture.waitUntilIdle();
        QCOMPARE(fixture.work(u"tail -n1 a.txt; ls node_modules"_s), u"7\na\nb\n"_s);
        QVERIFY(!fixture.visible<QWidget>(u"attentionBar"_s));
    }

    void commentsCanGoBackWithoutApplying()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i s/1/one/ a.txt"_s);
        fixture.review();
        fixture.click(u"sendBack"_s);
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"notice"_s)->text(), u"Write a note first"_s);
        fixture.find<QWidget>(u"note"_s)->setFocus();
        fixture.type(u"Use capitals"_s);
        fixture.server.say(u"Will do."_s);
        fixture.find<DiffView>({}, fixture.find<ReviewDialog>())->setFocus();
        fixture.type(u"r"_s);
        fixture.click(u"sendBack"_s);
        fixture.waitForChat(u"Will do."_s);
        QVERIFY(fixture.lastRequest().contains("Use capitals"));
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), originalText);
        QVERIFY(fixture.visible<QWidget>(u"attentionBar"_s));
    }

    void protectedAndCollidingHunksStartOutRejected()
    {
        DraftWindowFixture fixture;
        fixture.work(u"f=.envrc; echo x > $f; sed -i 's/1/one/; s/7/seven/' a.txt"_s);
        fixture.scratch.shell(u"sed -i s/1/mine/ a.txt"_s);
        QCOMPARE(fixture.review()->findChildren<SpanLabel *>(u"caution"_s).size(), 2);
        QCOMPARE(fixture.find<QAbstractButton>(u"approve"_s)->text(), u"Apply 1 of 3 hunks"_s);

        fixture.scratch.shell(u"sed -i s/4/saved/ a.txt"_s);
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"notice"_s)->text(), u"Saved elsewhere"_s);
        fixture.approve();
        QCOMPARE(fixture.scratch.shell(u"ls -A; cat a.txt"_s), u"a.txt\nmine\n2\n3\nsaved\n5\n6\nseven\n"_s);
    }

    void aDraftCanBeAppliedWhileTheModelWorks()
    {
        DraftWindowFixture fixture;
        fixture.server.say({{bashCall(u"sed -i s/1/one/ a.txt"_s)}});
        fixture.server.add({.body = sse({{bashCall(u"sed -i s/7/seven/ a.txt"_s)}}), .holdAt = 0});
        fixture.server.say(u"Both done."_s);
        fixture.focusPrompt();
        fixture.send(u"Go"_s);
        waitUntil([&] { return fixture.server.requests().size() == 2; });
        fixture.review();
        fixture.approve();
        fixture.server.release();

        fixture.waitForChat(u"The draft was applied to 1 file."_s);
        QVERIFY(fixture.lastRequest().contains("are now in the project"));
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "one\n2\n3\n4\n5\n6\n7\n");
        QVERIFY(fixture.find<QWidget>(u"attentionBar"_s));
    }

    void aRewindReachesIntoTheDraftAndTakesAnApplyBack()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i s/1/one/ a.txt"_s);
        fixture.work(u"sed -i s/7/seven/ a.txt; mkdir d; touch d/b"_s);
        fixture.choose(u"Rewind…"_s);
        fixture.find<RewindDialog>();
        fixture.click(u"filesOnly"_s);
        fixture.approve();
        QCOMPARE(fixture.work(u"ls; sed -n '1p;7p' a.txt"_s), u"a.txt\none\n7\n"_s);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), originalText);

        fixture.review();
        fixture.approve();
        fixture.waitForChat(u"The draft was applied"_s);
        fixture.choose(u"Rewind…"_s);
        fixture.find<RewindDialog>();
        fixture.approve();
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), originalText);
        QCOMPARE(fixture.work(u"cat a.txt"_s), QString::fromUtf8(originalText));
    }

    void discardingAsksFirstAndEndsTheJobs()
    {
        DraftWindowFixture fixture;
        fixture.work(u"echo b > b; (%1) & while [ ! -e /tmp/job ]; do :; done"_s.arg(sleeper(u"/tmp/job"_s)));
        fixture.find<QWidget>(u"attentionBar"_s);
        fixture.choose(u"Discard the Draft…"_s);
        fixture.click(u"dismiss"_s);
        QCOMPARE(fixture.work(u"cat b"_s), u"b\n"_s);

        fixture.choose(u"Discard the Draft…"_s);
        fixture.click(u"confirm"_s);
        fixture.waitForChat(u"The draft was discarded."_s);
        VERIFY_CONTAINS(fixture.chatText(), u"background jobs were stopped"_s);
        QCOMPARE(fixture.work(u"ls; touch c"_s), u"a.txt\n"_s);
        QVERIFY(fixture.lastRequest().contains("has discarded the draft"));
        QVERIFY(!fixture.scratch.exists(u"c"_s));
    }

    void leavingTheModeAsksWhatBecomesOfTheChanges_data()
    {
        QTest::addColumn<QString>("answer");
        QTest::newRow("review") << u"review"_s;
        QTest::newRow("discard") << u"discard"_s;
    }

    void leavingTheModeAsksWhatBecomesOfTheChanges()
    {
        QFETCH(const QString, answer);
        DraftWindowFixture fixture;
        fixture.work(u"echo b > b"_s);
        fixture.click(u"mode-acceptEdits"_s);
        fixture.find<MessageDialog>();
        waitUntil([&] { return fixture.isIn(u"draft"_s); });
        fixture.click(answer);
        if (answer == u"review") {
            fixture.find<ReviewDialog>();
            fixture.approve();
        }
        waitUntil([&] { return fixture.isIn(u"acceptEdits"_s); });
        QCOMPARE(fixture.scratch.exists(u"b"_s), answer == u"review");

        fixture.server.say({{writeCall(u"c"_s, u"c"_s)}});
        fixture.focusPrompt();
        fixture.converse(u"Write"_s, u"Written."_s);
        QVERIFY(fixture.scratch.exists(u"c"_s));
    }

    void leavingWaitsForTheCallsUnderWay()
    {
        DraftWindowFixture fixture;
        fixture.server.say({{bashCall(u"touch real"_s, json("{'dangerouslyDisableSandbox': true}"))},
                            {bashCall(u"touch drafted"_s)}});
        fixture.server.say(u"Done."_s);
        fixture.focusPrompt();
        fixture.send(u"Go"_s);
        fixture.openDecision();
        QVERIFY(fixture.find<CommandDialog>()->windowTitle().endsWith(u"and the draft?"));
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"draft"_s)->text(), u"real files"_s);
        fixture.click(u"mode-default"_s);
        fixture.click(u"approve"_s);
        fixture.find<MessageDialog>();
        QVERIFY(fixture.isIn(u"draft"_s));
        QCOMPARE(fixture.scratch.shell(u"ls"_s), u"a.txt\nreal\n"_s);
    }

    void passingThroughDraftLeavesOtherJobsAlone()
    {
        WindowFixture fixture;
        fixture.server.say({{bashCall(sleeper(u"job"_s), json("{'run_in_background': true}"))}});
        fixture.server.say(u"Started."_s);
        fixture.send(u"Go"_s);
        fixture.openDecision();
        fixture.click(u"approve"_s);
        fixture.waitForChat(u"Started."_s);
        waitUntil([&] { return fixture.scratch.exists(u"job"_s); });
        fixture.click(u"mode-draft"_s);
        fixture.click(u"mode-acceptEdits"_s);
        fixture.focusPrompt();
        fixture.converse(u"More"_s, u"Still there."_s);
        VERIFY_CONTAINS(fixture.chatText(), u"stay outside the draft"_s);
        QVERIFY(isRunning(fixture.scratch.path(u"job"_s)));
    }

    void afterReopeningThePanelListsOnlyWhatLanded()
    {
        DraftWindowFixture fixture;
        fixture.work(u"sed -i s/1/one/ a.txt; echo z > z.txt"_s);
        fixture.restart();
        fixture.reopen(u"Step 1"_s);
        fixture.review();
        fixture.type(u"r"_s);
        fixture.approve();
        fixture.waitForChat(u"The draft was applied to 1 file."_s);
        auto *panel = fixture.find<ChangesPanel>();
        waitUntil([&] { return !fixture.visible<QWidget>(u"pendingScope"_s) && panel->shown().size() == 1; });
        QCOMPARE(panel->shown().first().path(), fixture.scratch.path(u"z.txt"_s));
    }

    void aDraftMadeWithoutAWindowIsReviewedInOne()
    {
        WindowFixture fixture;
        Program program;
        program.environment.insert(u"HOME"_s, fixture.scratch.locations().home);
        program.scratch.write(u"a.txt"_s, originalText);
        program.server.say({{bashCall(u"sed -i s/1/one/ a.txt"_s)}});
        program.server.say(u"Done."_s);
        QCOMPARE(program.run({u"-p"_s, u"Headless"_s, u"--permission-mode=draft"_s}), 0);

        fixture.restart();
        waitUntil([&] { return fixture.listed(u"Headless"_s) != nullptr; });
        QCOMPARE(fixture.listed(u"Headless"_s)->data(0, Qt::AccessibleDescriptionRole), u"Needs review"_s);
        fixture.reopen(u"Headless"_s);
        fixture.openDecision();
        QVERIFY(fixture.find<QAbstractButton>(u"mode-draft"_s)->isChecked());
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.waitForChat(u"The draft was applied"_s);
        QVERIFY(program.scratch.read(u"a.txt"_s).startsWith("one\n"));
    }

    void aDefaultOfDraftThatCannotBeHadSendsNothing()
    {
        WindowFixture fixture;
        fixture.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            QJsonDocument(json("{'permissions': {'defaultMode': 'draft'}, 'sandbox': {'enabled': false}}"))
                .toJson());
        fixture.restart();
        fixture.send(u"Fix it"_s);
        waitUntil([&] { return fixture.chatText().count(u"Draft mode is not available"_s) == 2; });
        QCOMPARE(fixture.promptText(), u"Fix it"_s);
        QVERIFY(fixture.server.requests().isEmpty());
    }
};

SYSTOLE_TEST(DraftTest)

} // namespace

#include "DraftTest.moc"
