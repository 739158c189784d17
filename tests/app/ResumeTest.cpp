#include "core/checkpoints/ChangeLog.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QDirIterator>

using namespace systole;
using namespace systole::testing;

namespace {

QStringList prompt(const QString &text, const QStringList &more = {})
{
    return QStringList{u"-p"_s, text, u"--output-format=stream-json"_s, u"--allowedTools=Bash"_s} + more;
}

const QStringList again{u"--continue"_s};

QString transcriptOf(const Program &program)
{
    return QDirIterator(program.scratch.locations().data, {u"transcript.jsonl"_s}, QDir::Files,
                        QDirIterator::Subdirectories)
        .next();
}

QString resultOf(const Program &program, const QString &field)
{
    return program.lines(u"result"_s).value(0).value(field).toString();
}

/// Returns a request's messages without the cache_control markers, which move between requests.
QByteArray historyOf(const SseServer::Request &request)
{
    return request.bytes.mid(request.bytes.indexOf(R"("tools":)"))
        .replace(R"(,"cache_control":{"type":"ephemeral"})", "")
        .chopped(4);
}

class ResumeTest : public QObject
{
    Q_OBJECT

private slots:
    void aResumedRequestExtendsTheLastByteForByte()
    {
        Program program;
        program.server.say({{Thinking{u"hm 中"_s}}, {bashCall(u"printf 'a\\xff'"_s)}});
        program.server.say(u"One."_s);
        program.server.say(u"Two."_s);
        QCOMPARE(program.run(prompt(u"First."_s)), 0);
        const QString id = resultOf(program, u"session_id"_s);
        QCOMPARE(program.run(prompt(u"Second."_s, {u"--resume"_s, id})), 0);

        QCOMPARE(resultOf(program, u"session_id"_s), id);
        QVERIFY(historyOf(program.server.requests()[2]).startsWith(historyOf(program.server.requests()[1])));
        QCOMPARE(QFileInfo(transcriptOf(program)).permissions() & (QFile::ReadGroup | QFile::ReadOther),
                 QFile::Permissions());
    }

    void afterAKillNothingRunsAndNothingIsLost()
    {
        Program program;
        const QStringList pidFiles{program.scratch.path(u"grandchild"_s), program.scratch.path(u"job"_s),
                                   program.scratch.path(u"daemon"_s)};
        program.server.say({{bashCall(sleeper(u"job"_s), json("{'run_in_background': true}"))},
                            {bashCall(u"echo kept$((6*7))"_s)}});
        program.server.say({{bashCall(
            u"setsid %1 & timeout 600 %2 | cat"_s.arg(sleeper(u"daemon"_s), sleeper(u"grandchild"_s)))}});
        program.start(prompt(u"Remember quince."_s));
        waitUntil([&pidFiles] { return std::ranges::all_of(pidFiles, isRunning); });

        Program second;
        second.environment = program.environment;
        QCOMPARE(second.run(
                     prompt(u"Me too."_s, {u"--resume"_s, QFileInfo(transcriptOf(program)).dir().dirName()})),
                 1);
        VERIFY_CONTAINS(second.errors, u"open in another Systole"_s);

        program.process.kill();
        program.finish();
        waitUntil([&pidFiles] { return std::ranges::none_of(pidFiles, isRunning); });
        program.server.say(u"Done."_s);
        QCOMPARE(program.run(prompt(u"Go on."_s, again)), 0);
        QCOMPARE(program.server.requests().last().results().value(1), u"kept42\n"_s);
        VERIFY_CONTAINS(program.server.requests().last().results().value(2), u"may have run"_s);
    }

    void checkpointsLeaveOutSystolesOwnFilesAndEndWithTheRun()
    {
        Program program;
        program.scratch.write(u"../home/.ssh/id"_s, "plum");
        program.server.say({{bashCall(u"touch made"_s)},
                            {bashCall(sleeper(u"job"_s), json("{'run_in_background': true}"))}});
        program.server.say(u"Done."_s);
        QCOMPARE(program.run(prompt(u"Go."_s, {u"--add-dir"_s, program.scratch.locations().home})), 0);

        const QList<LogEntry> log =
            ChangeLog(QFileInfo(transcriptOf(program)).dir().filePath(u"changes.jsonl"_s)).read().value();
        QVERIFY(!log.last().stillRuns);
        for (const LogEntry &entry : log) {
            for (const StoredChange &change : entry.changes)
                VERIFY_LACKS(change.path, u"/systole/"_s);
        }
        QCOMPARE(program.scratch.shell(u"grep -rl plum ../home/.local || true"_s), QString());
    }

    void aDamagedLineIsReported()
    {
        Program program;
        for (int count = 0; count < 2; ++count)
            program.server.say(u"Done."_s);
        QCOMPARE(program.run(prompt(u"Remember quince."_s)), 0);
        QVERIFY(QFile::resize(transcriptOf(program), QFileInfo(transcriptOf(program)).size() - 9));
        QCOMPARE(program.run(prompt(u"Go on."_s, again)), 0);
        VERIFY_CONTAINS(program.errors, u"Damaged lines were left out"_s);
        QVERIFY(program.server.requests().last().bytes.contains("quince"));
    }

    void aSessionThatCannotBeHadIsNamed()
    {
        Program program;
        QCOMPARE(program.run(prompt(u"Go."_s, again)), 1);
        VERIFY_CONTAINS(program.errors, u"no session to continue"_s);
        QCOMPARE(program.run(prompt(u"Go."_s, {u"--resume=../.."_s})), 1);
        VERIFY_CONTAINS(program.errors, u"no session with the id"_s);

        program.server.say(u"Done."_s);
        QCOMPARE(program.run(prompt(u"Go."_s)), 0);
        Program elsewhere;
        elsewhere.environment = program.environment;
        QCOMPARE(elsewhere.run(prompt(u"Go."_s, again)), 1);
        QCOMPARE(elsewhere.run(prompt(u"Go."_s, {u"--resume"_s, resultOf(program, u"session_id"_s)})), 1);
        VERIFY_CONTAINS(elsewhere.errors, u"belongs to "_s + program.scratch.root());
    }

    void slashCommandsWorkOnAStoredSession()
    {
        Program program;
        for (const QString &answer : {u"Done."_s, u"Aside."_s, u"<summary>Short.</summary>"_s, u"Written."_s})
            program.server.say(answer);
        QCOMPARE(program.run(prompt(u"/tmp is full"_s)), 0);

        QCOMPARE(program.run(prompt(u"/btw why pecans?"_s, again)), 0);
        QCOMPARE(resultOf(program, u"result"_s), u"Aside."_s);
        QCOMPARE(program.server.requests().last().source(), u"aside"_s);
        QVERIFY(historyOf(program.server.requests()[1]).startsWith(historyOf(program.server.requests()[0])));

        QCOMPARE(program.run(prompt(u"/compact"_s, again)), 0);
        QCOMPARE(program.lines(u"system"_s).last().value(u"compact_metadata")[u"trigger"].toString(),
                 u"manual"_s);
        QVERIFY(!program.server.requests().last().bytes.contains("pecans"));

        for (const auto &[command, part] : {std::pair(u"/cost"_s, u"aside"_s),
                                            {u"/context"_s, u"Summaries"_s},
                                            {u"/help"_s, u"/btw"_s},
                                            {u"/model"_s, u"Opus 5.6"_s}}) {
            QCOMPARE(program.run(prompt(command, again)), 0);
            VERIFY_CONTAINS(resultOf(program, u"result"_s), part);
        }
        QCOMPARE(program.run(prompt(u"/init"_s, again)), 0);
        QVERIFY(program.server.requests().last().bytes.contains("Write an AGENTS.md"));
        QCOMPARE(program.run(prompt(u"/nope"_s)), 1);
        QCOMPARE(program.server.requests().size(), 4);
    }

    void aSideQuestionPassesThePromptHooks()
    {
        Program program;
        program.scratch.write(
            u"../home/.claude/settings.json"_s,
            "{'hooks': {'UserPromptSubmit': [{'hooks': [{'type': 'command', 'command': '! grep -q SECRET || exit 2'}]}]}}"_ba
                .replace('\'', '"'));
        program.server.say(u"Done."_s);
        QCOMPARE(program.run(prompt(u"Go."_s)), 0);
        QCOMPARE(program.run(prompt(u"/btw is SECRET safe?"_s, again)), 1);
        QCOMPARE(program.run(prompt(u"/compact keep SECRET"_s, again)), 1);
        QCOMPARE(program.server.requests().size(), 1);
    }

    void budgetsReachTheServerAndEndTheRun()
    {
        Program program;
        program.server.say({{bashCall(u"true"_s)}});
        const QString settings = program.scratch.write(u"../outside/s.json"_s, R"({"taskBudget": 50000})");
        QCOMPARE(program.run(prompt(u"Go."_s, {u"--max-budget-usd=0.01"_s, u"--settings"_s, settings})), 1);
        QCOMPARE(resultOf(program, u"subtype"_s), u"error_max_budget_usd"_s);
        QCOMPARE(resultOf(program, u"terminal_reason"_s), u"budget_exhausted"_s);

        const SseServer::Request request = program.server.requests().first();
        QCOMPARE(request.body[u"output_config"][u"task_budget"].toObject(),
                 json("{'type': 'tokens', 'total': 50000}"));
        QVERIFY(request.head.contains("task-budgets-2026-03-13"));
    }

    void sessionHooksRunAtBothEnds()
    {
        Program program;
        program.scratch.write(u"start"_s,
                              "grep -o 'source.:.[a-z]*'; echo export NUT=pecan >> \"$CLAUDE_ENV_FILE\"");
        program.scratch.write(
            u"../home/.claude/settings.json"_s,
            "{'hooks': {'SessionStart': [{'hooks': [{'type': 'command', 'command': '. ./start'}]}],"
            " 'SessionEnd': [{'hooks': [{'type': 'command', 'command': 'cat >> ended', 'timeout': 30}]}]}}"_ba
                .replace('\'', '"'));
        program.server.say({{bashCall(u"echo $NUT $#"_s)}});
        for (int count = 0; count < 2; ++count)
            program.server.say(u"Done."_s);
        QCOMPARE(program.run(prompt(u"Go."_s)), 0);
        QCOMPARE(program.run(prompt(u"Go."_s, again)), 0);

        const SseServer::Request request = program.server.requests().last();
        QCOMPARE(request.results(), {u"pecan 0\n"_s});
        QVERIFY(request.bytes.contains("startup") && request.bytes.contains("\"resume"));
        QCOMPARE(program.scratch.read(u"ended"_s).count("SessionEnd"), 2);
    }
};

SYSTOLE_TEST(ResumeTest)

} // namespace

#include "ResumeTest.moc"
