#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/chat/ChatView.h"

#include <QApplication>
#include <QDirIterator>
#include <QInputMethodEvent>
#include <QLineEdit>

using namespace systole;
using namespace systole::testing;

namespace {

void waitForPrompt(WindowBench &bench, const QString &text)
{
    waitUntil([&] { return bench.promptText() == text; });
}

void startEndlessTurn(WindowBench &bench)
{
    bench.server.add({.body = sse({{Text{u"Late."_s}}}), .holdAt = 0});
    bench.send(u"Go"_s);
    waitUntil([&bench] { return bench.server.requests().size() == 1; });
}

void compose(const QString &unfinished)
{
    QInputMethodEvent event(unfinished, {});
    QApplication::sendEvent(QApplication::focusWidget(), &event);
}

class OutboxTest : public QObject
{
    Q_OBJECT

private slots:
    void whatWasNotSentSurvivesARestartOnce()
    {
        WindowBench bench;
        bench.waitUntilOpen();
        bench.drop({bench.scratch.write(u"a.log"_s, "quince")});
        bench.find<QWidget>(u"attachment"_s);
        bench.type(u"Half a thought"_s);
        bench.restart();
        waitForPrompt(bench, u"Half a thought"_s);
        bench.restart();
        waitForPrompt(bench, u"Half a thought"_s);

        bench.click(u"newSession"_s);
        waitForPrompt(bench, {});
        bench.waitUntilOpen();
        QCOMPARE(bench.promptText(), QString());
        bench.press(Qt::Key_Tab, Qt::ControlModifier);
        bench.converse(u", finished"_s, u"Seen."_s);
        QVERIFY(bench.server.requests().last().bytes.contains("Half a thought, finished"));
        QVERIFY(bench.server.requests().last().bytes.contains("quince"));
        bench.restart();
        bench.waitUntilOpen();
        QVERIFY(!QDirIterator(bench.scratch.locations().unsentPromptFolder({}), QDir::Files,
                              QDirIterator::Subdirectories)
                     .hasNext());
    }

    void aSessionsOwnDraftAndQueueComeBackWithIt()
    {
        WindowBench bench;
        startEndlessTurn(bench);
        bench.send(u"Queued"_s);
        bench.find<QWidget>(u"queue"_s);
        bench.type(u"Typed"_s);
        bench.restart();
        bench.waitUntilOpen();
        QCOMPARE(bench.promptText(), QString());
        bench.reopen(u"Go"_s);
        waitForPrompt(bench, u"Queued\n\nTyped"_s);
    }

    void aDraftBehindTheHistoryIsSavedToo()
    {
        WindowBench bench;
        bench.converse(u"Go"_s, u"One."_s);
        bench.type(u"A draft"_s);
        bench.press(Qt::Key_Up);
        bench.restart();
        bench.reopen(u"Go"_s);
        waitForPrompt(bench, u"A draft"_s);
    }

    void closingTheOnlySessionLeavesItsDraftInTheNext()
    {
        WindowBench bench;
        bench.waitUntilOpen();
        bench.type(u"A draft"_s);
        bench.press(Qt::Key_W, Qt::ControlModifier);
        waitForPrompt(bench, u"A draft"_s);
    }

    void anUnfinishedRewriteStaysOneAcrossARestart()
    {
        WindowBench bench;
        bench.converse(u"Go"_s, u"One."_s);
        bench.type(u"A draft"_s);
        bench.press(Qt::Key_Up, Qt::ControlModifier);
        waitForPrompt(bench, u"Go"_s);
        bench.type(u" further"_s);
        bench.restart();
        bench.reopen(u"Go"_s);
        waitForPrompt(bench, u"Go further"_s);

        bench.drop({bench.scratch.write(u"a.log"_s, "x")});
        bench.find<QWidget>(u"attachment"_s);
        bench.click(u"cancelEdit"_s);
        QCOMPARE(bench.promptText(), u"A draft"_s);
        bench.find<QWidget>(u"attachment"_s);
    }

    void aQueuedMessageCanBeEditedOrRemoved()
    {
        WindowBench bench;
        startEndlessTurn(bench);
        bench.send(u"Never mind"_s);
        bench.click(u"removeQueued"_s);
        waitUntil([&bench] { return !bench.visible<QWidget>(u"queue"_s); });
        bench.send(u"Use tabs"_s);
        bench.find<QWidget>(u"editQueued"_s);
        bench.press(Qt::Key_Up, Qt::AltModifier);
        waitForPrompt(bench, u"Use tabs"_s);
        bench.send(u", not spaces"_s);
        bench.find<QWidget>(u"queue"_s);

        bench.server.say(u"Tabs."_s);
        bench.server.release();
        bench.waitForChat(u"Tabs."_s);
        QCOMPARE(bench.chatText(), u"Go\nLate.\nUse tabs, not spaces\nTabs."_s);
    }

    void anEditedMessageBranchesOnlyOnceItIsSent()
    {
        WindowBench bench;
        bench.converse(u"First"_s, u"One."_s);
        bench.drop({bench.scratch.write(u"a.log"_s, "quince")});
        bench.converse(u"Second"_s, u"Two."_s);
        bench.type(u"A draft"_s);
        bench.press(Qt::Key_Up, Qt::ControlModifier);
        waitForPrompt(bench, u"Second"_s);
        bench.press(Qt::Key_Escape);
        QCOMPARE(bench.promptText(), u"A draft"_s);
        VERIFY_CONTAINS(bench.chatText(), u"Two."_s);

        bench.press(Qt::Key_2, Qt::ControlModifier);
        bench.press(Qt::Key_Up);
        bench.press(Qt::Key_Return);
        bench.find<QWidget>(u"editNotice"_s);
        bench.converse(u", reworded"_s, u"Other."_s);
        QCOMPARE(bench.chatText(),
                 u"First\nOne.\nThe conversation was rewound.\nSecond, reworded\na.log\nOther."_s);
        const QByteArray sent = bench.server.requests().last().bytes;
        QVERIFY(sent.contains("One.") && sent.count("quince") == 1 && !sent.contains("Two."));
        QCOMPARE(bench.promptText(), u"A draft"_s);
    }

    void enterDuringCompositionSendsNothingInAnyTextBox()
    {
        WindowBench bench;
        bench.server.say({{writeCall(u"a"_s, u"x"_s)}});
        bench.send(u"Go"_s);
        bench.openDecision();
        bench.find<QLineEdit>(u"note"_s)->setFocus();
        compose(u"ni"_s);
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        bench.press(Qt::Key_Escape);
        QVERIFY(bench.visible<QDialog>());
        compose({});
        bench.press(Qt::Key_Escape);

        bench.focusPrompt();
        bench.type(u"text"_s);
        compose(u"ni"_s);
        bench.press(Qt::Key_Return);
        bench.press(Qt::Key_Return, Qt::AltModifier);
        QCOMPARE(bench.promptText(), u"text"_s);
        compose({});
        bench.press(Qt::Key_Escape);
        bench.waitUntilIdle();

        bench.choose(u"Rename…"_s);
        bench.waitForKeyboard(bench.find<QDialog>());
        compose(u"ni"_s);
        bench.press(Qt::Key_Return);
        QVERIFY(bench.visible<QDialog>());
        QVERIFY(!bench.scratch.exists(u"a"_s));
    }
};

SYSTOLE_TEST(OutboxTest)

} // namespace

#include "OutboxTest.moc"
