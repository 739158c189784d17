#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

using namespace systole;
using namespace systole::testing;

namespace {

QStringList runCommand(const QString &script, const QString &sessionId = {})
{
    return QStringList{u"draft"_s, u"run"_s} + (sessionId.isEmpty() ? QStringList() : QStringList{sessionId})
        + QStringList{u"--"_s, u"sh"_s, u"-c"_s, script};
}

/// Tests `systole draft run`.
class DraftRunTest : public QObject
{
    Q_OBJECT

private slots:
    void aProgramsChangesWaitInADraftThatLaterRunsContinue()
    {
        Program program;
        program.scratch.write(u"a b.txt"_s, "one\r\n");
        QCOMPARE(program.run(runCommand(u"sed -i s/one/two/ 'a b.txt'; exit 7"_s)), 7);
        const QString id = program.output.trimmed();
        QCOMPARE(program.run(runCommand(u"cat 'a b.txt' - > c.txt; cat c.txt"_s, id), "piped\n"), 0);
        QCOMPARE(program.output, u"two\r\npiped\n"_s);
        QCOMPARE(program.scratch.read(u"a b.txt"_s), "one\r\n");

        QCOMPARE(program.run({u"draft"_s, u"apply"_s, id}), 0);
        QCOMPARE(program.scratch.read(u"a b.txt"_s), "two\r\n");
        QCOMPARE(program.scratch.read(u"c.txt"_s), "two\r\npiped\n");
    }

    void theModelCanGoOnInTheDraftAndIsNotToldTheArguments()
    {
        Program program;
        QCOMPARE(program.run(runCommand(u"echo made > a # token123"_s)), 0);
        QCOMPARE(program.ask(u"Go on"_s, {readCall(u"a"_s)}, {u"--resume"_s, program.output.trimmed()}), 0);
        VERIFY_CONTAINS(program.results().last(), u"made"_s);
        VERIFY_CONTAINS(program.sent(), u"The user ran sh in the draft"_s);
        VERIFY_LACKS(program.sent(), u"token123"_s);
    }

    void theProgramKeepsItsKeysAndMayExistOnlyInTheDraft()
    {
        Program program;
        QCOMPARE(
            program.run(runCommand(u"printf '#!/bin/sh\\necho $ANTHROPIC_API_KEY' > tool; chmod +x tool"_s)),
            0);
        QCOMPARE(program.run({u"draft"_s, u"run"_s, program.output.trimmed(), u"--"_s, u"./tool"_s}), 0);
        QCOMPARE(program.output.trimmed(), program.key);
    }

    void aSaveDuringTheRunIsMerged()
    {
        Program program;
        program.scratch.write(u"a"_s, "1\n2\n3\n4\n5\n");
        program.scratch.shell(u"mkfifo ../outside/gate"_s);
        program.start(runCommand(u"sed -i s/1/one/ a; touch ../outside/edited; cat ../outside/gate"_s));
        waitUntil([&] { return program.scratch.exists(u"../outside/edited"_s); });
        program.scratch.shell(u"sed -i s/5/five/ a; : > ../outside/gate"_s);
        QCOMPARE(program.finish(), 0);
        QCOMPARE(program.run({u"draft"_s, u"apply"_s, program.output.trimmed()}), 0);
        QCOMPARE(program.scratch.read(u"a"_s), "one\n2\n3\n4\nfive\n");
    }

    void aDaemonDoesNotOutliveTheRun()
    {
        Program program;
        QCOMPARE(
            program.run(runCommand(
                u"mkfifo ../outside/up; setsid -f flock ../outside/lock sh -c ': > ../outside/up; tail -f /dev/null' >/dev/null 2>&1; cat ../outside/up"_s)),
            0);
        VERIFY_CONTAINS(program.errors, u"left running were ended"_s);
        QVERIFY(!isRunning(program.scratch.path(u"../outside/lock"_s)));
    }

    void withoutADraftTheProgramDoesNotRun()
    {
        Program program;
        QCOMPARE(program.run({u"draft"_s, u"run"_s, u"touch"_s, u"x"_s}), 1);
        VERIFY_CONTAINS(program.errors, u"Usage"_s);
        QCOMPARE(program.run(runCommand(u"touch x"_s, u"no-such-session"_s)), 125);
        program.environment.insert(u"XDG_DATA_HOME"_s, program.scratch.path(u"data"_s));
        QCOMPARE(program.run(runCommand(u"touch x"_s)), 125);
        VERIFY_CONTAINS(program.errors, u"Draft mode is not available"_s);
        QVERIFY(!program.scratch.exists(u"x"_s));
    }
};

SYSTOLE_TEST(DraftRunTest)

} // namespace

#include "DraftRunTest.moc"
