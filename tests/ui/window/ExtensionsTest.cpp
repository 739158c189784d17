#include "core/base/Json.h"
#include "core/context/ProjectNotes.h"
#include "tests/support/ScriptedMcp.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/activity/ActivityModel.h"
#include "ui/review/CommandDialog.h"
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

void waitForServer(WindowBench &bench, State state)
{
    const auto *session = bench.find<SessionView>();
    waitUntil([=] { return std::ranges::count(session->status().servers, state, &McpStatus::state) == 1; });
}

void approve(WindowBench &bench)
{
    bench.openDecision();
    bench.press(Qt::Key_Return, Qt::ControlModifier);
}

class ExtensionsTest : public QObject
{
    Q_OBJECT

private slots:
    void aServerIsAddedInspectedRestartedAndRemoved()
    {
        WindowBench bench;
        bench.send(u"/mcp"_s);
        bench.click(u"addServer"_s);
        auto *dialog = bench.find<McpServerDialog>();
        bench.waitForKeyboard(dialog);
        bench.find<QLineEdit>(u"serverName"_s)->setText(u"nuts"_s);
        bench.find<QPlainTextEdit>(u"serverValues"_s)->setPlainText(u"NUT=pecan"_s);
        bench.find<QLineEdit>(u"serverTarget"_s)
            ->setText(u"\"%1\" modern"_s.arg(ScriptedMcp::entry()[u"command"].toString()));
        dialog->arm();
        bench.press(Qt::Key_Return, Qt::ControlModifier);
        waitForServer(bench, State::Ready);
        QVERIFY(bench.scratch.read(u"../home/.config/systole/mcp.json"_s).contains("pecan"));
        QCOMPARE(bench.find<QListWidget>(u"servers"_s)->item(0)->text(), u"nuts Ready"_s);
        const auto *details = bench.find<QPlainTextEdit>(u"serverDetails"_s);
        VERIFY_CONTAINS(details->toPlainText(), u"mcp__nuts__echo"_s);

        bench.click(u"serverLog"_s);
        bench.click(u"restartServer"_s);
        waitUntil([details] { return details->toPlainText().count(u"got server/discover") == 2; });
        bench.click(u"removeServer"_s);
        bench.click(u"confirm"_s);
        waitUntil([&bench] { return bench.find<QListWidget>(u"servers"_s)->count() == 0; });
    }

    void aProjectsServerStartsWithTrustAndItsWorkCanBeSeen()
    {
        WindowBench bench;
        bench.scratch.write(u".mcp.json"_s,
                            toJson({{u"mcpServers"_s, QJsonObject{{u"nuts"_s, ScriptedMcp::entry()}}}}));
        bench.restart();
        waitForServer(bench, State::Untrusted);
        const FolderTrust trust = waitFor(bench.backend.readSettings(bench.scratch.root()))->trust;
        QVERIFY(waitFor(bench.backend.saveTrust(bench.scratch.root(), trust.grants, true)));

        bench.server.say({{call(u"mcp__nuts__touch"_s, {{u"text"_s, u"<b>acorn"_s}})}});
        bench.server.say(u"Done."_s);
        bench.send(u"Go"_s);
        waitForServer(bench, State::Ready);
        bench.openDecision();
        VERIFY_CONTAINS(bench.find<QPlainTextEdit>(u"subject"_s)->toPlainText(), u"<b>acorn"_s);
        bench.click(u"always"_s);
        bench.waitForChat(u"Done."_s);
        QVERIFY(bench.scratch.exists(u"touched"_s));
        QCOMPARE(waitFor(bench.backend.readSettings(bench.scratch.root()))->permissions.allow.first().text,
                 u"mcp__nuts__touch"_s);
    }

    void aSubagentsEditIsReviewedAndItsCallsAreNested()
    {
        WindowBench bench;
        bench.server.sayIn(u"Work"_s, {{writeCall(u"a.txt"_s, u"x\n"_s)}});
        bench.server.sayIn(u"Work"_s, {{Text{u"Written."_s}}});
        const ToolCall task = agentCall(u"Work"_s);
        bench.server.say({{task}});
        bench.server.say(u"Done."_s);
        bench.send(u"Go"_s);
        approve(bench);
        bench.waitForChat(u"Done."_s);
        QCOMPARE(bench.scratch.read(u"a.txt"_s), "x\n"_ba);
        const auto *model = qobject_cast<ActivityModel *>(bench.find<QListView>(u"activity"_s)->model());
        QCOMPARE(model->entry(2).parentId, task.id);
        QCOMPARE(model->entry(2).status.report.outcome, ToolOutcome::Succeeded);
    }

    void thoseInTheBackgroundAskOneAtATimeAndWakeTheSession()
    {
        WindowBench bench;
        for (const QString &name : {u"one"_s, u"two"_s}) {
            ToolCall touch = bashCall(u"touch "_s + name);
            touch.id = u"same"_s;
            bench.server.sayIn(name, {{touch}});
            bench.server.sayIn(name, {{Text{u"Made "_s + name}}});
        }
        bench.server.say({{agentCall(u"one"_s, {}, true)}, {agentCall(u"two"_s, {}, true)}});
        for (const QString &answer : {u"Waiting."_s, u"Heard."_s, u"Heard."_s})
            bench.server.say(answer);
        bench.send(u"Go"_s);
        const auto *session = bench.find<SessionView>();
        waitUntil([session] { return session->status().turnState == SessionStatus::State::Done; });
        approve(bench);
        waitUntil([&bench] { return bench.server.requests().size() == 3; });
        QVERIFY(bench.scratch.exists(u"one"_s) != bench.scratch.exists(u"two"_s));
        approve(bench);
        waitUntil([&bench] { return bench.server.requests().last().bytes.count("Made ") == 2; });
        bench.waitUntilIdle();
    }

    void oneInTheBackgroundCanBeStopped()
    {
        WindowBench bench;
        bench.server.sayIn(u"Work"_s, {{Text{u"Never."_s}}}, 0);
        bench.server.say({{agentCall(u"Work"_s, {}, true)}});
        bench.server.say(u"Waiting."_s);
        bench.send(u"Go"_s);
        const auto *session = bench.find<SessionView>();
        waitUntil([session] { return session->status().turnState == SessionStatus::State::Done; });
        QVERIFY(session->status().isBusy());
        bench.click(u"stopJob"_s);
        bench.waitUntilIdle();
        bench.focusPrompt();
        bench.converse(u"Well?"_s, u"It is gone."_s);
        QCOMPARE(bench.server.requests().size(), 3);
        QVERIFY(bench.server.requests().last().bytes.contains("was stopped"));
    }

    void memoryIsShownEditedAndSwitchedOff()
    {
        WindowBench bench;
        bench.server.sideAnswers[u"memory"_s] = {sse({{Text{u"- Use <b>pnpm</b>."_s}}})};
        bench.converse(u"Use pnpm"_s, u"I will."_s);
        bench.waitForChat(u"Remembered: Use <b>pnpm</b>."_s);
        bench.send(u"/memory"_s);
        auto *notes = bench.find<QPlainTextEdit>(u"notes"_s);
        waitUntil([notes] { return notes->toPlainText().contains(u"pnpm"); });
        notes->selectAll();
        notes->insertPlainText(u"Use yarn."_s);
        QTest::keyClick(notes, Qt::Key_Return, Qt::ShiftModifier);
        notes->insertPlainText(u"Wait 5\u00a0s."_s);
        bench.click(u"memoryOff"_s);
        bench.click(u"dismiss"_s);
        QCOMPARE(waitFor(bench.backend.readMemory(bench.scratch.root()))->text,
                 u"Use yarn.\nWait 5\u00a0s."_s);
        bench.focusPrompt();
        bench.converse(u"Install with yarn"_s, u"Installed."_s);
        QVERIFY(!bench.server.requests().last().bytes.contains("Use yarn."));
    }
};

SYSTOLE_TEST(ExtensionsTest)

} // namespace

#include "ExtensionsTest.moc"
