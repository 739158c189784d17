#include "tests/support/TestMain.h"
#include "tests/support/ToolBench.h"
#include "tests/support/Waiting.h"

using namespace std::chrono_literals;
using namespace systole;
using namespace systole::testing;

namespace {

ProcessSpec bashIn(const Scratch &scratch)
{
    return {u"/bin/bash"_s, ShellJob::bashArguments({}), scratch.root(), childEnvironment()};
}

void standBy(StandbyShell &standby, const ProcessSpec &bash, Clock &clock)
{
    const auto planned = readyFuture<Result<ProcessSpec>>(bash);
    standby.start(planned, clock);
    waitFor(mapFuture(planned, &standby, [](const auto &) { return true; }));
}

/// Gives the id of the shell that was started, if any.
QString guess(ToolBench &bench)
{
    StandbyShell &standby = bench.shell.standby();
    standby.dismiss();
    bench.launcher.anticipate(bench.scratch.root(), bench.clock);
    bench.pool.waitForDone();
    waitFor(mapFuture(readyFuture(true), &standby, [](bool) { return true; }));
    return standby.job() ? standby.job()->id() : QString();
}

/// As the executor does once the line is judged. Gives the id of the shell that ran it.
QString launch(ToolBench &bench, const QString &line)
{
    const auto launch = waitFor(bench.launcher.prepare(bench.clear(bashCall(line)).action)).value();
    ShellJob *job = bench.launcher.start(line, launch).value();
    const Promise<QString> exit;
    QObject::connect(job, &ShellJob::shellExited, job, [&] {
        bench.launcher.conclude(job, launch);
        exit.fulfil(job->id());
    });
    return waitFor(exit.future());
}

class StandbyShellTest : public QObject
{
    Q_OBJECT

private slots:
    void aRightGuessRunsTheCommand()
    {
        ToolBench bench;
        launch(bench, u"touch zeroth"_s); // Its checkpoint makes folders, which then have to be hidden.
        for (const QString &line : {u"touch first"_s, u"touch second"_s}) {
            const QString guessed = guess(bench);
            QCOMPARE(launch(bench, line), guessed);
        }
        QVERIFY(bench.scratch.exists(u"second"_s));
    }

    void aGuessLastsForAMoment()
    {
        ToolBench bench;
        guess(bench);
        bench.clock.advance(400ms);
        guess(bench);
        bench.clock.advance(400ms);
        QVERIFY(bench.shell.standby().job());
        bench.clock.advance(100ms);
        QVERIFY(!bench.shell.standby().job());
    }

    void thereIsNoGuessWithoutASandboxOrWithFilesToHide()
    {
        for (const char *settings :
             {"{'sandbox': {'enabled': false}}", "{'permissions': {'deny': ['Read(.env)']}}"}) {
            ToolBench bench;
            bench.setSettings(json(settings));
            QCOMPARE(guess(bench), QString());
        }
    }

    void anyDifferenceSpoilsTheGuess()
    {
        const Scratch scratch;
        FakeClock clock;
        StandbyShell standby(scratch.root());
        const ProcessSpec guess = bashIn(scratch);
        QList<ProcessSpec> others(4, guess);
        others[0].arguments.append(u"more"_s);
        others[1].workingFolder = u"/"_s;
        others[2].environment.insert(u"MORE"_s, u"1"_s);
        others[3].isolation = ProcessSpec::Isolation::Sandbox;
        for (const ProcessSpec &other : std::as_const(others)) {
            standBy(standby, guess, clock);
            QVERIFY(standby.job());
            QVERIFY(!standby.takeFor(other));
            QVERIFY(!standby.takeFor(guess));
        }
    }

    void aShellThatWouldRunAFileByItselfIsNotStarted()
    {
        const Scratch scratch;
        FakeClock clock;
        StandbyShell standby(scratch.root());
        ProcessSpec bash = bashIn(scratch);
        bash.environment.insert(u"BASH_ENV"_s, scratch.write(u"profile"_s, "true"));
        standBy(standby, bash, clock);
        QVERIFY(!standby.job());
    }

    void aCommandThatWritesMayDoSoAfterOneThatOnlyRead()
    {
        ToolBench bench;
        launch(bench, u"ls"_s);
        QVERIFY(!guess(bench).isEmpty());
        launch(bench, u"touch made"_s);
        QVERIFY(bench.scratch.exists(u"made"_s));
    }

    void whatChangesAfterTheGuessIsGuardedAllTheSame_data()
    {
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("guarded");
        QTest::newRow("new repository") << "git init -q inner" << "inner/.git/HEAD";
        QTest::newRow("new configuration") << "mkdir .claude; touch .claude/a" << ".claude/a";
        QTest::newRow("replaced file") << "echo new > saved; mv saved .mcp.json" << ".mcp.json";
    }

    void whatChangesAfterTheGuessIsGuardedAllTheSame()
    {
        QFETCH(QString, change);
        QFETCH(QString, guarded);
        ToolBench bench;
        bench.scratch.write(u".mcp.json"_s, "old");
        bench.scratch.write(u"attempt.sh"_s, "touch ran; echo spoilt > $1");
        const QString guessed = guess(bench);
        QVERIFY(!guessed.isEmpty());
        bench.scratch.shell(change);
        QVERIFY(launch(bench, u"bash attempt.sh "_s + guarded) != guessed);
        QVERIFY(bench.scratch.exists(u"ran"_s));
        QVERIFY(!bench.scratch.read(guarded).contains("spoilt"));
    }

    void noShellWaitsWhileTheUserIsAsked()
    {
        ToolBench bench;
        bench.setRules("{'ask': ['Bash']}");
        bench.begin({bashCall(u"touch a"_s)});
        bench.nextQuestion();
        bench.pool.waitForDone();
        QCoreApplication::processEvents();
        QVERIFY(!bench.shell.standby().job());
    }
};

SYSTOLE_TEST(StandbyShellTest)

} // namespace

#include "StandbyShellTest.moc"
