#include "ui/review/ChangesPanel.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/ui/WindowBench.h"
#include "ui/review/DiffView.h"

#include <QScopeGuard>

using namespace systole;
using namespace systole::testing;

namespace {

void approve(WindowBench &bench, const ToolCall &call, const QString &answer)
{
    bench.server.say({{call}});
    bench.server.say(answer);
    bench.focusPrompt();
    bench.send(u"Go"_s);
    bench.openDecision();
    bench.click(u"approve"_s);
    bench.waitForChat(answer);
    bench.waitUntilIdle();
    bench.focusPrompt();
}

void waitForLines(WindowBench &bench, LineCounts counts)
{
    waitUntil([&] { return countLines(bench.find<ChangesPanel>()->shown()) == counts; });
}

/// Two turns, each with one hunk, between which the user adds a line of their own.
void playTwoTurns(WindowBench &bench)
{
    bench.scratch.write(u"my notes"_s, "one\r\n-\r\n-\r\n-\r\ntwo\r\n");
    approve(bench, editCall(u"my notes"_s, u"one"_s, u"1"_s), u"First."_s);
    bench.scratch.write(u"my notes"_s, "1\r\n-\r\nmine\r\n-\r\n-\r\ntwo\r\n");
    approve(bench, editCall(u"my notes"_s, u"two"_s, u"2\n3"_s), u"Second."_s);
    waitForLines(bench, {3, 2});
}

class ChangesPanelTest : public QObject
{
    Q_OBJECT

private slots:
    void eachScopeShowsItsOwnChanges()
    {
        WindowBench bench;
        playTwoTurns(bench);
        bench.click(u"turnScope"_s);
        waitForLines(bench, {2, 1});

        bench.server.say({{writeCall(u"new"_s, u"a\nb\nc\nd\n"_s)}});
        bench.focusPrompt();
        bench.send(u"Go"_s);
        waitForLines(bench, {4, 0});
        QVERIFY(!bench.find<QWidget>(u"revertHunk"_s)->isEnabled());
        bench.click(u"sessionScope"_s);
        QCOMPARE(countLines(bench.find<ChangesPanel>()->shown()), (LineCounts{3, 2}));
    }

    void aRevertKeepsEverythingElseAndIsToldToTheModel()
    {
        WindowBench bench;
        playTwoTurns(bench);
        bench.scratch.write(u"my notes"_s, "1\r\n-\r\nmine too\r\n-\r\n-\r\n2\r\n3\r\n");
        bench.click(u"revertHunk"_s);
        bench.waitForChat(u"1 file rewound."_s);
        QCOMPARE(bench.scratch.read(u"my notes"_s), "one\r\n-\r\nmine too\r\n-\r\n-\r\n2\r\n3\r\n");

        bench.focusPrompt();
        bench.converse(u"And now?"_s, u"Noted."_s);
        VERIFY_CONTAINS(QString::fromUtf8(bench.server.requests().last().bytes), u"has taken back"_s);
    }

    void aHunkThatTheUserTookOverLeavesTheOthersListed()
    {
        WindowBench bench;
        bench.scratch.write(u"a"_s, "x\n-\n-\nx\n-\n-\nx\n");
        bench.server.say({{readCall(u"a"_s)}});
        approve(bench, writeCall(u"a"_s, u"1\n-\n-\n2\n-\n-\n3\n"_s), u"Made."_s);
        waitForLines(bench, {3, 3});
        bench.scratch.write(u"a"_s, "1\n-\n-\n2\n-\n-\nmine\n");
        bench.click(u"revertHunk"_s);
        waitForLines(bench, {1, 1});
        bench.click(u"revertHunk"_s);
        waitForLines(bench, {});
        QCOMPARE(bench.scratch.read(u"a"_s), "x\n-\n-\nx\n-\n-\nmine\n");
    }

    void aHunkThatWasChangedSinceIsNotReverted()
    {
        WindowBench bench;
        playTwoTurns(bench);
        bench.scratch.write(u"my notes"_s, "uno\r\n");
        bench.click(u"revertHunk"_s);
        bench.waitForChat(u"That part of my notes has been changed since."_s);
        QCOMPARE(bench.scratch.read(u"my notes"_s), "uno\r\n");
    }

    void revertingANewFileDeletesIt()
    {
        WindowBench bench;
        approve(bench, writeCall(u"new"_s, u"a\n"_s), u"Made."_s);
        waitForLines(bench, {1, 0});
        bench.click(u"revertHunk"_s);
        waitForLines(bench, {});
        QVERIFY(!bench.scratch.exists(u"new"_s));
    }

    void aReopenedSessionStillShowsItsChanges()
    {
        WindowBench bench;
        playTwoTurns(bench);
        bench.restart();
        bench.reopen(u"Go"_s);
        waitForLines(bench, {3, 2});
        bench.click(u"turnScope"_s);
        QVERIFY(bench.find<ChangesPanel>()->shown().isEmpty());
    }

    void aLineOpensInTheEditorThatTheUserNamed()
    {
        WindowBench bench;
        playTwoTurns(bench);
        const QString editor =
            bench.scratch.write(u"../outside/kate"_s, "#!/bin/sh\nprintf '%s|' \"$@\" > \"$0.asked\"\n");
        QFile::setPermissions(editor, QFile::ReadOwner | QFile::ExeOwner);
        const auto restore = qScopeGuard([path = qgetenv("PATH")] {
            qputenv("PATH", path);
            qunsetenv("VISUAL");
        });
        qputenv("PATH", QFile::encodeName(QFileInfo(editor).path()));
        qputenv("VISUAL", "kate -b");

        bench.find<DiffView>()->setFocus();
        for (int step = 0; step < 5; ++step)
            bench.press(Qt::Key_Down);
        bench.press(Qt::Key_Return);
        waitUntil([&] { return QFileInfo(editor + u".asked"_s).size() > 0; });
        QCOMPARE(bench.scratch.read(u"../outside/kate.asked"_s),
                 "--line|6|" + bench.scratch.path(u"my notes"_s).toUtf8() + '|');
    }
};

SYSTOLE_TEST(ChangesPanelTest)

} // namespace

#include "ChangesPanelTest.moc"
