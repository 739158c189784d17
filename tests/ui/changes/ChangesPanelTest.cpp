#include "ui/changes/ChangesPanel.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowFixture.h"
#include "ui/diff/DiffView.h"

#include <QScopeGuard>

using namespace systole;
using namespace systole::testing;

namespace {

void approve(WindowFixture &fixture, const ToolCall &call, const QString &answer)
{
    fixture.server.say({{call}});
    fixture.server.say(answer);
    fixture.focusPrompt();
    fixture.send(u"Go"_s);
    fixture.openDecision();
    fixture.click(u"approve"_s);
    fixture.waitForChat(answer);
    fixture.waitUntilIdle();
    fixture.focusPrompt();
}

void waitForLines(WindowFixture &fixture, LineCounts counts)
{
    waitUntil([&] { return countLines(fixture.find<ChangesPanel>()->shown()) == counts; });
}

/// Runs two turns with one hunk each. Between the turns, the user adds a line.
void playTwoTurns(WindowFixture &fixture)
{
    fixture.scratch.write(u"my notes"_s, "one\r\n-\r\n-\r\n-\r\ntwo\r\n");
    approve(fixture, editCall(u"my notes"_s, u"one"_s, u"1"_s), u"First."_s);
    fixture.scratch.write(u"my notes"_s, "1\r\n-\r\nmine\r\n-\r\n-\r\ntwo\r\n");
    approve(fixture, editCall(u"my notes"_s, u"two"_s, u"2\n3"_s), u"Second."_s);
    waitForLines(fixture, {3, 2});
}

class ChangesPanelTest : public QObject
{
    Q_OBJECT

private slots:
    void eachScopeShowsItsOwnChanges()
    {
        WindowFixture fixture;
        playTwoTurns(fixture);
        fixture.click(u"turnScope"_s);
        waitForLines(fixture, {2, 1});

        fixture.server.say({{writeCall(u"new"_s, u"a\nb\nc\nd\n"_s)}});
        fixture.focusPrompt();
        fixture.send(u"Go"_s);
        waitForLines(fixture, {4, 0});
        QVERIFY(!fixture.find<QWidget>(u"revertHunk"_s)->isEnabled());
        fixture.click(u"sessionScope"_s);
        QCOMPARE(countLines(fixture.find<ChangesPanel>()->shown()), (LineCounts{3, 2}));
    }

    void aRevertKeepsEverythingElseAndIsToldToTheModel()
    {
        WindowFixture fixture;
        playTwoTurns(fixture);
        fixture.scratch.write(u"my notes"_s, "1\r\n-\r\nmine too\r\n-\r\n-\r\n2\r\n3\r\n");
        fixture.click(u"revertHunk"_s);
        fixture.waitForChat(u"1 file rewound."_s);
        QCOMPARE(fixture.scratch.read(u"my notes"_s), "one\r\n-\r\nmine too\r\n-\r\n-\r\n2\r\n3\r\n");

        fixture.focusPrompt();
        fixture.converse(u"And now?"_s, u"Noted."_s);
        VERIFY_CONTAINS(QString::fromUtf8(fixture.server.requests().last().bytes), u"has taken back"_s);
    }

    void aHunkThatTheUserTookOverLeavesTheOthersListed()
    {
        WindowFixture fixture;
        fixture.scratch.write(u"a"_s, "x\n-\n-\nx\n-\n-\nx\n");
        fixture.server.say({{readCall(u"a"_s)}});
        approve(fixture, writeCall(u"a"_s, u"1\n-\n-\n2\n-\n-\n3\n"_s), u"Made."_s);
        waitForLines(fixture, {3, 3});
        fixture.scratch.write(u"a"_s, "1\n-\n-\n2\n-\n-\nmine\n");
        fixture.click(u"revertHunk"_s);
        waitForLines(fixture, {1, 1});
        fixture.click(u"revertHunk"_s);
        waitForLines(fixture, {});
        QCOMPARE(fixture.scratch.read(u"a"_s), "x\n-\n-\nx\n-\n-\nmine\n");
    }

    void aHunkThatWasChangedSinceIsNotReverted()
    {
        WindowFixture fixture;
        playTwoTurns(fixture);
        fixture.scratch.write(u"my notes"_s, "uno\r\n");
        fixture.click(u"revertHunk"_s);
        fixture.waitForChat(u"That part of my notes has been changed since."_s);
        QCOMPARE(fixture.scratch.read(u"my notes"_s), "uno\r\n");
    }

    void revertingANewFileDeletesIt()
    {
        WindowFixture fixture;
        approve(fixture, writeCall(u"new"_s, u"a\n"_s), u"Made."_s);
        waitForLines(fixture, {1, 0});
        fixture.click(u"revertHunk"_s);
        waitForLines(fixture, {});
        QVERIFY(!fixture.scratch.exists(u"new"_s));
    }

    void aReopenedSessionStillShowsItsChanges()
    {
        WindowFixture fixture;
        playTwoTurns(fixture);
        fixture.restart();
        fixture.reopen(u"Go"_s);
        waitForLines(fixture, {3, 2});
        fixture.click(u"turnScope"_s);
        QVERIFY(fixture.find<ChangesPanel>()->shown().isEmpty());
    }

    void aLineOpensInTheEditorThatTheUserNamed()
    {
        WindowFixture fixture;
        playTwoTurns(fixture);
        const QString editor =
            fixture.scratch.write(u"../outside/kate"_s, "#!/bin/sh\nprintf '%s|' \"$@\" > \"$0.asked\"\n");
        QFile::setPermissions(editor, QFile::ReadOwner | QFile::ExeOwner);
        const auto restore = qScopeGuard([path = qgetenv("PATH")] {
            qputenv("PATH", path);
            qunsetenv("VISUAL");
        });
        qputenv("PATH", QFile::encodeName(QFileInfo(editor).path()));
        qputenv("VISUAL", "kate -b");

        fixture.find<DiffView>()->setFocus();
        for (int step = 0; step < 5; ++step)
            fixture.press(Qt::Key_Down);
        fixture.press(Qt::Key_Return);
        waitUntil([&] { return QFileInfo(editor + u".asked"_s).size() > 0; });
        QCOMPARE(fixture.scratch.read(u"../outside/kate.asked"_s),
                 "--line|6|" + fixture.scratch.path(u"my notes"_s).toUtf8() + '|');
    }
};

SYSTOLE_TEST(ChangesPanelTest)

} // namespace

#include "ChangesPanelTest.moc"
