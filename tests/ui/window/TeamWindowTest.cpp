#include "core/base/Json.h"
#include "tests/support/Calls.h"
#include "tests/support/ScriptedMcp.h"
#include "tests/support/TestMain.h"
#include "tests/ui/WindowFixture.h"
#include "ui/jobs/JobDialog.h"
#include "ui/jobs/JobTree.h"
#include "ui/team/AttemptColumn.h"
#include "ui/team/AttemptsDialog.h"
#include "ui/team/ComparisonDialog.h"
#include "ui/team/TeammatePage.h"
#include "ui/window/SessionView.h"

#include <QLineEdit>
#include <QListWidget>

using namespace systole;
using namespace systole::testing;

namespace {

void approve(WindowFixture &fixture, FramedDialog *dialog)
{
    dialog->arm();
    fixture.click(u"approve"_s);
}

class TeamWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void aTeammateIsListedAndCanBeStoppedAndSpokenTo()
    {
        WindowFixture fixture;
        fixture.server.lastWords = u"Noted."_s;
        fixture.server.sayInSubagent(u"Go"_s, {{Text{u"Thinking hard"_s}}}, 0);
        fixture.server.playInSubagent(u"Go"_s, {}, u"Quinces it is."_s);
        fixture.server.say({{call(u"TaskCreate"_s, json("{'subject': 'Peel'}"))},
                            {call(u"TaskUpdate"_s, json("{'taskId': '1', 'owner': 'api'}"))},
                            {teammateCall(u"api"_s, u"Go"_s)}});
        fixture.send(u"Lead"_s);
        fixture.waitForChat(u"Noted."_s);
        QCOMPARE(fixture.chatText().count(u"1. Peel"), 1);
        VERIFY_CONTAINS(fixture.chatText(), u"1. Peel · api"_s);
        QVERIFY(fixture.find<SessionView>()->status().isBusy());
        waitUntil([&fixture] { return fixture.server.subagentRequests().size() == 1; });

        fixture.press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        fixture.find<TeammatePage>();
        QCOMPARE(fixture.find<QTreeWidget>(u"sessions"_s)->currentItem()->text(0), u"api"_s);
        fixture.press(Qt::Key_Escape);
        fixture.find<Button>(u"resumeTeammate"_s);
        fixture.type(u"Use quinces"_s);
        fixture.press(Qt::Key_Return);
        fixture.waitForChat(u"Quinces it is."_s);
        QVERIFY(fixture.server.subagentRequests().last().bytes.contains("Use quinces"));
        fixture.click(u"backToLead"_s);
        fixture.waitForChat(u"api has finished"_s);
    }

    void attemptsShowTheirCostFirstAndFilesComeFromSeveral()
    {
        WindowFixture fixture;
        fixture.waitUntilOpen();
        fixture.press(Qt::Key_3, Qt::AltModifier);
        int started = 0;
        fixture.server.route = [&started](const SseServer::Request &request) -> SseServer::Answer {
            if (request.source() != u"subagent")
                return {.status = 400};
            return {request.results().isEmpty() ? sse({{bashCall(u"echo %1 | tee a > b"_s.arg(++started))}})
                                                : sse({{Text{u"Both written."_s}}})};
        };
        fixture.type(u"Write two files"_s);
        fixture.press(Qt::Key_Y, Qt::ControlModifier | Qt::ShiftModifier);
        auto *dialog = fixture.find<AttemptsDialog>();
        const QString costOfTwo = fixture.find<QLabel>(u"likelyCost"_s)->text();
        fixture.click(u"attempts3"_s);
        VERIFY_CONTAINS(costOfTwo, u"$"_s);
        QVERIFY(fixture.find<QLabel>(u"likelyCost"_s)->text() != costOfTwo);
        fixture.find<QLineEdit>(u"attemptsCheck"_s)->insert(u"test -s a"_s);
        QCOMPARE(started, 0);
        approve(fixture, dialog);

        const QList<AttemptColumn *> columns =
            fixture.find<ComparisonDialog>()->findChildren<AttemptColumn *>();
        QCOMPARE(columns.size(), 3);
        waitUntil([&columns] { return std::ranges::all_of(columns, &AttemptColumn::hasChanges); });
        VERIFY_CONTAINS(columns[0]->findChild<SpanLabel *>(u"figures"_s)->text(), u"+2 -0"_s);
        VERIFY_CONTAINS(columns[0]->findChild<SpanLabel *>(u"checkResult"_s)->text(), u"passed"_s);
        for (const int index : {1, 2})
            columns[index]->findChild<QListWidget *>()->item(1)->setCheckState(Qt::Checked);
        QVERIFY(columns[1]->checkedPaths().isEmpty());
        columns[0]->findChild<Button *>(u"pickAttempt"_s)->click();
        fixture.waitForChat(u"Both written."_s);
        QVERIFY(!fixture.scratch.read(u"a"_s).isEmpty()
                && fixture.scratch.read(u"a"_s) != fixture.scratch.read(u"b"_s));
        waitUntil([&fixture] { return !fixture.visible<Button>(u"compareAttempts"_s); });
    }

    void aJobRunsFromTheSidebarAndItsDraftOpens()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"../home/.config/systole/jobs/jam.md"_s,
                              "---\ndescription: Make jam\narguments: fruit\n---\nBoil $fruit.");
        fixture.restart();
        fixture.server.say({{writeCall(u"jam"_s, u"x"_s)}});
        fixture.server.say(u"Boiled."_s);
        auto *jobs = fixture.find<JobTree>();
        jobs->setCurrentItem(jobs->topLevelItem(0)->child(0));
        QTest::keyClick(jobs, Qt::Key_Return);
        fixture.find<QLineEdit>(u"argument"_s)->setText(u"quinces"_s);
        approve(fixture, fixture.find<JobDialog>());
        fixture.click(u"openRun"_s);
        QVERIFY(fixture.server.requests().first().bytes.contains("Boil quinces."));
        fixture.waitForChat(u"Boiled."_s);
        waitUntil([&fixture] { return fixture.find<SessionView>()->status().draftFiles == 1; });
        QCOMPARE(fixture.find<SessionView>()->status().title, u"Make jam"_s);
        QVERIFY(!fixture.scratch.exists(u"jam"_s));
    }

    void anExclusiveServerShowsWhileItIsHeld()
    {
        WindowFixture fixture;
        QJsonObject entry = ScriptedMcp::entry();
        entry.insert(u"exclusive", true);
        fixture.scratch.write(u"../home/.config/systole/mcp.json"_s,
                              toJson({{u"mcpServers"_s, QJsonObject{{u"screen"_s, entry}}}}));
        fixture.scratch.write(u"../home/.config/systole/settings.json"_s,
                              toJson(json("{'permissions': {'allow': ['mcp__screen']}}")));
        fixture.restart();
        for (const bool isStopped : {false, true}) {
            const qsizetype requests = fixture.server.requests().size();
            fixture.server.say({{call(u"mcp__screen__echo"_s, {{u"text"_s, u"click"_s}})}});
            fixture.server.add({.body = sse({{Text{u"Clicked."_s}}}), .holdAt = 0});
            fixture.send(u"Click"_s);
            VERIFY_CONTAINS(fixture.find<SpanLabel>(u"sideWorkLine"_s)->text(), u"screen"_s);
            waitUntil([&] { return fixture.server.requests().size() == requests + 2; });
            if (isStopped)
                fixture.press(Qt::Key_Escape);
            else
                fixture.server.release();
            waitUntil([&fixture] { return !fixture.visible<SpanLabel>(u"sideWorkLine"_s); });
            fixture.waitUntilIdle();
        }
    }
};

SYSTOLE_TEST(TeamWindowTest)

} // namespace

#include "TeamWindowTest.moc"
