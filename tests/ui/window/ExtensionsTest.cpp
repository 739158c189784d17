#include "core/base/Json.h"
#include "core/memory/MemoryFile.h"
#include "tests/support/ScriptedMcp.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/activity/ActivityModel.h"
#include "ui/approvals/CommandDialog.h"
#include "ui/review/ReviewDialog.h"
#include "ui/settings/McpServerDialog.h"
#include "ui/window/SessionView.h"

#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>

using namespace systole;
using namespace systole::testing;

namespace {

using State = McpStatus::State;

void waitForServer(WindowFixture &fixture, State state)
{
    const auto *session = fixture.find<SessionView>();
    waitUntil([=] { return std::ranges::count(session->status().servers, state, &McpStatus::state) == 1; });
}

void approve(WindowFixture &fixture)
{
    fixture.openDecision();
    fixture.press(Qt::Key_Return, Qt::ControlModifier);
}

class ExtensionsTest : public QObject
{
    Q_OBJECT

private slots:
    void aServerIsAddedInspectedRestartedAndRemoved()
    {
        WindowFixture fixture;
        fixture.send(u"/mcp"_s);
        fixture.click(u"addServer"_s);
        auto *dialog = fixture.find<McpServerDialog>();
        fixture.waitForKeyboard(dialog);
        fixture.find<QLineEdit>(u"serverName"_s)->setText(u"nuts"_s);
        fixture.find<QPlainTextEdit>(u"serverValues"_s)->setPlainText(u"NUT=pecan"_s);
        fixture.find<QLineEdit>(u"serverTarget"_s)
            ->setText(u"\"%1\" modern"_s.arg(ScriptedMcp::entry()[u"command"].toString()));
        dialog->arm();
        fixture.press(Qt::Key_Return, Qt::ControlModifier);
        waitForServer(fixture, State::Ready);
        QVERIFY(fixture.scratch.read(u"../home/.config/systole/mcp.json"_s).contains("pecan"));
        QCOMPARE(fixture.find<QListWidget>(u"servers"_s)->item(0)->text(), u"nuts Ready"_s);
        const auto *details = fixture.find<QPlainTextEdit>(u"serverDetails"_s);
        VERIFY_CONTAINS(details->toPlainText(), u"mcp__nuts__echo"_s);

        fixture.click(u"serverLog"_s);
        fixture.click(u"restartServer"_s);
        waitUntil([details] { return details->toPlainText().count(u"got server/discover") == 2; });
        fixture.click(u"removeServer"_s);
        fixture.click(u"confirm"_s);
        waitUntil([&fixture] { return fixture.find<QListWidget>(u"servers"_s)->count() == 0; });
    }

    void aProjectsServerStartsWithTrustAndItsWorkCanBeSeen()
    {
        WindowFixture fixture;
        fixture.scratch.write(u".mcp.json"_s,
                              toJson({{u"mcpServers"_s, QJsonObject{{u"nuts"_s, ScriptedMcp::entry()}}}}));
        fixture.restart();
        waitForServer(fixture, State::Untrusted);
        const FolderTrust trust = waitFor(fixture.backend.readSettings(fixture.scratch.root()))->trust;
        QVERIFY(waitFor(fixture.backend.saveTrust(fixture.scratch.root(), trust.grants, true)));

        fixture.server.say({{call(u"mcp__nuts__touch"_s, {{u"text"_s, u"<b>acorn"_s}})}});
        fixture.server.say(u"Done."_s);
        fixture.send(u"Go"_s);
        waitForServer(fixture, State::Ready);
        fixture.openDecision();
        VERIFY_CONTAINS(fixture.find<QPlainTextEdit>(u"subject"_s)->toPlainText(), u"<b>acorn"_s);
        fixture.click(u"always"_s);
        fixture.waitForChat(u"Done."_s);
        QVERIFY(fixture.scratch.exists(u"touched"_s));
        QCOMPARE(
            waitFor(fixture.backend.readSettings(fixture.scratch.root()))->permissions.allow.first().text,
            u"mcp__nuts__touch"_s);
    }

    void aSubagentsEditIsReviewedAndItsCallsAreNested()
    {
        WindowFixture fixture;
        fixture.server.sayInSubagent(u"Work"_s, {{writeCall(u"a.txt"_s, u"x\n"_s)}});
        fixture.server.sayInSubagent(u"Work"_s, {{Text{u"Written."_s}}});
        const ToolCall task = agentCall(u"Work"_s);
        fixture.server.say({{task}});
        fixture.server.say(u"Done."_s);
        fixture.send(u"Go"_s);
        approve(fixture);
        fixture.waitForChat(u"Done."_s);
        QCOMPARE(fixture.scratch.read(u"a.txt"_s), "x\n"_ba);
        const auto *model = qobject_cast<ActivityModel *>(fixture.find<QListView>(u"activity"_s)->model());
        QCOMPARE(model->entry(2).parentId, task.id);
        QCOMPARE(model->entry(2).status.report.outcome, ToolOutcome::Succeeded);
    }

    void thoseInTheBackgroundAskOneAtATimeAndWakeTheSession()
    {
        WindowFixture fixture;
        for (const QString &name : {u"one"_s, u"two"_s}) {
            ToolCall touch = bashCall(u"touch "_s + name);
            touch.id = u"same"_s;
            fixture.server.sayInSubagent(name, {{touch}});
            fixture.server.sayInSubagent(name, {{Text{u"Made "_s + name}}});
        }
        fixture.server.say({{agentCall(u"one"_s, {}, true)}, {agentCall(u"two"_s, {}, true)}});
        for (const QString &answer : {u"Waiting."_s, u"Heard."_s, u"Heard."_s})
            fixture.server.say(answer);
        fixture.send(u"Go"_s);
        const auto *session = fixture.find<SessionView>();
        waitUntil([session] { return session->status().turnState == SessionStatus::State::Done; });
        approve(fixture);
        waitUntil([&fixture] { return fixture.server.requests().size() == 3; });
        QVERIFY(fixture.scratch.exists(u"one"_s) != fixture.scratch.exists(u"two"_s));
        approve(fixture);
        waitUntil([&fixture] { return fixture.server.requests().last().bytes.count("Made ") == 2; });
        fixture.waitUntilIdle();
    }

    void oneInTheBackgroundCanBeStopped()
    {
        WindowFixture fixture;
        fixture.server.sayInSubagent(u"Work"_s, {{Text{u"Never."_s}}}, 0);
        fixture.server.say({{agentCall(u"Work"_s, {}, true)}});
        fixture.server.say(u"Waiting."_s);
        fixture.send(u"Go"_s);
        const auto *session = fixture.find<SessionView>();
        waitUntil([session] { return session->status().turnState == SessionStatus::State::Done; });
        QVERIFY(session->status().isBusy());
        fixture.click(u"stopJob"_s);
        fixture.waitUntilIdle();
        fixture.focusPrompt();
        fixture.converse(u"Well?"_s, u"It is gone."_s);
        QCOMPARE(fixture.server.requests().size(), 3);
        QVERIFY(fixture.server.requests().last().bytes.contains("was stopped"));
    }

    void memoryIsShownEditedAndSwitchedOff()
    {
        WindowFixture fixture;
        fixture.server.sideAnswers[u"memory"_s] = {sse({{Text{u"- Use <b>pnpm</b>."_s}}})};
        fixture.converse(u"Use pnpm"_s, u"I will."_s);
        fixture.waitForChat(u"Remembered: Use <b>pnpm</b>."_s);
        fixture.send(u"/memory"_s);
        auto *notes = fixture.find<QPlainTextEdit>(u"notes"_s);
        waitUntil([notes] { return notes->toPlainText().contains(u"pnpm"); });
        notes->selectAll();
        notes->insertPlainText(u"Use yarn."_s);
        QTest::keyClick(notes, Qt::Key_Return, Qt::ShiftModifier);
        notes->insertPlainText(u"Wait 5\u00a0s."_s);
        fixture.click(u"memoryOff"_s);
        fixture.click(u"dismiss"_s);
        QCOMPARE(waitFor(fixture.backend.readMemory(fixture.scratch.root()))->text,
                 u"Use yarn.\nWait 5\u00a0s."_s);
        fixture.focusPrompt();
        fixture.converse(u"Install with yarn"_s, u"Installed."_s);
        QVERIFY(!fixture.server.requests().last().bytes.contains("Use yarn."));
    }
};

SYSTOLE_TEST(ExtensionsTest)

} // namespace

#include "ExtensionsTest.moc"
