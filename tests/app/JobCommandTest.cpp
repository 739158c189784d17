#include "core/base/Json.h"
#include "core/extensions/Schedule.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/ScriptedMcp.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

struct JobProgram : Program {
    JobProgram() { environment.insert(u"DBUS_SESSION_BUS_ADDRESS"_s, u"disabled:"_s); }

    void addJob(const QByteArray &text) const
    {
        scratch.write(u"../home/.config/systole/jobs/jam.md"_s, text);
    }
    int job(const QStringList &arguments) { return run(QStringList{u"job"_s} + arguments); }
    QJsonObject state() const
    {
        return QJsonDocument::fromJson(
                   scratch.shell(u"cat ../home/.local/share/systole/jobs/*/jam/state.json"_s).toUtf8())
            .object();
    }
    /// Runs the program a second time while this one still runs, and returns its exit code and its output.
    QString runBeside(const QStringList &arguments) const
    {
        QProcess other;
        other.setProcessEnvironment(environment);
        other.setWorkingDirectory(scratch.root());
        other.setProcessChannelMode(QProcess::MergedChannels);
        other.setStandardInputFile(QProcess::nullDevice());
        other.start(process.program(), arguments);
        waitUntil([&other] { return other.state() == QProcess::NotRunning; });
        return u"%1 %2"_s.arg(QString::number(other.exitCode()), QString::fromUtf8(other.readAll()));
    }
    void fakeSystemctl(int exitCode)
    {
        scratch.write(u"../outside/bin/systemctl"_s,
                      "#!/bin/sh\necho \"$@\" >> \"$HOME/systemctl.log\"\nexit "
                          + QByteArray::number(exitCode));
        scratch.shell(u"chmod +x ../outside/bin/systemctl"_s);
        environment.insert(u"PATH"_s, scratch.path(u"../outside/bin"_s) + u":/usr/bin:/bin"_s);
    }
};

class JobCommandTest : public QObject
{
    Q_OBJECT

private slots:
    void aJobLeavesACheckedDraftAndItsState()
    {
        JobProgram run;
        run.scratch.write(u".gitignore"_s, "deps/\n");
        run.addJob("\xef\xbb\xbf---\r\ndescription: Make jam\r\narguments: fruit, jars=2\r\nmodel: "
                   "claude-haiku-4-5\r\ndisallowed-tools: WebFetch\r\n"
                   "check: touch junk && test -e deps/sugar && grep -q quince jam\r\n---\r\nBoil $fruit for "
                   "${jars} jars at $5.");
        run.server.say({{bashCall(u"mkdir deps; touch deps/sugar; echo plum > jam"_s)}});
        run.server.say(u"Boiled."_s);
        run.server.say({{bashCall(u"echo quince > jam"_s)}});
        run.server.say(u"**Made** quince jam.\nMore."_s);
        QCOMPARE(run.job({u"run"_s, u"jam"_s, u"red $jars"_s}), 0);
        VERIFY_CONTAINS(run.sent(0), u"Boil red $jars for 2 jars at $5."_s);
        VERIFY_CONTAINS(run.sent(0), u"claude-haiku-4-5"_s);
        VERIFY_LACKS(run.sent(0), u"\"WebFetch\""_s);
        VERIFY_CONTAINS(run.sent(2), u"Exit code 1"_s);
        QVERIFY(!run.scratch.exists(u"jam"_s));
        QCOMPARE(run.job({u"run"_s, u"jam"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"fruit [jars]"_s);
        const QJsonObject state = run.state();
        QCOMPARE(state[u"state"].toString(), u"done"_s);
        QCOMPARE(state[u"reason"].toString(), u"Made quince jam."_s);
        QCOMPARE(state[u"files"].toInt(), 1);
        QCOMPARE(run.job({u"status"_s, u"jam"_s}), 0);
        QCOMPARE(run.output.split(u'\t').mid(0, 3),
                 (QStringList{u"jam"_s, u"done"_s, state[u"session_id"].toString()}));
        QCOMPARE(run.run({u"draft"_s, u"apply"_s, state[u"session_id"].toString()}), 0);
        QCOMPARE(run.scratch.read(u"jam"_s), "quince\n");
    }

    void eachEndHasItsStateAndExitCode_data()
    {
        QTest::addColumn<QByteArray>("fields");
        QTest::addColumn<QString>("answer");
        QTest::addColumn<int>("exitCode");
        QTest::addColumn<QString>("reason");
        QTest::newRow("question") << QByteArray() << u"NEEDS INPUT: Which fruit?"_s << 2 << u"Which fruit?"_s;
        QTest::newRow("given up") << QByteArray() << u"FAILED: No pot."_s << 1 << u"No pot."_s;
        QTest::newRow("denied") << QByteArray() << u"Fine."_s << 2 << u"not allowed"_s;
        QTest::newRow("check") << "check: exit 7\n"_ba << u"Fine."_s << 1 << u"exit code 7"_s;
        QTest::newRow("cap") << "max-budget-usd: 0.0001\n"_ba << u"Fine."_s << 1 << u"cap"_s;
        QTest::newRow("misspelt") << "max-budget: 1\n"_ba << QString() << 1 << u"no field “max-budget”"_s;
    }

    void eachEndHasItsStateAndExitCode()
    {
        QFETCH(QByteArray, fields);
        QFETCH(QString, answer);
        QFETCH(int, exitCode);
        JobProgram run;
        run.addJob("---\ndescription: Jam\n" + fields + "---\nBoil.");
        run.server.say({{bashCall(u"true; touch x"_s, {{u"dangerouslyDisableSandbox"_s, true}})}});
        run.server.lastWords = answer;
        QCOMPARE(run.job({u"run"_s, u"jam"_s}), exitCode);
        QCOMPARE(run.state()[u"state"].toString(), exitCode == 2 ? u"needs_input"_s : u"failed"_s);
        QFETCH(QString, reason);
        VERIFY_CONTAINS(run.state()[u"reason"].toString(), reason);
    }

    void runsNeverOverlapAndAKilledOneCountsAsFailed()
    {
        JobProgram run;
        run.addJob("Boil.");
        run.server.say({{Text{u"Stirring."_s}}, {writeCall(u"jam"_s, u"x"_s)}});
        run.server.add({.holdAt = 0});
        run.start({u"job"_s, u"run"_s, u"jam"_s});
        waitUntil(
            [&run] { return run.server.requests().size() == 2 && run.state()[u"reason"] == u"Stirring."_s; });
        VERIFY_CONTAINS(run.runBeside({u"job"_s, u"run"_s, u"jam"_s}),
                        u"3 systole: The job “jam” is running already"_s);
        VERIFY_CONTAINS(run.runBeside({u"job"_s, u"status"_s}), u"\tworking\t"_s);
        run.process.kill();
        run.finish();
        QCOMPARE(run.job({u"status"_s}), 0);
        QCOMPARE(run.state()[u"state"].toString(), u"failed"_s);
    }

    void aJobWhoseTeammateFailsIsNotDone()
    {
        JobProgram run;
        run.addJob("Boil.");
        run.server.say({{teammateCall(u"cook"_s, u"Stir"_s)}});
        run.server.lastWords = u"Done."_s;
        QCOMPARE(run.job({u"run"_s, u"jam"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"teammate cook stay in its own draft"_s);
    }

    void aProjectsJobNeedsTrust()
    {
        JobProgram run;
        run.fakeSystemctl(0);
        run.scratch.write(u".systole/jobs/jam.md"_s, "---\nschedule: hourly\n---\nBoil.");
        run.server.lastWords = u"Done."_s;
        QCOMPARE(run.job({u"run"_s, u"jam"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"not trusted"_s);
        QCOMPARE(run.run({u"config"_s}), 0);

        VERIFY_CONTAINS(run.output.section(u"NOT IN EFFECT"_s, 1), u"The job jam"_s);
        QCOMPARE(run.job({u"schedule"_s, u"jam"_s, u"--trust"_s}), 1);
        QVERIFY(run.server.requests().isEmpty() && !run.scratch.exists(u"../home/systemctl.log"_s));
        QCOMPARE(run.job({u"run"_s, u"jam"_s, u"--trust"_s}), 0);
    }

    void aTimerIsInstalledAndRemovedOnlyWhenAsked()
    {
        JobProgram run;
        run.addJob("---\nschedule: Monday, thu 7:05\n---\nBoil.");
        run.fakeSystemctl(1);
        QCOMPARE(run.job({u"schedule"_s, u"jam"_s}), 0);
        VERIFY_CONTAINS(run.output, u"\n5 7 * * 1,4 cd '%1' && env "_s.arg(run.scratch.root()));
        QCOMPARE(run.job({u"list"_s}), 0);
        VERIFY_CONTAINS(run.output, u"(off)"_s);

        run.fakeSystemctl(0);
        QCOMPARE(run.job({u"schedule"_s, u"jam"_s}), 0);
        const QString units = run.scratch.shell(u"cat ../home/.config/systemd/user/*"_s);
        VERIFY_CONTAINS(units, u"OnCalendar=Mon,Thu *-*-* 07:05:00"_s);
        VERIFY_CONTAINS(units, u"systole' 'job' 'run' '--' 'jam'"_s.replace(u'\'', u'"'));
        VERIFY_LACKS(units, run.key);
        VERIFY_CONTAINS(QString::fromUtf8(run.scratch.read(u"../home/systemctl.log"_s)),
                        u"--user enable systole-job-jam-"_s);
        QCOMPARE(run.job({u"unschedule"_s, u"jam"_s}), 0);
        QCOMPARE(run.scratch.shell(u"ls ../home/.config/systemd/user"_s).trimmed(), QString());
    }

    void schedulesAreReadStrictly()
    {
        QCOMPARE(Schedule::parse(u"weekdays 18:30"_s)->asCronFields(), u"30 18 * * 1,2,3,4,5"_s);
        QCOMPARE(Schedule::parse(u"Daily 00:00"_s)->asCalendarEvent(), u"*-*-* 00:00:00"_s);
        for (const QString &text :
             u"|daily|07:30|daily 25:00|mo 07:30|daily mon 07:30|0 7 * * 1"_s.split(u'|'))
            QVERIFY2(!Schedule::parse(text), qPrintable(text));
    }

    void anExclusiveServerHasOneHolderUntilItsProcessDies()
    {
        JobProgram run;
        QJsonObject entry = ScriptedMcp::entry();
        entry.insert(u"exclusive", true);
        run.scratch.write(u"../home/.config/systole/mcp.json"_s,
                          toJson({{u"mcpServers"_s, QJsonObject{{u"screen"_s, entry}}}}));
        const QStringList flags{u"--allowedTools"_s, u"mcp__screen"_s};
        const auto click = [] { return call(u"mcp__screen__echo"_s, {{u"text"_s, u"click"_s}}); };
        run.server.say({{click()}});
        run.server.add({.holdAt = 0});
        run.start(QStringList{u"-p"_s, u"First"_s} + flags);
        waitUntil([&run] { return run.server.requests().size() == 2; });
        run.server.say({{click()}});
        run.server.say(u"Done."_s);
        run.runBeside(QStringList{u"-p"_s, u"Second"_s} + flags);
        VERIFY_CONTAINS(run.results().first(), u" in %1 has it"_s.arg(run.scratch.root()));
        run.process.kill();
        run.finish();
        QCOMPARE(run.ask(u"Third"_s, {click()}, flags), 0);
        QCOMPARE(run.results(), {u"CLICK"_s});
    }
};

SYSTOLE_TEST(JobCommandTest)

} // namespace

#include "JobCommandTest.moc"
