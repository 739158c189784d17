#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/approvals/PlanDialog.h"
#include "ui/settings/SettingsDialog.h"
#include "ui/settings/TrustDialog.h"

#include <QAbstractButton>
#include <QApplication>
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
        WindowFixture fixture;
        fixture.server.say({{realBashCall(u"ls && touch one"_s)}});
        fixture.server.say(u"One."_s);
        fixture.send(u"Go"_s);
        fixture.openDecision();
        VERIFY_CONTAINS(fixture.find<SpanLabel>(u"sandbox"_s)->text(), u"network off"_s);
        QCOMPARE(fixture.find<QAbstractButton>(u"always"_s)->accessibleDescription(), u"touch *"_s);
        fixture.click(u"always"_s);
        fixture.waitForChat(u"One."_s);

        fixture.restart();
        fixture.server.say({{realBashCall(u"touch two"_s)}});
        fixture.converse(u"Again"_s, u"Two."_s);
        QCOMPARE(fixture.scratch.shell(u"ls -A"_s), u"one\ntwo\n"_s);

        fixture.choose(u"Permissions…"_s);
        auto *rules = fixture.find<QListWidget>(u"rules"_s);
        waitUntil([rules] { return rules->count() == 1; });
        QCOMPARE(rules->item(0)->text(), u"Allow Bash(touch *)"_s);
        fixture.click(u"remove"_s);
        waitUntil([rules] { return rules->count() == 0; });
        fixture.click(u"dismiss"_s);

        fixture.focusPrompt();
        fixture.server.say({{realBashCall(u"touch three"_s)}});
        fixture.send(u"Once more"_s);
        fixture.openDecision();
        QVERIFY(!fixture.scratch.exists(u"three"_s));
    }

    void aProjectsHooksRunInTheSandboxOnceTrustedAsTheyStand()
    {
        WindowFixture fixture;
        askForHook(fixture.scratch, "touch ../home/escaped; touch ran");
        fixture.restart();
        fixture.openDecision();
        const QString listed = fixture.find<QTextEdit>(u"grants"_s)->toPlainText();
        VERIFY_CONTAINS(listed,
                        u"touch ../home/escaped; touch ran\nSessionStart · .claude/settings.json:2"_s);
        VERIFY_CONTAINS(listed, u"Bash(touch *)"_s);
        QVERIFY(!fixture.scratch.exists(u"ran"_s));

        fixture.find<TrustDialog>()->arm();
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        waitUntil([&fixture] { return fixture.scratch.exists(u"ran"_s); });
        QVERIFY(!fixture.scratch.exists(u"../home/escaped"_s)
                && !fixture.visible<QWidget>(u"attentionBar"_s));

        askForHook(fixture.scratch, "touch changed");
        fixture.restart();
        fixture.openDecision();
        VERIFY_CONTAINS(fixture.find<QTextEdit>(u"grants"_s)->toPlainText(), u"touch changed\nNew"_s);
        fixture.click(u"refuse"_s);
        waitUntil([&fixture] { return !fixture.visible<QWidget>(u"attentionBar"_s); });
        fixture.focusPrompt();
        fixture.converse(u"Go"_s, u"Done."_s);
        QVERIFY(!fixture.scratch.exists(u"changed"_s));
    }

    void aBrokenFileLeavesTheRulesAsTheyWere()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"a"_s, "plum");
        fixture.scratch.write(u".systole/settings.json"_s,
                              QByteArray("{'permissions': {'deny': ['Read(a)']}}").replace('\'', '"'));
        fixture.converse(u"First"_s, u"One."_s);
        fixture.scratch.write(u".systole/settings.json"_s, "{\n\noops");
        fixture.server.say({{readCall(u"a"_s)}});
        fixture.converse(u"Second"_s, u"Two."_s);
        VERIFY_CONTAINS(fixture.chatText(), u"settings.json:3"_s);
        VERIFY_CONTAINS(fixture.server.requests().last().results().last(), u"Denied by the user's rule"_s);
    }

    void anApprovedPlanEndsPlanMode()
    {
        WindowFixture fixture;
        fixture.click(u"mode-plan"_s);
        fixture.server.say({{call(u"ExitPlanMode"_s, json("{'plan': '# Write a\\nIt holds <b>x</b>.'}"))}});
        fixture.server.say({{writeCall(u"a"_s, u"x"_s)}});
        fixture.server.say(u"Done."_s);
        fixture.send(u"Go"_s);
        fixture.openDecision();
        QVERIFY(fixture.visible<PlanDialog>()
                && fixture.server.requests().first().bytes.contains("This is plan mode"));
        fixture.click(u"after-acceptEdits"_s);
        fixture.click(u"approve"_s);

        waitUntil([&fixture] { return !fixture.visible<PlanDialog>(); });
        fixture.waitForChat(u"Done."_s);
        VERIFY_CONTAINS(fixture.chatText(), u"It holds <b>x</b>."_s);
        QCOMPARE(fixture.scratch.read(u"a"_s), "x");
        QVERIFY(fixture.find<QAbstractButton>(u"mode-acceptEdits"_s)->isChecked());
    }

    void anApprovedPlanReturnsToTheDraft()
    {
        WindowFixture fixture;
        fixture.click(u"mode-draft"_s);
        fixture.converse(u"Hello"_s, u"Hi."_s);
        fixture.click(u"mode-plan"_s);
        fixture.server.say({{call(u"ExitPlanMode"_s, json("{'plan': 'Write a'}"))}});
        fixture.server.say({{writeCall(u"a"_s, u"x"_s)}});
        fixture.server.say(u"Done."_s);
        fixture.focusPrompt();
        fixture.send(u"Go"_s);
        fixture.openDecision();
        fixture.click(u"approve"_s);
        fixture.waitForChat(u"Done."_s);
        VERIFY_CONTAINS(fixture.server.requests().last().results().last(), u"Created a"_s);
        QVERIFY(!fixture.scratch.exists(u"a"_s)
                && fixture.find<QAbstractButton>(u"mode-draft"_s)->isChecked());
    }

    void theBranchFollowsASwitchInATerminal()
    {
        WindowFixture fixture;
        fixture.scratch.shell(u"git init -qb first"_s);
        fixture.restart();
        const auto shows = [](const QString &branch) {
            return std::ranges::any_of(QApplication::allWidgets(), [&branch](const QWidget *widget) {
                return widget->isVisible() && widget->accessibleName().contains(branch);
            });
        };
        waitUntil([&] { return shows(u"first"_s); });
        for (const QString &branch : {u"second"_s, u"third"_s}) {
            fixture.scratch.shell(u"git switch -qc "_s + branch);
            waitUntil([&] { return shows(branch); });
        }
    }

    void answersReachTheModel()
    {
        WindowFixture fixture;
        const QByteArray options = "'options': [{'label': 'R&D'}, {'label': 'Ops'}]}";
        fixture.server.say({{call(u"AskUserQuestion"_s,
                                  json("{'questions': [{'question': 'Who?', " + options
                                       + ", {'question': 'Else?', " + options + "]}"))}});
        fixture.server.say(u"Thanks."_s);
        fixture.send(u"Go"_s);
        fixture.openDecision();
        for (QRadioButton *option : fixture.window->findChildren<QRadioButton *>()) {
            if (option->text() == u"R&&D")
                option->click();
        }
        QTest::keyClicks(fixture.window->findChildren<QLineEdit *>(u"ownAnswer"_s).last(), u"Sales"_s);
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        fixture.waitForChat(u"Thanks."_s);
        VERIFY_CONTAINS(fixture.server.requests().last().results().first(),
                        u"Who? Answer: R&D\nElse? Answer: Sales"_s);
    }
};

SYSTOLE_TEST(PermissionsTest)

} // namespace

#include "PermissionsTest.moc"
