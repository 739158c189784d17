#include "tests/support/TestMain.h"
#include "tests/support/ToolBench.h"

#include <fcntl.h>

using namespace systole;
using namespace systole::testing;

namespace {

/// A shell that leaves the file `marker` as it starts.
ProcessSpec bashThatMarks(const Scratch &scratch, const QString &marker)
{
    return {u"/bin/bash"_s, ShellJob::bashArguments({}), scratch.root(), childEnvironment(),
            [path = QFile::encodeName(scratch.path(marker))] { ::close(::creat(path.constData(), 0600)); }};
}

void standBy(StandbyShell &standby, const ProcessSpec &bash)
{
    const auto planned = readyFuture<Result<ProcessSpec>>(bash);
    standby.start(planned);
    waitFor(mapFuture(planned, &standby, [](const auto &) { return true; }));
}

/// As the executor does, but the guess has surely been started by the time that `meanwhile` runs.
void runAfterAGuess(ToolBench &bench, const QString &line, const std::function<void()> &meanwhile = [] {})
{
    const Action action = bench.clear(bashCall(line)).action;
    bench.launcher.anticipate(bench.scratch.root());
    bench.pool.waitForDone();
    QCoreApplication::processEvents();
    meanwhile();
    const CommandLauncher::Launch launch = waitFor(bench.launcher.prepare(action)).value();
    ShellJob *job = bench.launcher.start(line, launch).value();
    bool hasExited = false;
    QObject::connect(job, &ShellJob::shellExited, job, [&] {
        hasExited = true;
        bench.launcher.conclude(job, launch);
    });
    waitUntil([&hasExited] { return hasExited; });
}

class StandbyShellTest : public QObject
{
    Q_OBJECT

private slots:
    void aRightGuessRunsTheCommand()
    {
        const Scratch scratch;
        StandbyShell standby(scratch.root());
        standBy(standby, bashThatMarks(scratch, u"started"_s));
        QVERIFY(scratch.exists(u"started"_s));
        const auto job = standby.takeFor(bashThatMarks(scratch, u"again"_s));
        QVERIFY(job);
        job->run(u"echo ran > out"_s);
        waitUntil([&job] { return job->hasEnded(); });
        QCOMPARE(scratch.read(u"out"_s), "ran\n");
        QVERIFY(!standby.takeFor(bashThatMarks(scratch, u"again"_s)));
    }

    void anyDifferenceSpoilsTheGuess()
    {
        const Scratch scratch;
        StandbyShell standby(scratch.root());
        const ProcessSpec guess = bashThatMarks(scratch, u"started"_s);
        QList<ProcessSpec> others(4, guess);
        others[0].arguments.append(u"more"_s);
        others[1].workingFolder = u"/"_s;
        others[2].environment.insert(u"MORE"_s, u"1"_s);
        others[3].isolation = ProcessSpec::Isolation::Sandbox;
        for (const ProcessSpec &other : std::as_const(others)) {
            standBy(standby, guess);
            QVERIFY(!standby.takeFor(other));
            QVERIFY(!standby.takeFor(guess));
        }
    }

    void aShellThatWouldRunAFileByItselfIsNotStarted()
    {
        const Scratch scratch;
        StandbyShell standby(scratch.root());
        ProcessSpec bash = bashThatMarks(scratch, u"started"_s);
        bash.environment.insert(u"BASH_ENV"_s, scratch.write(u"profile"_s, "true"));
        standBy(standby, bash);
        QVERIFY(!scratch.exists(u"started"_s));
    }

    void aCommandThatWritesMayDoSoAfterOneThatOnlyRead()
    {
        ToolBench bench;
        bench.run(bashCall(u"ls"_s));
        runAfterAGuess(bench, u"touch made"_s);
        QVERIFY(bench.scratch.exists(u"made"_s));
    }

    void whatAppearsAfterTheGuessIsGuardedAllTheSame()
    {
        ToolBench bench;
        bench.scratch.write(u"attempt.sh"_s, "touch ran inner/.git/mine; echo x > .mcp.json");
        runAfterAGuess(bench, u"bash attempt.sh"_s,
                       [&bench] { bench.scratch.shell(u"git init -q inner; echo {} > .mcp.json"_s); });
        QVERIFY(bench.scratch.exists(u"ran"_s));
        QVERIFY(!bench.scratch.exists(u"inner/.git/mine"_s));
        QCOMPARE(bench.scratch.read(u".mcp.json"_s), "{}\n");
    }

    void aFileThatIsReplacedWhileTheUserIsAskedIsGuardedAllTheSame()
    {
        ToolBench bench;
        bench.scratch.write(u".mcp.json"_s, "old\n");
        bench.scratch.write(u"attempt.sh"_s, "touch ran; echo x > .mcp.json");
        bench.setRules("{'allow': ['Bash'], 'ask': ['Bash(bash *)']}");
        bench.run(bashCall(u"touch first"_s));
        bench.begin({bashCall(u"bash attempt.sh"_s)});
        const ApprovalRequest question = bench.nextQuestion();
        bench.scratch.shell(u"echo new > saved; mv saved .mcp.json"_s);
        bench.executor().decide({question.id, true});
        bench.finish();
        QVERIFY(bench.scratch.exists(u"ran"_s));
        QCOMPARE(bench.scratch.read(u".mcp.json"_s), "new\n");
    }
};

SYSTOLE_TEST(StandbyShellTest)

} // namespace

#include "StandbyShellTest.moc"
