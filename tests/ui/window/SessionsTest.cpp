#include "tests/support/Gate.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/chat/ChatView.h"
#include "ui/window/SessionView.h"

#include <QAbstractButton>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPointer>

using namespace systole;
using namespace systole::testing;

namespace {

/// Triggers the action of the chat's last row.
void activateLastRow(WindowFixture &fixture)
{
    auto *chat = fixture.find<ChatView>();
    QTest::keyClick(chat, Qt::Key_End);
    QTest::keyClick(chat, Qt::Key_Return);
}

void setSessionEndHook(const QString &command, WindowFixture &fixture)
{
    fixture.scratch.write(
        u"../home/.config/systole/settings.json"_s,
        QByteArray(
            R"({"hooks": {"SessionEnd": [{"hooks": [{"type": "command", "timeout": 20, "command": "LINE"}]}]}})")
            .replace("LINE", command.toUtf8()));
    fixture.restart();
}

class SessionsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSessionReopensAsItWasAndContinues()
    {
        WindowFixture fixture;
        fixture.click(u"mode-acceptEdits"_s);
        fixture.server.say(
            {{Thinking{u"Hm."_s}},
             {Text{u"**Writing**"_s}},
             {writeCall(u"a"_s, u"x\n"_s)},
             {readCall(u"absent"_s)},
             {call(u"TodoWrite"_s, json("{'todos': [{'content': 'Write', 'status': 'completed'}]}"))}});
        fixture.converse(u"Remember quince"_s, u"Done."_s);
        const QString before = fixture.chatText();

        fixture.restart();
        fixture.reopen(u"Remember quince"_s);
        fixture.waitForChat(u"Done."_s);
        QCOMPARE(fixture.chatText(), before);
        QVERIFY(fixture.window->windowTitle().startsWith(u"Remember quince"));

        fixture.converse(u"Which word?"_s, u"Quince."_s);
        QVERIFY(fixture.server.requests().last().bytes.contains("Remember quince"));
    }

    void aLongSessionReopensWhole()
    {
        WindowFixture fixture;
        fixture.converse(u"First"_s, u"One."_s);
        fixture.server.say(u"Some words.\n\n"_s.repeated(30'000) + u"Two."_s);
        fixture.send(u"Second"_s);
        waitUntil([&fixture] { return fixture.server.requests().size() == 2; });
        fixture.waitUntilIdle();
        fixture.converse(u"Third"_s, u"Three."_s);
        const QString before = fixture.chatText();

        fixture.restart();
        fixture.reopen(u"First"_s);
        fixture.waitForChat(u"First\nOne."_s);
        QCOMPARE(fixture.chatText(), before);
    }

    void clearStartsAfreshAndResumeGoesBack()
    {
        WindowFixture fixture;
        fixture.converse(u"Remember quince"_s, u"Noted."_s);
        const QPointer<SessionView> old = fixture.find<SessionView>();
        fixture.send(u"/clear"_s);
        waitUntil([&old] { return old.isNull(); });
        fixture.find<QPlainTextEdit>(u"prompt"_s);
        fixture.converse(u"Which word?"_s, u"None."_s);
        QVERIFY(!fixture.server.requests().last().bytes.contains("quince"));

        fixture.send(u"/resume"_s);
        QTest::keyClick(fixture.find<QMenu>(), Qt::Key_Return);
        fixture.waitForChat(u"Noted."_s);
    }

    void clearAsksBeforeItEndsABackgroundJob()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"../home/.config/systole/settings.json"_s,
                              R"({"permissions": {"allow": ["Bash"]}})");
        fixture.restart();
        fixture.server.say({{bashCall(sleeper(u"job"_s), json("{'run_in_background': true}"))}});
        fixture.converse(u"Serve"_s, u"It runs."_s);
        waitUntil([&fixture] { return fixture.scratch.exists(u"job"_s); });
        fixture.send(u"/clear"_s);
        fixture.find<QAbstractButton>(u"confirm"_s);
        QVERIFY(isRunning(fixture.scratch.path(u"job"_s)));
        fixture.click(u"confirm"_s);
        waitUntil([&fixture] { return !isRunning(fixture.scratch.path(u"job"_s)); });
    }

    void quittingClosesAllSessionsAtOnce()
    {
        WindowFixture fixture;
        // Each end of a named pipe waits for the other, so neither hook can finish before both have started.
        fixture.scratch.shell(u"mkfifo pipe"_s);
        setSessionEndHook(u"if mkdir first; then cat pipe >> met; else echo both > pipe; fi"_s, fixture);
        fixture.converse(u"One"_s, u"First."_s);
        fixture.choose(u"New Session"_s);
        waitUntil([&fixture] { return fixture.window->findChildren<SessionView *>().size() == 2; });
        fixture.window.reset();
        QCOMPARE(fixture.scratch.read(u"met"_s), "both\n");
    }

    void aSessionThatIsStillClosingCanBeReopened()
    {
        WindowFixture fixture;
        Gate gate(fixture.scratch);
        setSessionEndHook(gate.command(), fixture);
        fixture.converse(u"Remember quince"_s, u"Noted."_s);
        const QPointer<SessionView> closing = fixture.find<SessionView>();
        fixture.choose(u"Close"_s);
        gate.waitForArrivals();
        fixture.reopen(u"Remember quince"_s);
        waitFor(fixture.backend.listSessions());
        gate.open();
        waitUntil([&closing] { return closing.isNull(); });
        fixture.waitForChat(u"Noted."_s);
        waitFor(fixture.backend.listSessions());
        QCOMPARE(fixture.window->findChildren<SessionView *>().size(), 1);
    }

    void aBoundaryShowsItsSummaryAndTheHistoryStays()
    {
        WindowFixture fixture;
        fixture.converse(u"Go"_s, u"An old answer."_s);
        fixture.server.say(u"<summary>In <b>short</b>.</summary>"_s);
        fixture.send(u"/compact"_s);
        fixture.waitForChat(u"Conversation compacted"_s);
        VERIFY_LACKS(fixture.chatText(), u"short"_s);
        activateLastRow(fixture);
        VERIFY_CONTAINS(fixture.chatText(), u"An old answer.\nConversation compacted"_s);
        QVERIFY(fixture.chatText().endsWith(u"\nIn <b>short</b>."));
    }

    void aSideQuestionIsAnsweredWhileTheModelWorks()
    {
        WindowFixture fixture;
        fixture.server.say({{realBashCall(u"deploy"_s)}});
        fixture.server.say(u"It deploys."_s);
        fixture.send(u"Go"_s);
        fixture.find<QWidget>(u"attentionBar"_s);
        fixture.focusPrompt();
        fixture.send(u"/btw what does that do?"_s);
        fixture.waitForChat(u"It deploys."_s);
        QVERIFY(fixture.server.requests().last().results().isEmpty());
        QVERIFY(fixture.visible<QWidget>(u"attentionBar"_s));
    }

    void theModelCommandMovesThePickerAndATypoComesBack()
    {
        WindowFixture fixture;
        fixture.send(u"/model opus"_s);
        fixture.waitForChat(u"The model is now Opus 5.6, at Anthropic."_s);
        QCOMPARE(fixture.find<QAbstractButton>(u"modelPicker"_s)->text(), u"Opus 5.6"_s);
        fixture.send(u"/compcat keep the parser"_s);
        fixture.waitForChat(u"There is no command /compcat"_s);
        QCOMPARE(fixture.promptText(), u"/compcat keep the parser"_s);
    }

    void stopEndsAStartHookThatHangsAndASideQuestionThatWaits()
    {
        WindowFixture fixture;
        fixture.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            R"({"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "tail -f /dev/null"}]}]}})");
        fixture.restart();
        fixture.send(u"Go"_s);
        fixture.find<QWidget>(u"stop"_s);
        fixture.press(Qt::Key_Escape);
        fixture.waitUntilIdle();
        fixture.converse(u"Again"_s, u"Done."_s);

        fixture.server.refuse(429, {}, "retry-after: 290\r\n");
        fixture.send(u"/btw why?"_s);
        fixture.find<QWidget>(u"retryLine"_s);
        fixture.press(Qt::Key_Escape);
        fixture.waitForChat(u"/btw why?\nStopped."_s);
    }

    void quittingDuringWorkAsksFirst()
    {
        WindowFixture fixture;
        fixture.server.add({.holdAt = 0});
        fixture.send(u"Go"_s);
        fixture.find<QWidget>(u"stop"_s);
        QVERIFY(!fixture.window->close());
        fixture.click(u"confirm"_s);
        QVERIFY(!fixture.window->isVisible());
    }

    void theCapPausesUntilTheUserAllowsMore()
    {
        WindowFixture fixture;
        fixture.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            R"({"maxBudgetUsd": 0.01, "hooks": {"PostToolUseFailure": [{"hooks": [{"type": "command", "command": "echo seen"}]}]}})");
        fixture.restart();
        fixture.server.say({{readCall(u"a"_s)}});
        fixture.server.say(u"Done."_s);
        fixture.send(u"Go"_s);
        fixture.waitForChat(u"its cap is $0.01"_s);
        QCOMPARE(fixture.server.requests().size(), 1);
        QCOMPARE(fixture.find<QListView>(u"activity"_s)->model()->index(2, 0).data().toString(),
                 u"Hook PostToolUseFailure"_s);
        activateLastRow(fixture);
        fixture.waitForChat(u"Done."_s);
    }
};

SYSTOLE_TEST(SessionsTest)

} // namespace

#include "SessionsTest.moc"
