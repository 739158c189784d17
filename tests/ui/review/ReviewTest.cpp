#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/review/ChangesPanel.h"
#include "ui/review/CommandDialog.h"
#include "ui/review/DiffView.h"
#include "ui/review/ReviewDialog.h"
#include "ui/theme/Widgets.h"

#include <QApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSignalSpy>

using namespace systole;
using namespace systole::testing;

namespace {

const QByteArray original = "\xef\xbb\xbftries = 3\r\n# caf\xe9\r\na\r\nb\r\nwait = 1"_ba;

void proposeTwoHunks(WindowBench &bench)
{
    bench.scratch.write(u"retry.py"_s, original);
    bench.server.say({{Text{u"Two changes."_s}},
                      {editCall(u"retry.py"_s, u"tries = 3"_s, u"tries = 5"_s)},
                      {editCall(u"retry.py"_s, u"wait = 1"_s, u"wait = 2\njitter = True"_s)}});
    bench.server.say(u"Understood."_s);
}

template <typename Dialog>
Dialog *focusedDialog(WindowBench &bench)
{
    bench.openDecision();
    return bench.find<Dialog>();
}

class ReviewTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyTheAcceptedHunkLands()
    {
        WindowBench bench;
        proposeTwoHunks(bench);
        bench.send(u"Fix the retries"_s);

        auto *dialog = focusedDialog<ReviewDialog>(bench);
        QVERIFY(dialog->windowTitle().startsWith(u"Review changes"));
        QVERIFY(bench.window->windowTitle().endsWith(u"Systole"));
        QCOMPARE(countHunks(bench.find<ChangesPanel>()->shown()), 2);
        QCOMPARE(bench.scratch.read(u"retry.py"_s), original);

        auto *diff = bench.find<DiffView>({}, dialog);
        QTest::mouseClick(diff->viewport(), Qt::LeftButton, {},
                          DiffPainter::buttonRect(diff->headerRect(0), HunkButton::Reject).center());
        QCOMPARE(bench.find<QAbstractButton>(u"approve"_s)->text(), u"Apply 1 of 2 hunks"_s);
        bench.find<QWidget>(u"note"_s)->setFocus();
        bench.type(u"Keep three tries, callers rely on it"_s);
        bench.press(Qt::Key_Return, Qt::ControlModifier);

        bench.waitForChat(u"Understood."_s);
        QCOMPARE(bench.scratch.read(u"retry.py"_s),
                 "\xef\xbb\xbftries = 3\r\n# caf\xe9\r\na\r\nb\r\nwait = 2\r\njitter = True");
        const QStringList told = bench.server.requests().last().results();
        VERIFY_CONTAINS(told[0], u"The user rejected this change to retry.py"_s);
        VERIFY_CONTAINS(told[0], u"1\ttries = 3\n"_s);
        VERIFY_CONTAINS(told[1], u"Applied to retry.py"_s);
        VERIFY_CONTAINS(told[1], u"5\twait = 2\n6\tjitter = True\n"_s);
        VERIFY_CONTAINS(told[1], u"Keep three tries, callers rely on it"_s);
        VERIFY_CONTAINS(bench.chatText(), u"Edit retry.py rejected"_s);
        waitUntil([&bench] { return countLines(bench.find<ChangesPanel>()->shown()) == LineCounts{2, 1}; });
        QVERIFY(!bench.visible<QWidget>(u"attentionBar"_s));
    }

    void theKeyboardReachesEveryFile()
    {
        WindowBench bench;
        bench.server.say(
            {{writeCall(u"a"_s, u"1"_s)}, {writeCall(u"b"_s, u"2"_s)}, {writeCall(u"c"_s, u"3"_s)}});
        bench.server.say(u"Understood."_s);
        bench.send(u"Go"_s);
        focusedDialog<ReviewDialog>(bench);
        bench.type(u"rjrjrjka"_s);
        bench.press(Qt::Key_Enter, Qt::ControlModifier);
        bench.waitForChat(u"Understood."_s);
        QCOMPARE(QDir(bench.scratch.root()).entryList(QDir::Files), {u"b"_s});
    }

    void enterDecidesNothingAndClosingKeepsTheChoices()
    {
        WindowBench bench;
        proposeTwoHunks(bench);
        bench.send(u"Go"_s);
        auto *dialog = focusedDialog<ReviewDialog>(bench);
        QVERIFY(dialog->findChildren<QPushButton *>().isEmpty());
        bench.type(u"r"_s);
        for (int stop = 0; stop < 6; ++stop) {
            bench.press(Qt::Key_Return);
            bench.press(Qt::Key_Tab);
        }
        QVERIFY(dialog->isVisible());

        bench.press(Qt::Key_Escape);
        QVERIFY(!dialog->isVisible());
        bench.click(u"attentionBar"_s);
        waitUntil([&bench] { return bench.find<QWidget>(u"approve"_s)->isEnabled(); });
        QCOMPARE(bench.find<QAbstractButton>(u"approve"_s)->text(), u"Apply 1 of 2 hunks"_s);
        bench.click(u"refuse"_s);
        bench.waitForChat(u"Understood."_s);
        QCOMPARE(bench.scratch.read(u"retry.py"_s), original);
    }

    void aDialogWaitsForSomeoneWhoIsTyping()
    {
        WindowBench bench;
        proposeTwoHunks(bench);
        bench.send(u"Go"_s);
        bench.type(u"and al"_s);
        QCOMPARE(bench.find<QAbstractButton>(u"attentionBar"_s)->text(), u"1 file waits for review"_s);
        bench.type(u"so"_s);
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(!bench.visible<ReviewDialog>());
        QCOMPARE(bench.promptText(), u"and also"_s);

        focusedDialog<ReviewDialog>(bench);
    }

    void aDialogThatOpensByItselfIgnoresWhatWasMeantForTheLast()
    {
        WindowBench bench;
        bench.server.say({{writeCall(u".envrc"_s, u"x"_s)}});
        bench.find<QPlainTextEdit>(u"prompt"_s)->setPlainText(u"Go"_s);
        bench.click(u"send"_s);

        auto *dialog = bench.find<ReviewDialog>();
        VERIFY_CONTAINS(bench.find<QWidget>(u"caution"_s, dialog)->accessibleName(), u".envrc"_s);
        // Shown afresh, so that the clicks below come at once, however slow the machine is.
        dialog->hide();
        dialog->show();
        QSignalSpy decisions(dialog, &DecisionDialog::decided);
        bench.find<QAbstractButton>(u"refuse"_s)->click();
        bench.find<QAbstractButton>(u"approve"_s)->click();
        QCOMPARE(decisions.size(), 0);
    }

    void aCommandRunsOnlyWhenApproved()
    {
        WindowBench bench;
        bench.server.say({{bashCall(u"touch denied # \u202eevil"_s)}});
        bench.server.say({{bashCall(u"touch approved; echo '<b>made</b>'"_s)}});
        bench.server.say(u"Understood."_s);
        bench.send(u"Go"_s);

        QVERIFY(focusedDialog<CommandDialog>(bench)->windowTitle().startsWith(u"Run this command"));
        QCOMPARE(bench.find<QPlainTextEdit>(u"subject"_s)->toPlainText(), u"touch denied # ⍰evil"_s);
        bench.press(Qt::Key_Return);
        bench.press(Qt::Key_Escape);
        bench.waitForChat(u"touch approved"_s);
        bench.window->activateWindow();
        focusedDialog<CommandDialog>(bench);
        bench.press(Qt::Key_Return, Qt::ControlModifier);

        bench.waitForChat(u"Understood."_s);
        QCOMPARE(QDir(bench.scratch.root()).entryList(QDir::Files), {u"approved"_s});
        VERIFY_CONTAINS(bench.server.requests().last().results().first(), u"The user denied"_s);
    }

    void aLongCommandListsWhatNeedsApproval()
    {
        WindowBench bench;
        bench.server.say({{bashCall(u"echo 1; echo 2; echo 3; echo 4; echo 5; echo 6; touch last"_s)}});
        bench.send(u"Go"_s);

        QStringList lines;
        for (const RunLabel *label : focusedDialog<CommandDialog>(bench)->findChildren<RunLabel *>(u"part"_s))
            lines.append(label->text());
        QCOMPARE(lines.filter(u"Read-only Already allowed").size(), 6);
        VERIFY_CONTAINS(lines.first(), u"last No rule matches Needs approval"_s);
    }

    void acceptEditsWritesWithoutADialog()
    {
        WindowBench bench;
        proposeTwoHunks(bench);
        bench.click(u"mode-acceptEdits"_s);
        bench.send(u"Go"_s);
        bench.waitForChat(u"Understood."_s);
        QVERIFY(bench.scratch.read(u"retry.py"_s).contains("tries = 5"));
    }

    void stopClosesTheDialog()
    {
        WindowBench bench;
        proposeTwoHunks(bench);
        bench.send(u"Go"_s);
        focusedDialog<ReviewDialog>(bench);
        bench.click(u"stop"_s);
        bench.waitForChat(u"Stopped."_s);
        QVERIFY(!bench.visible<ReviewDialog>() && bench.find<ChangesPanel>()->shown().isEmpty());
        QCOMPARE(bench.scratch.read(u"retry.py"_s), original);
    }
};

SYSTOLE_TEST(ReviewTest)

} // namespace

#include "ReviewTest.moc"
