#include "tests/support/BrokenSandbox.h"
#include "tests/support/Program.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/review/ChangesPanel.h"
#include "ui/review/CommandDialog.h"
#include "ui/review/DiffView.h"
#include "ui/review/ReviewDialog.h"
#include "ui/review/RewindDialog.h"
#include "ui/theme/MessageDialog.h"
#include "ui/theme/Widgets.h"

#include <QAbstractButton>
#include <QJsonDocument>
#include <QTreeWidget>

using namespace systole;
using namespace systole::testing;

namespace {

const QByteArray originalText = "1\n2\n3\n4\n5\n6\n7\n";

struct Bench : WindowBench {
    Bench()
    {
        scratch.write(u"a.txt"_s, originalText);
        click(u"mode-draft"_s);
    }

    /// A turn of one command. Gives its output.
    QString work(const QString &command)
    {
        const QString answer = u"Done %1."_s.arg(++turns);
        server.say({{bashCall(command)}});
        focusPrompt();
        converse(u"Step %1"_s.arg(turns), answer);
        return server.requests().last().results().last();
    }

    ReviewDialog *review()
    {
        openDecision();
        return find<ReviewDialog>();
    }

    void approve()
    {
        auto *button = find<QAbstractButton>(u"approve"_s);
        find<FramedDialog>()->arm();
        waitUntil([button] { return button->isEnabled(); });
        click(u"approve"_s);
        waitUntil([this] { return !visible<QDialog>(); });
    }

    bool isIn(const QString &mode) { return find<QAbstractButton>(u"mode-"_s + mode)->isChecked(); }
    QByteArray lastRequest() const { return server.requests().last().bytes; }

    int turns = 0;
};

class DraftTest : public QObject
{
    Q_OBJECT

private slots:
    void whatACommandChangedIsReviewedHunkByHunk()
    {
        Bench bench;
        bench.scratch.write(u"old.bin"_s, QByteArray(3, '\0'));
        bench.work(u"sed -i 's/1/one/; s/7/seven/' a.txt; rm old.bin; echo : > run; chmod +x run; "
                   "mkdir node_modules; touch node_modules/{a,b}"_s);
        QCOMPARE(bench.scratch.read(u"a.txt"_s), originalText);
        bench.find<QWidget>(u"attentionBar"_s);
        QCOMPARE(bench.find<ChangesPanel>()->shown().size(), 3);
        QCOMPARE(bench.listed(u"Step 1"_s)->data(0, Qt::AccessibleDescriptionRole), u"Needs review"_s);

        QVERIFY(bench.review()->windowTitle().startsWith(u"Review changes"));
        VERIFY_CONTAINS(bench.find<QLabel>(u"promise"_s)->text(), u"not applied: 2 (node_modules)"_s);
        bench.type(u"jrc"_s);
        bench.send(u"Digits here"_s);
        bench.type(u"jje"_s);
        bench.type(u"true; "_s);
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        bench.server.say(u"Noted."_s);
        bench.approve();

        bench.waitForChat(u"Noted."_s);
        VERIFY_CONTAINS(bench.chatText(), u"The draft was applied to 3 files."_s);
        QCOMPARE(bench.scratch.shell(u"ls; test -x run; cat run; sed -n '1p;7p' a.txt"_s),
                 u"a.txt\nrun\ntrue; :\none\n7\n"_s);
        for (const char *told :
             {"accepted 1 of 2 hunks", "The user rewrote", "On a.txt:7, the line `seven`: Digits here"})
            QVERIFY2(bench.lastRequest().contains(told), told);
        bench.waitUntilIdle();
        QCOMPARE(bench.work(u"tail -n1 a.txt; ls node_modules"_s), u"7\na\nb\n"_s);
        QVERIFY(!bench.visible<QWidget>(u"attentionBar"_s));
    }

    void commentsCanGoBackWithoutApplying()
    {
        Bench bench;
        bench.work(u"sed -i s/1/one/ a.txt"_s);
        bench.review();
        bench.click(u"sendBack"_s);
        VERIFY_CONTAINS(bench.find<RunLabel>(u"notice"_s)->text(), u"Write a note first"_s);
        bench.find<QWidget>(u"note"_s)->setFocus();
        bench.type(u"Use capitals"_s);
        bench.server.say(u"Will do."_s);
        bench.find<DiffView>({}, bench.find<ReviewDialog>())->setFocus();
        bench.type(u"r"_s);
        bench.click(u"sendBack"_s);
        bench.click(u"confirm"_s);
        bench.waitForChat(u"Will do."_s);
        QVERIFY(bench.lastRequest().contains("Use capitals"));
        QCOMPARE(bench.scratch.read(u"a.txt"_s), originalText);
        QVERIFY(bench.visible<QWidget>(u"attentionBar"_s));
    }

    void protectedAndCollidingHunksStartOutRejected()
    {
        Bench bench;
        bench.work(u"f=.envrc; echo x > $f; sed -i 's/1/one/; s/7/seven/' a.txt"_s);
        bench.scratch.shell(u"sed -i s/1/mine/ a.txt"_s);
        QCOMPARE(bench.review()->findChildren<RunLabel *>(u"caution"_s).size(), 2);
        QCOMPARE(bench.find<QAbstractButton>(u"approve"_s)->text(), u"Apply 1 of 3 hunks"_s);

        bench.scratch.shell(u"sed -i s/4/saved/ a.txt"_s);
        VERIFY_CONTAINS(bench.find<RunLabel>(u"notice"_s)->text(), u"Saved elsewhere"_s);
        bench.approve();
        QCOMPARE(bench.scratch.shell(u"ls -A; cat a.txt"_s), u"a.txt\nmine\n2\n3\nsaved\n5\n6\nseven\n"_s);
    }

    void aDraftCanBeAppliedWhileTheModelWorks()
    {
        Bench bench;
        bench.server.say({{bashCall(u"sed -i s/1/one/ a.txt"_s)}});
        bench.server.add({.body = sse({{bashCall(u"sed -i s/7/seven/ a.txt"_s)}}), .holdAt = 0});
        bench.server.say(u"Both done."_s);
        bench.focusPrompt();
        bench.send(u"Go"_s);
        waitUntil([&] { return bench.server.requests().size() == 2; });
        bench.review();
        bench.approve();
        bench.server.release();

        bench.waitForChat(u"The draft was applied to 1 file."_s);
        QVERIFY(bench.lastRequest().contains("are now in the project"));
        QCOMPARE(bench.scratch.read(u"a.txt"_s), "one\n2\n3\n4\n5\n6\n7\n");
        QVERIFY(bench.find<QWidget>(u"attentionBar"_s));
    }

    void aRewindReachesIntoTheDraftAndTakesAnApplyBack()
    {
        Bench bench;
        bench.work(u"sed -i s/1/one/ a.txt"_s);
        bench.work(u"sed -i s/7/seven/ a.txt; mkdir d; touch d/b"_s);
        bench.choose(u"Rewind…"_s);
        bench.find<RewindDialog>();
        bench.click(u"filesOnly"_s);
        bench.approve();
        QCOMPARE(bench.work(u"ls; sed -n '1p;7p' a.txt"_s), u"a.txt\none\n7\n"_s);
        QCOMPARE(bench.scratch.read(u"a.txt"_s), originalText);

        bench.review();
        bench.approve();
        bench.waitForChat(u"The draft was applied"_s);
        bench.choose(u"Rewind…"_s);
        bench.find<RewindDialog>();
        bench.approve();
        QCOMPARE(bench.scratch.read(u"a.txt"_s), originalText);
        QCOMPARE(bench.work(u"cat a.txt"_s), QString::fromUtf8(originalText));
    }

    void discardingAsksFirstAndEndsTheJobs()
    {
        Bench bench;
        bench.work(u"echo b > b; (%1) & while [ ! -e /tmp/job ]; do :; done"_s.arg(sleeper(u"/tmp/job"_s)));
        bench.find<QWidget>(u"attentionBar"_s);
        bench.choose(u"Discard the Draft…"_s);
        bench.click(u"dismiss"_s);
        QCOMPARE(bench.work(u"cat b"_s), u"b\n"_s);

        bench.choose(u"Discard the Draft…"_s);
        bench.click(u"confirm"_s);
        bench.waitForChat(u"The draft was discarded."_s);
        VERIFY_CONTAINS(bench.chatText(), u"background jobs were stopped"_s);
        QCOMPARE(bench.work(u"ls; touch c"_s), u"a.txt\n"_s);
        QVERIFY(bench.lastRequest().contains("has discarded the draft"));
        QVERIFY(!bench.scratch.exists(u"c"_s));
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
        Bench bench;
        bench.work(u"echo b > b"_s);
        bench.click(u"mode-acceptEdits"_s);
        bench.find<MessageDialog>();
        waitUntil([&] { return bench.isIn(u"draft"_s); });
        bench.click(answer);
        if (answer == u"review") {
            bench.find<ReviewDialog>();
            bench.approve();
        }
        waitUntil([&] { return bench.isIn(u"acceptEdits"_s); });
        QCOMPARE(bench.scratch.exists(u"b"_s), answer == u"review");

        bench.server.say({{writeCall(u"c"_s, u"c"_s)}});
        bench.focusPrompt();
        bench.converse(u"Write"_s, u"Written."_s);
        QVERIFY(bench.scratch.exists(u"c"_s));
    }

    void leavingWaitsForTheCallsUnderWay()
    {
        Bench bench;
        bench.server.say({{bashCall(u"touch real"_s, json("{'dangerouslyDisableSandbox': true}"))},
                          {bashCall(u"touch drafted"_s)}});
        bench.server.say(u"Done."_s);
        bench.focusPrompt();
        bench.send(u"Go"_s);
        bench.openDecision();
        QVERIFY(bench.find<CommandDialog>()->windowTitle().endsWith(u"and the draft?"));
        VERIFY_CONTAINS(bench.find<RunLabel>(u"draft"_s)->text(), u"real files"_s);
        bench.click(u"mode-default"_s);
        bench.click(u"approve"_s);
        bench.find<MessageDialog>();
        QVERIFY(bench.isIn(u"draft"_s));
        QCOMPARE(bench.scratch.shell(u"ls"_s), u"a.txt\nreal\n"_s);
    }

    void passingThroughDraftLeavesOtherJobsAlone()
    {
        WindowBench bench;
        bench.server.say({{bashCall(sleeper(u"job"_s), json("{'run_in_background': true}"))}});
        bench.server.say(u"Started."_s);
        bench.send(u"Go"_s);
        bench.openDecision();
        bench.click(u"approve"_s);
        bench.waitForChat(u"Started."_s);
        waitUntil([&] { return bench.scratch.exists(u"job"_s); });
        bench.click(u"mode-draft"_s);
        bench.click(u"mode-acceptEdits"_s);
        bench.focusPrompt();
        bench.converse(u"More"_s, u"Still there."_s);
        VERIFY_CONTAINS(bench.chatText(), u"stay outside the draft"_s);
        QVERIFY(isRunning(bench.scratch.path(u"job"_s)));
    }

    void afterReopeningThePanelListsOnlyWhatLanded()
    {
        Bench bench;
        bench.work(u"sed -i s/1/one/ a.txt; echo z > z.txt"_s);
        bench.restart();
        bench.reopen(u"Step 1"_s);
        bench.review();
        bench.type(u"r"_s);
        bench.approve();
        bench.waitForChat(u"The draft was applied to 1 file."_s);
        auto *panel = bench.find<ChangesPanel>();
        waitUntil([&] { return !bench.visible<QWidget>(u"pendingScope"_s) && panel->shown().size() == 1; });
        QCOMPARE(panel->shown().first().path(), bench.scratch.path(u"z.txt"_s));
    }

    void aDraftMadeWithoutAWindowIsReviewedInOne()
    {
        WindowBench bench;
        Program program;
        program.environment.insert(u"HOME"_s, bench.scratch.locations().home);
        program.scratch.write(u"a.txt"_s, originalText);
        program.server.say({{bashCall(u"sed -i s/1/one/ a.txt"_s)}});
        program.server.say(u"Done."_s);
        QCOMPARE(program.run({u"-p"_s, u"Headless"_s, u"--permission-mode=draft"_s}), 0);

        bench.restart();
        waitUntil([&] { return bench.listed(u"Headless"_s) != nullptr; });
        QCOMPARE(bench.listed(u"Headless"_s)->data(0, Qt::AccessibleDescriptionRole), u"Needs review"_s);
        bench.reopen(u"Headless"_s);
        bench.openDecision();
        QVERIFY(bench.find<QAbstractButton>(u"mode-draft"_s)->isChecked());
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        bench.waitForChat(u"The draft was applied"_s);
        QVERIFY(program.scratch.read(u"a.txt"_s).startsWith("one\n"));
    }

    void withoutASandboxDraftIsDisabledWithTheReason()
    {
        WindowBench bench;
        const BrokenSandbox broken(bench.scratch);
        bench.restart();
        auto *segment = bench.find<QAbstractButton>(u"mode-draft"_s);
        waitUntil([segment] { return !segment->isEnabled(); });
        VERIFY_CONTAINS(segment->toolTip(), u"user namespaces"_s);
    }

    void aDefaultOfDraftThatCannotBeHadSendsNothing()
    {
        WindowBench bench;
        bench.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            QJsonDocument(json("{'permissions': {'defaultMode': 'draft'}, 'sandbox': {'enabled': false}}"))
                .toJson());
        bench.restart();
        bench.send(u"Fix it"_s);
        waitUntil([&] { return bench.chatText().count(u"Draft mode is not available"_s) == 2; });
        QCOMPARE(bench.promptText(), u"Fix it"_s);
        QVERIFY(bench.server.requests().isEmpty());
    }
};

SYSTOLE_TEST(DraftTest)

} // namespace

#include "DraftTest.moc"
