#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/approvals/CommandDialog.h"
#include "ui/changes/ChangesPanel.h"
#include "ui/diff/DiffView.h"
#include "ui/review/ReviewDialog.h"
#include "ui/widgets/Widgets.h"

#include <QApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSignalSpy>

using namespace systole;
using namespace systole::testing;

namespace {

const QByteArray original = "\xef\xbb\xbftries = 3\r\n# caf\xe9\r\na\r\nb\r\nwait = 1"_ba;

void proposeTwoHunks(WindowFixture &fixture)
{
    fixture.scratch.write(u"retry.py"_s, original);
    fixture.server.say({{Text{u"Two changes."_s}},
                        {editCall(u"retry.py"_s, u"tries = 3"_s, u"tries = 5"_s)},
                        {editCall(u"retry.py"_s, u"wait = 1"_s, u"wait = 2\njitter = True"_s)}});
    fixture.server.say(u"Understood."_s);
}

template <typename Dialog>
Dialog *focusedDialog(WindowFixture &fixture)
{
    fixture.openDecision();
    return fixture.find<Dialog>();
}

class ReviewTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyTheAcceptedHunkLands()
    {
        WindowFixture fixture;
        proposeTwoHunks(fixture);
        fixture.send(u"Fix the retries"_s);

        auto *dialog = focusedDialog<ReviewDialog>(fixture);
        QVERIFY(dialog->windowTitle().startsWith(u"Review changes"));
        QVERIFY(fixture.window->windowTitle().endsWith(u"Systole"));
        QCOMPARE(countHunks(fixture.find<ChangesPanel>()->shown()), 2);
        QCOMPARE(fixture.scratch.read(u"retry.py"_s), original);

        auto *diff = fixture.find<DiffView>({}, dialog);
        QTest::mouseClick(diff->viewport(), Qt::LeftButton, {},
                          diff->buttonRect({0, 0}, HunkButton::Reject).center());
        QCOMPARE(fixture.find<QAbstractButton>(u"approve"_s)->text(), u"Apply 1 of 2 hunks"_s);
        fixture.find<QWidget>(u"note"_s)->setFocus();
        fixture.type(u"Keep three tries, callers rely on it"_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);

        fixture.waitForChat(u"Understood."_s);
        QCOMPARE(fixture.scratch.read(u"retry.py"_s),
                 "\xef\xbb\xbftries = 3\r\n# caf\xe9\r\na\r\nb\r\nwait = 2\r\njitter = True");
        const QStringList told = fixture.server.requests().last().results();
        VERIFY_CONTAINS(told[0], u"The user rejected this change to retry.py"_s);
        VERIFY_CONTAINS(told[0], u"1\ttries = 3\n"_s);
        VERIFY_CONTAINS(told[1], u"Applied to retry.py"_s);
        VERIFY_CONTAINS(told[1], u"5\twait = 2\n6\tjitter = True\n"_s);
        VERIFY_CONTAINS(told[1], u"Keep three tries, callers rely on it"_s);
        VERIFY_CONTAINS(fixture.chatText(), u"Edit retry.py rejected"_s);
        waitUntil(
            [&fixture] { return countLines(fixture.find<ChangesPanel>()->shown()) == LineCounts{2, 1}; });
        QVERIFY(!fixture.visible<QWidget>(u"attentionBar"_s));
    }

    void theKeyboardReachesEveryFile()
    {
        WindowFixture fixture;
        fixture.server.say(
            {{writeCall(u"a"_s, u"1"_s)}, {writeCall(u"b"_s, u"2"_s)}, {writeCall(u"c"_s, u"3"_s)}});
        fixture.server.say(u"Understood."_s);
        fixture.send(u"Go"_s);
        focusedDialog<ReviewDialog>(fixture);
        fixture.type(u"rjrjrjka"_s);
        fixture.press(Qt::Key_Enter, Qt::ControlModifier);
        fixture.waitForChat(u"Understood."_s);
        QCOMPARE(QDir(fixture.scratch.root()).entryList(QDir::Files), {u"b"_s});
    }

    void enterDecidesNothingAndClosingKeepsTheChoices()
    {
        WindowFixture fixture;
        proposeTwoHunks(fixture);
        fixture.send(u"Go"_s);
        auto *dialog = focusedDialog<ReviewDialog>(fixture);
        QVERIFY(dialog->findChildren<QPushButton *>().isEmpty());
        fixture.type(u"r"_s);
        for (int stop = 0; stop < 6; ++stop) {
            fixture.press(Qt::Key_Return);
            fixture.press(Qt::Key_Tab);
        }
        QVERIFY(dialog->isVisible());

        fixture.press(Qt::Key_Escape);
        QVERIFY(!dialog->isVisible());
        fixture.click(u"attentionBar"_s);
        waitUntil([&fixture] { return fixture.find<QWidget>(u"approve"_s)->isEnabled(); });
        QCOMPARE(fixture.find<QAbstractButton>(u"approve"_s)->text(), u"Apply 1 of 2 hunks"_s);
        fixture.click(u"refuse"_s);
        fixture.waitForChat(u"Understood."_s);
        QCOMPARE(fixture.scratch.read(u"retry.py"_s), original);
    }

    void aDialogWaitsForSomeoneWhoIsTyping()
    {
        WindowFixture fixture;
        proposeTwoHunks(fixture);
        fixture.send(u"Go"_s);
        fixture.type(u"and al"_s);
        QCOMPARE(fixture.find<QAbstractButton>(u"attentionBar"_s)->text(), u"1 file waits for review"_s);
        fixture.type(u"so"_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(!fixture.visible<ReviewDialog>());
        QCOMPARE(fixture.promptText(), u"and also"_s);

        focusedDialog<ReviewDialog>(fixture);
    }

    void aDialogThatOpensByItselfIgnoresWhatWasMeantForTheLast()
    {
        WindowFixture fixture;
        fixture.server.say({{writeCall(u".envrc"_s, u"x"_s)}});
        fixture.find<QPlainTextEdit>(u"prompt"_s)->setPlainText(u"Go"_s);
        fixture.click(u"send"_s);

        auto *dialog = fixture.find<ReviewDialog>();
        VERIFY_CONTAINS(fixture.find<QWidget>(u"caution"_s, dialog)->accessibleName(), u".envrc"_s);
        // The dialog is shown again, so that the clicks below follow at once even on a slow machine.
        dialog->hide();
        dialog->show();
        QSignalSpy decisions(dialog, &DecisionDialog::decided);
        fixture.find<QAbstractButton>(u"refuse"_s)->click();
        fixture.find<QAbstractButton>(u"approve"_s)->click();
        QCOMPARE(decisions.size(), 0);
    }

    void aCommandRunsOnlyWhenApproved()
    {
        WindowFixture fixture;
        fixture.server.say({{realBashCall(u"touch denied # \u202eevil"_s)}});
        fixture.server.say({{realBashCall(u"touch approved; echo '<b>made</b>'"_s)}});
        fixture.server.say(u"Understood."_s);
        fixture.send(u"Go"_s);

        QVERIFY(focusedDialog<CommandDialog>(fixture)->windowTitle().startsWith(u"Run this command"));
        QCOMPARE(fixture.find<QPlainTextEdit>(u"subject"_s)->toPlainText(), u"touch denied # ⍰evil"_s);
        fixture.press(Qt::Key_Return);
        fixture.press(Qt::Key_Escape);
        fixture.waitForChat(u"touch approved"_s);
        fixture.window->activateWindow();
        focusedDialog<CommandDialog>(fixture);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);

        fixture.waitForChat(u"Understood."_s);
        QCOMPARE(QDir(fixture.scratch.root()).entryList(QDir::Files), {u"approved"_s});
        VERIFY_CONTAINS(fixture.server.requests().last().results().first(), u"The user denied"_s);
    }

    void aLongCommandListsWhatNeedsApproval()
    {
        WindowFixture fixture;
        fixture.server.say({{realBashCall(u"echo 1; echo 2; echo 3; echo 4; echo 5; echo 6; touch last"_s)}});
        fixture.send(u"Go"_s);

        QStringList lines;
        for (const SpanLabel *label :
             focusedDialog<CommandDialog>(fixture)->findChildren<SpanLabel *>(u"part"_s))
            lines.append(label->text());
        QCOMPARE(lines.filter(u"Read-only Already allowed").size(), 6);
        VERIFY_CONTAINS(lines.first(), u"last No rule allows this call Needs approval"_s);
    }

    void acceptEditsWritesWithoutADialog()
    {
        WindowFixture fixture;
        proposeTwoHunks(fixture);
        fixture.click(u"mode-acceptEdits"_s);
        fixture.send(u"Go"_s);
        fixture.waitForChat(u"Understood."_s);
        QVERIFY(fixture.scratch.read(u"retry.py"_s).contains("tries = 5"));
    }

    void stopClosesTheDialog()
    {
        WindowFixture fixture;
        proposeTwoHunks(fixture);
        fixture.send(u"Go"_s);
        focusedDialog<ReviewDialog>(fixture);
        fixture.click(u"stop"_s);
        fixture.waitForChat(u"Stopped."_s);
        QVERIFY(!fixture.visible<ReviewDialog>() && fixture.find<ChangesPanel>()->shown().isEmpty());
        QCOMPARE(fixture.scratch.read(u"retry.py"_s), original);
    }
};

SYSTOLE_TEST(ReviewTest)

} // namespace

#include "ReviewTest.moc"
