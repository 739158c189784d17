#include "tests/support/BrokenSandbox.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/review/PlanDialog.h"
#include "ui/settings/SettingsDialog.h"
#include "ui/settings/TrustDialog.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QListWidget>
#include <QRadioButton>
#include <QTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

void askForHook(const Scratch &scratch, const QByteArray &command)
{
    scratch.write(
        u".claude/settings.json"_s,
        QByteArray("{'permissions': {'allow': ['Bash(touch *)']},\n'hooks': {'SessionStart': [{'hooks': "
                   "[{'type': 'command', 'command': '"
                   + command + "'}]}]}}")
            .replace('\'', '"'));
}

class PermissionsTest : public QObject
{
    Q_OBJECT

private slots:
    void alwaysAllowLastsUntilItIsRemovedInSettings()
    {
        WindowBench bench;
        bench.server.say({{bashCall(u"ls && touch one"_s)}});
        bench.server.say(u"One."_s);
        bench.send(u"Go"_s);
        bench.openDecision();
        VERIFY_CONTAINS(bench.find<RunLabel>(u"sandbox"_s)->text(), u"network off"_s);
        QCOMPARE(bench.find<QAbstractButton>(u"always"_s)->accessibleDescription(), u"touch *"_s);
        bench.click(u"always"_s);
        bench.waitForChat(u"One."_s);

        bench.restart();
        bench.server.say({{bashCall(u"touch two"_s)}});
        bench.converse(u"Again"_s, u"Two."_s);
        QCOMPARE(bench.scratch.shell(u"ls -A"_s), u"one\ntwo\n"_s);

        bench.choose(u"Permissions…"_s);
        auto *rules = bench.find<QListWidget>(u"rules"_s);
        waitUntil([rules] { return rules->count() == 1; });
        QCOMPARE(rules->item(0)->text(), u"Allow Bash(touch *)"_s);
        bench.click(u"remove"_s);
        waitUntil([rules] { return rules->count() == 0; });
        bench.click(u"dismiss"_s);

        bench.focusPrompt();
        bench.server.say({{bashCall(u"touch three"_s)}});
        bench.send(u"Once more"_s);
        bench.openDecision();
        QVERIFY(!bench.scratch.exists(u"three"_s));
    }

    void aProjectsHooksRunInTheSandboxOnceTrustedAsTheyStand()
    {
        WindowBench bench;
        askForHook(bench.scratch, "touch ../home/escaped; touch ran");
        bench.restart();
        bench.openDecision();
        const QString listed = bench.find<QTextEdit>(u"grants"_s)->toPlainText();
        VERIFY_CONTAINS(listed,
                        u"touch ../home/escaped; touch ran\nSessionStart · .claude/settings.json:2"_s);
        VERIFY_CONTAINS(listed, u"Bash(touch *)"_s);
        QVERIFY(!bench.scratch.exists(u"ran"_s));

        bench.find<TrustDialog>()->arm();
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        waitUntil([&bench] { return bench.scratch.exists(u"ran"_s); });
        QVERIFY(!bench.scratch.exists(u"../home/escaped"_s) && !bench.visible<QWidget>(u"attentionBar"_s));

        askForHook(bench.scratch, "touch changed");
        bench.restart();
        bench.openDecision();
        VERIFY_CONTAINS(bench.find<QTextEdit>(u"grants"_s)->toPlainText(), u"touch changed\nNew"_s);
        bench.click(u"refuse"_s);
        waitUntil([&bench] { return !bench.visible<QWidget>(u"attentionBar"_s); });
        bench.focusPrompt();
        bench.converse(u"Go"_s, u"Done."_s);
        QVERIFY(!bench.scratch.exists(u"changed"_s));
    }

    void aBrokenFileLeavesTheRulesAsTheyWere()
    {
        WindowBench bench;
        bench.scratch.write(u"a"_s, "plum");
        bench.scratch.write(u".systole/settings.json"_s,
                            QByteArray("{'permissions': {'deny': ['Read(a)']}}").replace('\'', '"'));
        bench.converse(u"First"_s, u"One."_s);
        bench.scratch.write(u".systole/settings.json"_s, "{\n\noops");
        bench.server.say({{readCall(u"a"_s)}});
        bench.converse(u"Second"_s, u"Two."_s);
        VERIFY_CONTAINS(bench.chatText(), u"settings.json:3"_s);
        VERIFY_CONTAINS(bench.server.requests().last().results().last(), u"Denied by the user's rule"_s);
    }

    void anApprovedPlanEndsPlanMode()
    {
        WindowBench bench;
        bench.click(u"mode-plan"_s);
        bench.server.say({{call(u"ExitPlanMode"_s, json("{'plan': '# Write a\\nIt holds <b>x</b>.'}"))}});
        bench.server.say({{writeCall(u"a"_s, u"x"_s)}});
        bench.server.say(u"Done."_s);
        bench.send(u"Go"_s);
        bench.openDecision();
        QVERIFY(bench.visible<PlanDialog>()
                && bench.server.requests().first().bytes.contains("This is plan mode"));
        bench.click(u"acceptEdits"_s);

        waitUntil([&bench] { return !bench.visible<PlanDialog>(); });
        bench.waitForChat(u"Done."_s);
        VERIFY_CONTAINS(bench.chatText(), u"It holds <b>x</b>."_s);
        QCOMPARE(bench.scratch.read(u"a"_s), "x");
        QVERIFY(bench.find<QAbstractButton>(u"mode-acceptEdits"_s)->isChecked());
    }

    void answersReachTheModel()
    {
        WindowBench bench;
        const QByteArray options = "'options': [{'label': 'R&D'}, {'label': 'Ops'}]}";
        bench.server.say({{call(u"AskUserQuestion"_s,
                                json("{'questions': [{'question': 'Who?', " + options
                                     + ", {'question': 'Else?', " + options + "]}"))}});
        bench.server.say(u"Thanks."_s);
        bench.send(u"Go"_s);
        bench.openDecision();
        for (QRadioButton *option : bench.window->findChildren<QRadioButton *>()) {
            if (option->text() == u"R&&D")
                option->click();
        }
        QTest::keyClicks(bench.window->findChildren<QLineEdit *>(u"ownAnswer"_s).last(), u"Sales"_s);
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        bench.waitForChat(u"Thanks."_s);
        VERIFY_CONTAINS(bench.server.requests().last().results().first(),
                        u"Who? Answer: R&D\nElse? Answer: Sales"_s);
    }

    void theStatusBarSaysWhenThereIsNoSandbox()
    {
        WindowBench bench;
        QCOMPARE(bench.find<QAbstractButton>(u"sandboxState"_s)->text(), u"Sandbox on"_s);
        const BrokenSandbox broken(bench.scratch);
        bench.restart();
        QCOMPARE(bench.find<QAbstractButton>(u"sandboxState"_s)->text(), u"No sandbox"_s);
        VERIFY_CONTAINS(bench.find<RunLabel>(u"remedy"_s)->text(), u"user namespaces"_s);
    }
};

SYSTOLE_TEST(PermissionsTest)

} // namespace

#include "PermissionsTest.moc"
