#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/theme/Widgets.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDirIterator>
#include <QListWidget>
#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

/// A response that stops after "First part." until the server is told to go on.
SseServer::Answer heldAnswer()
{
    const QByteArray body = sse({{Text{u"First part."_s}}, {Text{u"Second part."_s}}});
    return {.body = body, .holdAt = body.lastIndexOf("event: content_block_start")};
}

class MainWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void helpShowsTheLog()
    {
        WindowBench bench;
        bench.scratch.write(u"../home/.local/share/systole/systole.log"_s, "one\n<b>two\n");
        bench.choose(u"Show Log"_s);
        const auto *log = bench.find<QPlainTextEdit>(u"log"_s);
        waitUntil([log] { return !log->toPlainText().isEmpty(); });
        QCOMPARE(log->toPlainText(), u"one\n<b>two"_s);
    }

    void theFirstRunAsksForAKeyAndSaysWhenItCannotBeKept()
    {
        WindowBench bench{QString()};
        bench.find<QWidget>(u"apiKey"_s);
        QVERIFY(!bench.find<QWidget>(u"openFolder"_s)->isEnabled());
        bench.server.setPage("/v1/models", "{'error': {'message': '<b>invalid</b>'}}", 401);
        bench.send(u" sk-first-run"_s);
        VERIFY_CONTAINS(bench.find<QLabel>(u"connectionOutcome"_s)->text(), u"The API key was refused"_s);
        QCOMPARE(bench.find<QLabel>(u"connectionOutcome"_s)->textFormat(), Qt::PlainText);

        bench.server.setPage("/v1/models", "{'data': []}");
        bench.send(u"-key "_s);
        waitUntil(
            [&bench] { return bench.find<QLabel>(u"keyStorage"_s)->text().contains(u"for this run only"); });
        bench.click(u"openFolder"_s);
        bench.find<QPlainTextEdit>(u"prompt"_s);
        bench.server.say(u"Hello."_s);
        bench.send(u"Hi"_s);
        bench.waitForChat(u"Hello."_s);

        QVERIFY(bench.server.requests().last().head.contains("x-api-key: sk-first-run-key\r\n"));
        for (QDirIterator files(bench.scratch.path(u".."_s), QDir::Files | QDir::Hidden,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            QVERIFY(!bench.scratch.read(QDir(bench.scratch.root()).relativeFilePath(files.next()))
                         .contains("sk-first-run"));
    }

    void aWrongKeyCanBeChangedAndTheConversationGoesOn()
    {
        WindowBench bench;
        bench.server.refuse(401, u"invalid x-api-key"_s);
        bench.send(u"Remember quince"_s);
        bench.waitForChat(u"The API key was refused"_s);

        bench.press(Qt::Key_2, Qt::ControlModifier);
        bench.press(Qt::Key_Return);
        const QWidget *key = bench.find<QWidget>(u"apiKey"_s);
        waitUntil([key] { return key->hasFocus(); });
        bench.type(u"sk-the-right-one"_s);
        bench.press(Qt::Key_Escape);
        bench.choose(u"Go to the Composer"_s);
        bench.focusPrompt();
        bench.server.say(u"Hello."_s);
        bench.send(u"Again"_s);
        bench.waitForChat(u"Hello."_s);
        QVERIFY(bench.server.requests().last().head.contains("sk-the-right-one"));
        QVERIFY(bench.server.requests().last().bytes.contains("Remember quince"));
    }

    void textStreamsInAndEscapeStops()
    {
        WindowBench bench;
        bench.server.add(heldAnswer());
        bench.type(u"Two"_s);
        bench.press(Qt::Key_Return, Qt::ShiftModifier);
        bench.send(u"lines"_s);
        bench.waitForChat(u"First part."_s);
        bench.send(u"Queued"_s);
        bench.find<QWidget>(u"queue"_s);

        bench.press(Qt::Key_Escape);
        bench.waitUntilIdle();
        QCOMPARE(bench.chatText(), u"Two\nlines\nFirst part.\nStopped."_s);
        QCOMPARE(bench.promptText(), u"Queued"_s);
        QVERIFY(!bench.visible<QWidget>(u"queue"_s) && !bench.visible<QWidget>(u"stop"_s));
    }

    void aQueuedPromptCanBeSentAtOnce()
    {
        WindowBench bench;
        bench.server.add(heldAnswer());
        bench.server.say(u"Right."_s);
        bench.send(u"Go"_s);
        bench.waitForChat(u"First part."_s);
        bench.send(u"No, this"_s);
        bench.click(u"sendNow"_s);
        bench.waitForChat(u"Right."_s);
        QCOMPARE(bench.chatText(), u"Go\nFirst part.\nNo, this\nRight."_s);
    }

    void aRetryIsCountedDownAndItsAttemptVanishes()
    {
        WindowBench bench;
        bench.server.add({heldAnswer().body.first(heldAnswer().holdAt) + "data: <garbage>\n\n"});
        bench.server.refuse(429, {}, "retry-after: 3600\r\n");
        bench.server.say(u"Whole."_s);
        bench.send(u"Go"_s);

        auto *line = bench.find<QWidget>(u"retryLine"_s);
        waitUntil([line] {
            return line->findChild<RunLabel *>()->text().contains(u"rate limited · attempt 2 of 10");
        });
        QTest::mouseClick(bench.find<QAbstractButton>({}, line), Qt::LeftButton);
        bench.waitForChat(u"Whole."_s);
        QCOMPARE(bench.chatText(), u"Go\nWhole."_s);
        QVERIFY(!line->isVisible());
    }

    void activityAndTheStatusBarShowWhatHappened()
    {
        WindowBench bench;
        bench.scratch.write(u"a"_s, "quince\n");
        bench.server.say(
            {{Thinking{u"Look first."_s}},
             {readCall(u"a"_s)},
             {call(u"TodoWrite"_s, json("{'todos': [{'content': 'Look', 'status': 'completed'}]}"))}});
        bench.server.say(u"Done."_s);
        bench.send(u"Go"_s);
        bench.waitForChat(u"Done."_s);
        bench.waitUntilIdle();
        QCOMPARE(bench.chatText(), u"Go\nLook first.\nRead a 1 line\n☑ Look\nDone."_s);

        auto *activity = bench.find<QListView>(u"activity"_s);
        QCOMPARE(activity->model()->rowCount(), 4);
        QTest::mouseClick(activity->viewport(), Qt::LeftButton, {},
                          activity->visualRect(activity->model()->index(1, 0)).center());
        QCOMPARE(bench.find<QPlainTextEdit>(u"callText"_s)->toPlainText(), u"1\tquince\n"_s);
        QCOMPARE(bench.find<QWidget>(u"gauge"_s)->accessibleName(),
                 u"Context 4k / 1M | Cache hit 75% | Cost $0.02"_s);
        QVERIFY(bench.server.requests().last().bytes.contains(R"("ttl":"1h")"));
        for (const QTimer *timer : bench.window->findChildren<QTimer *>())
            QVERIFY(!timer->isActive());
    }

    void thePickedModelIsAsked()
    {
        WindowBench bench;
        bench.click(u"modelPicker"_s);
        auto *filter = bench.find<QWidget>(u"modelFilter"_s);
        QTest::keyClick(filter, Qt::Key_Down);
        QTest::keyClick(filter, Qt::Key_Return);
        bench.server.say(u"Hello."_s);
        bench.send(u"Hi"_s);
        bench.waitForChat(u"Hello."_s);
        QCOMPARE(bench.server.requests().last().body[u"model"].toString(), u"claude-opus-5-6"_s);
    }

    void aSessionGoesOnWhileAnotherIsShown()
    {
        WindowBench bench;
        bench.server.add(heldAnswer());
        bench.send(u"First session"_s);
        bench.waitForChat(u"First part."_s);
        bench.click(u"newSession"_s);
        waitUntil([&bench] { return bench.chatText().isEmpty(); });
        bench.server.release();

        bench.reopen(u"First session"_s);
        bench.waitForChat(u"Second part."_s);
    }
};

SYSTOLE_TEST(MainWindowTest)

} // namespace

#include "MainWindowTest.moc"
