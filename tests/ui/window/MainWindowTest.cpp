#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/widgets/Widgets.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDirIterator>
#include <QListWidget>
#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

/// Returns a response that pauses after "First part." until the server's release() is called.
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
        WindowFixture fixture;
        fixture.scratch.write(u"../home/.local/share/systole/systole.log"_s, "one\n<b>two\n");
        fixture.choose(u"Show Log"_s);
        const auto *log = fixture.find<QPlainTextEdit>(u"log"_s);
        waitUntil([log] { return !log->toPlainText().isEmpty(); });
        QCOMPARE(log->toPlainText(), u"one\n<b>two"_s);
    }

    void theFirstRunAsksForAKeyAndSaysWhenItCannotBeKept()
    {
        WindowFixture fixture{QString()};
        fixture.find<QWidget>(u"apiKey"_s);
        QVERIFY(!fixture.find<QWidget>(u"openFolder"_s)->isEnabled());
        fixture.server.setPage("/v1/models", "{'error': {'message': '<b>invalid</b>'}}", 401);
        fixture.send(u" sk-first-run"_s);
        VERIFY_CONTAINS(fixture.find<QLabel>(u"connectionOutcome"_s)->text(), u"The API key was refused"_s);
        QCOMPARE(fixture.find<QLabel>(u"connectionOutcome"_s)->textFormat(), Qt::PlainText);

        fixture.server.setPage("/v1/models", "{'data': []}");
        fixture.send(u"-key "_s);
        waitUntil([&fixture] {
            return fixture.find<QLabel>(u"keyStorage"_s)->text().contains(u"for this run only");
        });
        fixture.click(u"openFolder"_s);
        fixture.find<QPlainTextEdit>(u"prompt"_s);
        fixture.server.say(u"Hello."_s);
        fixture.send(u"Hi"_s);
        fixture.waitForChat(u"Hello."_s);

        QVERIFY(fixture.server.requests().last().head.contains("x-api-key: sk-first-run-key\r\n"));
        for (QDirIterator files(fixture.scratch.path(u".."_s), QDir::Files | QDir::Hidden,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            QVERIFY(!fixture.scratch.read(QDir(fixture.scratch.root()).relativeFilePath(files.next()))
                         .contains("sk-first-run"));
    }

    void aWrongKeyCanBeChangedAndTheConversationContinues()
    {
        WindowFixture fixture;
        fixture.server.refuse(401, u"invalid x-api-key"_s);
        fixture.send(u"Remember quince"_s);
        fixture.waitForChat(u"The API key was refused"_s);

        fixture.press(Qt::Key_2, Qt::ControlModifier);
        fixture.press(Qt::Key_Return);
        const QWidget *key = fixture.find<QWidget>(u"apiKey"_s);
        waitUntil([key] { return key->hasFocus(); });
        fixture.type(u"sk-the-right-one"_s);
        fixture.press(Qt::Key_Escape);
        fixture.choose(u"Go to the Composer"_s);
        fixture.focusPrompt();
        fixture.server.say(u"Hello."_s);
        fixture.send(u"Again"_s);
        fixture.waitForChat(u"Hello."_s);
        QVERIFY(fixture.server.requests().last().head.contains("sk-the-right-one"));
        QVERIFY(fixture.server.requests().last().bytes.contains("Remember quince"));
    }

    void textStreamsInAndEscapeStops()
    {
        WindowFixture fixture;
        fixture.server.add(heldAnswer());
        fixture.type(u"Two"_s);
        fixture.press(Qt::Key_Return, Qt::ShiftModifier);
        fixture.send(u"lines"_s);
        fixture.waitForChat(u"First part."_s);
        fixture.send(u"Queued"_s);
        fixture.find<QWidget>(u"queue"_s);

        fixture.press(Qt::Key_Escape);
        fixture.waitUntilIdle();
        QCOMPARE(fixture.chatText(), u"Two\nlines\nFirst part.\nStopped."_s);
        QCOMPARE(fixture.promptText(), u"Queued"_s);
        QVERIFY(!fixture.visible<QWidget>(u"queue"_s) && !fixture.visible<QWidget>(u"stop"_s));
    }

    void aQueuedPromptCanBeSentAtOnce()
    {
        WindowFixture fixture;
        fixture.server.add(heldAnswer());
        fixture.server.say(u"Right."_s);
        fixture.send(u"Go"_s);
        fixture.waitForChat(u"First part."_s);
        fixture.send(u"No, this"_s);
        fixture.click(u"sendNow"_s);
        fixture.waitForChat(u"Right."_s);
        QCOMPARE(fixture.chatText(), u"Go\nFirst part.\nNo, this\nRight."_s);
    }

    void aRetryIsCountedDownAndItsAttemptVanishes()
    {
        WindowFixture fixture;
        fixture.server.add({heldAnswer().body.first(heldAnswer().holdAt) + "data: <garbage>\n\n"});
        fixture.server.refuse(429, {}, "retry-after: 290\r\n");
        fixture.server.say(u"Whole."_s);
        fixture.send(u"Go"_s);

        auto *line = fixture.find<QWidget>(u"retryLine"_s);
        waitUntil([line] {
            return line->findChild<SpanLabel *>()->text().contains(u"rate limited · attempt 2 of 10");
        });
        QTest::mouseClick(fixture.find<QAbstractButton>({}, line), Qt::LeftButton);
        fixture.waitForChat(u"Whole."_s);
        QCOMPARE(fixture.chatText(), u"Go\nWhole."_s);
        QVERIFY(!line->isVisible());
    }

    void activityAndTheStatusBarShowWhatHappened()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"a"_s, "quince\n");
        fixture.server.say(
            {{Thinking{u"Look first."_s}},
             {readCall(u"a"_s)},
             {call(u"TodoWrite"_s, json("{'todos': [{'content': 'Look', 'status': 'completed'}]}"))}});
        fixture.server.say(u"Done."_s);
        fixture.send(u"Go"_s);
        fixture.waitForChat(u"Done."_s);
        fixture.waitUntilIdle();
        QCOMPARE(fixture.chatText(), u"Go\nLook first.\nRead a 1 line\n☑ Look\nDone."_s);

        auto *activity = fixture.find<QListView>(u"activity"_s);
        QCOMPARE(activity->model()->rowCount(), 4);
        QTest::mouseClick(activity->viewport(), Qt::LeftButton, {},
                          activity->visualRect(activity->model()->index(1, 0)).center());
        QCOMPARE(fixture.find<QPlainTextEdit>(u"callText"_s)->toPlainText(), u"1\tquince\n"_s);
        QCOMPARE(fixture.find<QWidget>(u"gauge"_s)->accessibleName(),
                 u"Context 4k / 1M | Cache hit 75% | Cost $0.02"_s);
        QVERIFY(fixture.server.requests().last().bytes.contains(R"("ttl":"1h")"));
        for (const QTimer *timer : fixture.window->findChildren<QTimer *>())
            QVERIFY(!timer->isActive());
    }

    void thePickedModelIsAsked()
    {
        WindowFixture fixture;
        fixture.click(u"modelPicker"_s);
        auto *filter = fixture.find<QWidget>(u"modelFilter"_s);
        QTest::keyClick(filter, Qt::Key_Down);
        QTest::keyClick(filter, Qt::Key_Return);
        fixture.server.say(u"Hello."_s);
        fixture.send(u"Hi"_s);
        fixture.waitForChat(u"Hello."_s);
        QCOMPARE(fixture.server.requests().last().body[u"model"].toString(), u"claude-opus-5-6"_s);
    }

    void aSessionKeepsRunningWhileAnotherIsShown()
    {
        WindowFixture fixture;
        fixture.server.add(heldAnswer());
        fixture.send(u"First session"_s);
        fixture.waitForChat(u"First part."_s);
        fixture.click(u"newSession"_s);
        waitUntil([&fixture] { return fixture.chatText().isEmpty(); });
        fixture.server.release();

        fixture.reopen(u"First session"_s);
        fixture.waitForChat(u"Second part."_s);
    }
};

SYSTOLE_TEST(MainWindowTest)

} // namespace

#include "MainWindowTest.moc"
