#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/chat/ChatView.h"
#include "ui/window/SessionView.h"

#include <QAbstractButton>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

/// Does what the last row of the chat offers.
void activateLastRow(WindowBench &bench)
{
    auto *chat = bench.find<ChatView>();
    QTest::keyClick(chat, Qt::Key_End);
    QTest::keyClick(chat, Qt::Key_Return);
}

class SessionsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSessionReopensAsItWasAndGoesOn()
    {
        WindowBench bench;
        bench.click(u"mode-acceptEdits"_s);
        bench.server.say(
            {{Thinking{u"Hm."_s}},
             {Text{u"**Writing**"_s}},
             {writeCall(u"a"_s, u"x\n"_s)},
             {readCall(u"absent"_s)},
             {call(u"TodoWrite"_s, json("{'todos': [{'content': 'Write', 'status': 'completed'}]}"))}});
        bench.converse(u"Remember quince"_s, u"Done."_s);
        const QString before = bench.chatText();

        bench.restart();
        bench.reopen(u"Remember quince"_s);
        bench.waitForChat(u"Done."_s);
        QCOMPARE(bench.chatText(), before);
        QVERIFY(bench.window->windowTitle().startsWith(u"Remember quince"));

        bench.converse(u"Which word?"_s, u"Quince."_s);
        QVERIFY(bench.server.requests().last().bytes.contains("Remember quince"));
    }

    void aLongSessionReopensWhole()
    {
        WindowBench bench;
        bench.converse(u"First"_s, u"One."_s);
        bench.server.say(u"Some words.\n\n"_s.repeated(30'000) + u"Two."_s);
        bench.send(u"Second"_s);
        waitUntil([&bench] { return bench.server.requests().size() == 2; });
        bench.waitUntilIdle();
        bench.converse(u"Third"_s, u"Three."_s);
        const QString before = bench.chatText();

        bench.restart();
        bench.reopen(u"First"_s);
        bench.waitForChat(u"First\nOne."_s);
        QCOMPARE(bench.chatText(), before);
    }

    void clearStartsAfreshAndResumeGoesBack()
    {
        WindowBench bench;
        bench.converse(u"Remember quince"_s, u"Noted."_s);
        const QPointer<SessionView> old = bench.find<SessionView>();
        bench.send(u"/clear"_s);
        waitUntil([&old] { return old.isNull(); });
        bench.find<QPlainTextEdit>(u"prompt"_s);
        bench.converse(u"Which word?"_s, u"None."_s);
        QVERIFY(!bench.server.requests().last().bytes.contains("quince"));

        bench.send(u"/resume"_s);
        QTest::keyClick(bench.find<QMenu>(), Qt::Key_Return);
        bench.waitForChat(u"Noted."_s);
    }

    void aBoundaryShowsItsSummaryAndTheHistoryStays()
    {
        WindowBench bench;
        bench.converse(u"Go"_s, u"An old answer."_s);
        bench.server.say(u"<summary>In <b>short</b>.</summary>"_s);
        bench.send(u"/compact"_s);
        bench.waitForChat(u"Conversation compacted"_s);
        VERIFY_LACKS(bench.chatText(), u"short"_s);
        activateLastRow(bench);
        VERIFY_CONTAINS(bench.chatText(), u"An old answer.\nConversation compacted"_s);
        QVERIFY(bench.chatText().endsWith(u"\nIn <b>short</b>."));
    }

    void aSideQuestionIsAnsweredWhileTheModelWorks()
    {
        WindowBench bench;
        bench.server.say({{bashCall(u"deploy"_s)}});
        bench.server.say(u"It deploys."_s);
        bench.send(u"Go"_s);
        bench.find<QWidget>(u"attentionBar"_s);
        bench.focusPrompt();
        bench.send(u"/btw what does that do?"_s);
        bench.waitForChat(u"It deploys."_s);
        QVERIFY(bench.server.requests().last().results().isEmpty());
        QVERIFY(bench.visible<QWidget>(u"attentionBar"_s));
    }

    void theModelCommandMovesThePickerAndATypoComesBack()
    {
        WindowBench bench;
        bench.send(u"/model opus"_s);
        bench.waitForChat(u"The model is now Opus 5.6, at Anthropic."_s);
        QCOMPARE(bench.find<QAbstractButton>(u"modelPicker"_s)->text(), u"Opus 5.6"_s);
        bench.send(u"/compcat keep the parser"_s);
        bench.waitForChat(u"There is no command /compcat"_s);
        QCOMPARE(bench.promptText(), u"/compcat keep the parser"_s);
    }

    void stopEndsAStartHookThatHangsAndASideQuestionThatWaits()
    {
        WindowBench bench;
        bench.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            R"({"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "tail -f /dev/null"}]}]}})");
        bench.restart();
        bench.send(u"Go"_s);
        bench.find<QWidget>(u"stop"_s);
        bench.press(Qt::Key_Escape);
        bench.waitUntilIdle();
        bench.converse(u"Again"_s, u"Done."_s);

        bench.server.refuse(429, {}, "retry-after: 3600\r\n");
        bench.send(u"/btw why?"_s);
        bench.find<QWidget>(u"retryLine"_s);
        bench.press(Qt::Key_Escape);
        bench.waitForChat(u"/btw why?\nStopped."_s);
    }

    void quittingDuringWorkAsksFirst()
    {
        WindowBench bench;
        bench.server.add({.holdAt = 0});
        bench.send(u"Go"_s);
        bench.find<QWidget>(u"stop"_s);
        QVERIFY(!bench.window->close());
        bench.click(u"confirm"_s);
        QVERIFY(!bench.window->isVisible());
    }

    void theCapPausesUntilTheUserAllowsMore()
    {
        WindowBench bench;
        bench.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            R"({"maxBudgetUsd": 0.01, "hooks": {"PostToolUseFailure": [{"hooks": [{"type": "command", "command": "echo seen"}]}]}})");
        bench.restart();
        bench.server.say({{readCall(u"a"_s)}});
        bench.server.say(u"Done."_s);
        bench.send(u"Go"_s);
        bench.waitForChat(u"its cap is $0.01"_s);
        QCOMPARE(bench.server.requests().size(), 1);
        QCOMPARE(bench.find<QListView>(u"activity"_s)->model()->index(2, 0).data().toString(),
                 u"Hook PostToolUseFailure"_s);
        activateLastRow(bench);
        bench.waitForChat(u"Done."_s);
    }
};

SYSTOLE_TEST(SessionsTest)

} // namespace

#include "SessionsTest.moc"
