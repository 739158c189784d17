#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/chat/ChatView.h"

#include <QApplication>
#include <QDirIterator>
#include <QInputMethodEvent>
#include <QLineEdit>

using namespace systole;
using namespace systole::testing;

namespace {

void waitForPrompt(WindowFixture &fixture, const QString &text)
{
    waitUntil([&] { return fixture.promptText() == text; });
}

void startEndlessTurn(WindowFixture &fixture)
{
    fixture.server.add({.body = sse({{Text{u"Late."_s}}}), .holdAt = 0});
    fixture.send(u"Go"_s);
    waitUntil([&fixture] { return fixture.server.requests().size() == 1; });
}

void compose(const QString &unfinished)
{
    QInputMethodEvent event(unfinished, {});
    QApplication::sendEvent(QApplication::focusWidget(), &event);
}

class PromptSenderTest : public QObject
{
    Q_OBJECT

private slots:
    void whatWasNotSentSurvivesARestartOnce()
    {
        WindowFixture fixture;
        fixture.waitUntilOpen();
        fixture.drop({fixture.scratch.write(u"a.log"_s, "quince")});
        fixture.find<QWidget>(u"attachment"_s);
        fixture.type(u"Half a thought"_s);
        fixture.restart();
        waitForPrompt(fixture, u"Half a thought"_s);
        fixture.restart();
        waitForPrompt(fixture, u"Half a thought"_s);

        fixture.click(u"newSession"_s);
        waitForPrompt(fixture, {});
        fixture.waitUntilOpen();
        QCOMPARE(fixture.promptText(), QString());
        fixture.press(Qt::Key_Tab, Qt::ControlModifier);
        fixture.converse(u", finished"_s, u"Seen."_s);
        QVERIFY(fixture.server.requests().last().bytes.contains("Half a thought, finished"));
        QVERIFY(fixture.server.requests().last().bytes.contains("quince"));
        fixture.restart();
        fixture.waitUntilOpen();
        QVERIFY(!QDirIterator(fixture.scratch.locations().unsentPromptFolder({}), QDir::Files,
                              QDirIterator::Subdirectories)
                     .hasNext());
    }

    void aSessionsOwnDraftAndQueueComeBackWithIt()
    {
        WindowFixture fixture;
        startEndlessTurn(fixture);
        fixture.send(u"Queued"_s);
        fixture.find<QWidget>(u"queue"_s);
        fixture.type(u"Typed"_s);
        fixture.restart();
        fixture.waitUntilOpen();
        QCOMPARE(fixture.promptText(), QString());
        fixture.reopen(u"Go"_s);
        waitForPrompt(fixture, u"Queued\n\nTyped"_s);
    }

    void aDraftBehindTheHistoryIsSavedToo()
    {
        WindowFixture fixture;
        fixture.converse(u"Go"_s, u"One."_s);
        fixture.type(u"A draft"_s);
        fixture.press(Qt::Key_Up);
        fixture.restart();
        fixture.reopen(u"Go"_s);
        waitForPrompt(fixture, u"A draft"_s);
    }

    void closingTheOnlySessionLeavesItsDraftInTheNext()
    {
        WindowFixture fixture;
        fixture.waitUntilOpen();
        fixture.type(u"A draft"_s);
        fixture.press(Qt::Key_W, Qt::ControlModifier);
        waitForPrompt(fixture, u"A draft"_s);
    }

    void anUnfinishedRewriteStaysOneAcrossARestart()
    {
        WindowFixture fixture;
        fixture.converse(u"Go"_s, u"One."_s);
        fixture.type(u"A draft"_s);
        fixture.press(Qt::Key_Up, Qt::ControlModifier);
        waitForPrompt(fixture, u"Go"_s);
        fixture.type(u" further"_s);
        fixture.restart();
        fixture.reopen(u"Go"_s);
        waitForPrompt(fixture, u"Go further"_s);

        fixture.drop({fixture.scratch.write(u"a.log"_s, "x")});
        fixture.find<QWidget>(u"attachment"_s);
        fixture.click(u"cancelEdit"_s);
        QCOMPARE(fixture.promptText(), u"A draft"_s);
        fixture.find<QWidget>(u"attachment"_s);
    }

    void aQueuedMessageCanBeEditedOrRemoved()
    {
        WindowFixture fixture;
        startEndlessTurn(fixture);
        fixture.send(u"Never mind"_s);
        fixture.click(u"removeQueued"_s);
        waitUntil([&fixture] { return !fixture.visible<QWidget>(u"queue"_s); });
        fixture.send(u"Use tabs"_s);
        fixture.find<QWidget>(u"editQueued"_s);
        fixture.press(Qt::Key_Up, Qt::AltModifier);
        waitForPrompt(fixture, u"Use tabs"_s);
        fixture.send(u", not spaces"_s);
        fixture.find<QWidget>(u"queue"_s);

        fixture.server.say(u"Tabs."_s);
        fixture.server.release();
        fixture.waitForChat(u"Tabs."_s);
        QCOMPARE(fixture.chatText(), u"Go\nLate.\nUse tabs, not spaces\nTabs."_s);
    }

    void anEditedMessageBranchesOnlyOnceItIsSent()
    {
        WindowFixture fixture;
        fixture.converse(u"First"_s, u"One."_s);
        fixture.drop({fixture.scratch.write(u"a.log"_s, "quince")});
        fixture.converse(u"Second"_s, u"Two."_s);
        fixture.type(u"A draft"_s);
        fixture.press(Qt::Key_Up, Qt::ControlModifier);
        waitForPrompt(fixture, u"Second"_s);
        fixture.press(Qt::Key_Escape);
        QCOMPARE(fixture.promptText(), u"A draft"_s);
        VERIFY_CONTAINS(fixture.chatText(), u"Two."_s);

        fixture.press(Qt::Key_2, Qt::ControlModifier);
        fixture.press(Qt::Key_Up);
        fixture.press(Qt::Key_Return);
        fixture.find<QWidget>(u"editNotice"_s);
        fixture.converse(u", reworded"_s, u"Other."_s);
        QCOMPARE(fixture.chatText(),
                 u"First\nOne.\nThe conversation was rewound.\nSecond, reworded\na.log\nOther."_s);
        const QByteArray sent = fixture.server.requests().last().bytes;
        QVERIFY(sent.contains("One.") && sent.count("quince") == 1 && !sent.contains("Two."));
        QCOMPARE(fixture.promptText(), u"A draft"_s);
    }

    void anEditedCustomCommandBranchesToo()
    {
        WindowFixture fixture;
        fixture.waitUntilOpen();
        fixture.scratch.write(u"../home/.claude/commands/fixup.md"_s, "Repair $ARGUMENTS.");
        fixture.converse(u"/fixup 4"_s, u"One."_s);
        fixture.press(Qt::Key_Up, Qt::ControlModifier);
        waitForPrompt(fixture, u"/fixup 4"_s);
        fixture.converse(u"2"_s, u"Other."_s);
        const QByteArray sent = fixture.server.requests().last().bytes;
        QVERIFY(sent.contains("Repair 42.") && !sent.contains("One."));
    }

    void enterDuringCompositionSendsNothingInAnyTextBox()
    {
        WindowFixture fixture;
        fixture.server.say({{writeCall(u"a"_s, u"x"_s)}});
        fixture.send(u"Go"_s);
        fixture.openDecision();
        fixture.find<QLineEdit>(u"note"_s)->setFocus();
        compose(u"ni"_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.press(Qt::Key_Escape);
        QVERIFY(fixture.visible<QDialog>());
        compose({});
        fixture.press(Qt::Key_Escape);

        fixture.focusPrompt();
        fixture.type(u"text"_s);
        compose(u"ni"_s);
        fixture.press(Qt::Key_Return);
        fixture.press(Qt::Key_Return, Qt::AltModifier);
        QCOMPARE(fixture.promptText(), u"text"_s);
        compose({});
        fixture.press(Qt::Key_Escape);
        fixture.waitUntilIdle();

        fixture.choose(u"Rename…"_s);
        fixture.waitForKeyboard(fixture.find<QDialog>());
        compose(u"ni"_s);
        fixture.press(Qt::Key_Return);
        QVERIFY(fixture.visible<QDialog>());
        QVERIFY(!fixture.scratch.exists(u"a"_s));
    }
};

SYSTOLE_TEST(PromptSenderTest)

} // namespace

#include "PromptSenderTest.moc"
