#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <csignal>

using namespace systole;
using namespace systole::testing;

namespace {

QStringList streaming(const QStringList &more = {})
{
    return QStringList{u"-p"_s, u"Go."_s, u"--output-format"_s, u"stream-json"_s} + more;
}

class HeadlessTest : public QObject
{
    Q_OBJECT

private slots:
    void printsTheAnswerAndAppendsPipedInput()
    {
        Program program;
        program.scratch.write(u"AGENTS.md"_s, "Indent with walnuts.");
        program.server.say(u"中文 🙂"_s);
        QCOMPARE(program.run({u"-p"_s, u"- explain this"_s}, "\xef\xbb\xbfline 1\r\nline 2"), 0);
        QCOMPARE(program.output, u"中文 🙂\n"_s);
        QCOMPARE(program.errors, QString());

        const QString request = QString::fromUtf8(program.server.requests().first().bytes);
        VERIFY_CONTAINS(request, uR"("- explain this\n\nline 1\nline 2")"_s);
        VERIFY_CONTAINS(request, u"walnuts"_s);
        VERIFY_CONTAINS(request, u"Today is "_s);
        VERIFY_LACKS(request, uR"("ttl")"_s);
    }

    void theModelIsToldOfTheToolchains()
    {
        Program program;
        program.scratch.write(u"Makefile"_s, "all:\r\ncheck: all\r\ntest := 1\r\n");
        program.scratch.write(u"web app/Makefile"_s, {});
        program.scratch.write(u"web app/package.json"_s,
                              "\xef\xbb\xbf"
                              R"({"scripts": {"test": "x", "deploy": "y"}})");
        program.scratch.write(u"web app/pnpm-lock.yaml"_s, {});
        QCOMPARE(program.ask(u"Go"_s), 0);
        VERIFY_CONTAINS(program.sent(), u"Makefile: make check"_s);
        VERIFY_CONTAINS(program.sent(), u"web app/package.json: pnpm run test"_s);
        for (const QString &part : {u"make test"_s, u"deploy"_s, u"app/Makefile"_s})
            VERIFY_LACKS(program.sent(), part);
    }

    void theModelSeesItsDraftAndIsKeptFromTheRealFiles()
    {
        Program program;
        program.scratch.write(u"a"_s, "one\n");
        program.scratch.shell(
            u"git init -q; git add -A; git -c user.name=A -c user.email=a@b commit -qm one; echo mine > users"_s);
        program.draft({bashCall(u"echo two > a; printf 'walnut\\0' > binary"_s), call(u"DraftDiff"_s, {}),
                       bashCall(u"git restore a"_s), bashCall(u"git stash"_s)});
        VERIFY_CONTAINS(program.results().at(1), u"-one\n+two\n"_s);
        VERIFY_LACKS(program.results().at(1), u"mine"_s);
        VERIFY_LACKS(program.results().at(1), u"walnut"_s);
        VERIFY_CONTAINS(program.results().at(2), u"git show HEAD:"_s);
        VERIFY_CONTAINS(program.results().at(3), u"git show HEAD:"_s);
        VERIFY_LACKS(program.results().at(2), u"dangerouslyDisableSandbox"_s);
    }

    void streamsOneLineForEachBlock()
    {
        Program program;
        program.server.refuse(429, {}, "retry-after: 0\r\n");
        program.server.say({{Thinking{u"hm"_s}}, {Text{u"Writing."_s}}, {writeCall(u"a"_s, u"x"_s)}});
        program.server.say(u"Denied."_s);
        QCOMPARE(program.run(streaming({u"--include-partial-messages"_s})), 0);

        const QList<QJsonObject> system = program.lines(u"system"_s);
        QCOMPARE(system[0][u"cwd"].toString(), program.scratch.root());
        QCOMPARE(system[1][u"error_status"].toInt(), 429);
        const QList<QJsonObject> assistant = program.lines(u"assistant"_s);
        QCOMPARE(assistant.size(), 4);
        QCOMPARE(assistant[0][u"message"][u"id"], assistant[2][u"message"][u"id"]);
        QCOMPARE(assistant[2][u"message"][u"content"][0][u"input"].toObject(),
                 json("{'file_path': 'a', 'content': 'x'}"));
        QVERIFY(program.lines(u"user"_s).at(0)[u"message"][u"content"][0][u"is_error"].toBool());
        QCOMPARE(program.lines(u"stream_event"_s).at(0)[u"event"][u"type"].toString(), u"message_start"_s);

        const QJsonObject result = program.lines(u"result"_s).first();
        QCOMPARE(result[u"session_id"], system[0][u"session_id"]);
        QCOMPARE(result[u"result"].toString(), u"Denied."_s);
        QCOMPARE(result[u"terminal_reason"].toString(), u"completed"_s);
        QCOMPARE(result[u"num_turns"].toInt(), 2);
        QCOMPARE(result[u"total_cost_usd"].toDouble(), 2 * (0.002 + 0.0003 + 0.01));
        QCOMPARE(result[u"permission_denials"][0][u"tool_name"].toString(), u"Write"_s);
        QVERIFY(!program.scratch.exists(u"a"_s));
    }

    void anAnswerCutByTheOutputLimitIsPrintedWhole()
    {
        Program program;
        program.server.add({sse({{Text{u"lost"_s}}}, u"max_tokens"_s)});
        program.server.add({sse({{Text{u"One, "_s}}}, u"max_tokens"_s)});
        program.server.say(u"two."_s);
        QCOMPARE(program.run({u"-p"_s, u"Count."_s}), 0);
        QCOMPARE(program.output, u"One, two.\n"_s);
    }

    void theModelHearsOnceOfAFileThatChangedBehindItsBack()
    {
        Program program;
        program.scratch.write(u"theirs"_s, "1");
        program.server.say(
            {{readCall(u"theirs"_s)}, {writeCall(u"mine"_s, u"1"_s)}, {bashCall(u"echo 2 >> theirs"_s)}});
        program.server.say({{bashCall(u"echo 3 >> theirs"_s)}});
        program.server.say(u"Done."_s);
        QCOMPARE(program.run(streaming({u"--allowedTools=Bash,Edit"_s})), 0);
        QCOMPARE(program.server.requests().last().bytes.count("since you last saw them"), 1);
        QVERIFY(program.server.requests().last().bytes.contains("rely on it:\\ntheirs\\n<"));
    }

    void noCommandCanFindTheKey()
    {
        Program program;
        program.server.say({{bashCall(u"env; cat /proc/{$$,$PPID}/environ | tr '\\0' '\\n'"_s)}});
        program.server.say(u"Done."_s);
        QCOMPARE(program.run(streaming({u"--allowedTools"_s, u"Read,Bash"_s})), 0);
        QCOMPARE(program.server.requests().last().results().first().count(u"\nLANG="), 2);
        VERIFY_LACKS(program.output, program.key);
    }

    void aCommandGetsOnlyTheUsersOwnSettingsForQt()
    {
        Program program;
        const ToolCall echo = bashCall(u"echo \"is:$QT_NO_THREADED_GLIB.\""_s);
        QCOMPARE(program.ask(u"Go"_s, {echo}, {u"--allowedTools"_s, u"Bash"_s}), 0);
        VERIFY_CONTAINS(program.sent(), u"is:."_s);
        program.environment.insert(u"QT_NO_THREADED_GLIB"_s, u"1"_s);
        QCOMPARE(program.ask(u"Go"_s, {echo}, {u"--allowedTools"_s, u"Bash"_s}), 0);
        VERIFY_CONTAINS(program.sent(), u"is:1."_s);
    }

    void aFailureOfTheApiIsAResult()
    {
        Program program;
        for (int count = 0; count < 2; ++count)
            program.server.refuse(401, u"invalid x-api-key"_s);
        QCOMPARE(program.run({u"-p"_s, u"Go."_s, u"--output-format=json"_s}), 1);
        QCOMPARE(program.output.count(u'\n'), 1);
        const QJsonObject result = program.lines(u"result"_s).first();
        QVERIFY(result[u"is_error"].toBool());
        QCOMPARE(result[u"terminal_reason"].toString(), u"model_error"_s);
        VERIFY_CONTAINS(result[u"result"].toString(), u"The API key was refused"_s);
    }

    void signalsEndTheCommandsToo_data()
    {
        QTest::addColumn<int>("number");
        QTest::addColumn<int>("results");
        QTest::newRow("SIGINT") << SIGINT << 1;
        QTest::newRow("SIGTERM") << SIGTERM << 0;
    }

    void signalsEndTheCommandsToo()
    {
        QFETCH(int, number);
        Program program;
        const QString pidFile = program.scratch.path(u"pid"_s);
        program.server.say({{bashCall(
            u"python3 -c 'import os; os.mkdir(\".claude\")'; %1 & wait"_s.arg(sleeper(u"pid"_s)))}});
        program.start(streaming({u"--allowedTools"_s, u"Bash"_s}));
        waitUntil([&pidFile] { return isRunning(pidFile); });
        ::kill(program.process.processId(), number);

        QCOMPARE(program.finish(), 128 + number);
        QTEST(int(program.lines(u"result"_s).size()), "results");
        QVERIFY(program.scratch.exists(u".claude.from-sandbox"_s));
        waitUntil([&pidFile] { return !isRunning(pidFile); });
    }

    void aBadStartSaysWhatToDo_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("needs a prompt") << QStringList{u"-p"_s};
        QTest::newRow("Unknown option") << QStringList{u"--nope"_s};
        QTest::newRow("too many arguments") << QStringList{u"-p"_s, u"fix"_s, u"it"_s};
        QTest::newRow("--max-turns must be") << streaming({u"--max-turns=x"_s});
        QTest::newRow("--permission-mode must be one of") << streaming({u"--permission-mode=yolo"_s});
        QTest::newRow("not a valid rule") << streaming({u"--allowedTools=Bash("_s});
        QTest::newRow("absent.json does not exist") << streaming({u"--settings=absent.json"_s});
        QTest::newRow("Set ANTHROPIC_API_KEY") << streaming();
        QTest::newRow("no display") << QStringList();
    }

    void aBadStartSaysWhatToDo()
    {
        QFETCH(QStringList, arguments);
        Program program;
        program.environment.remove(u"ANTHROPIC_API_KEY"_s);
        QCOMPARE(program.run(arguments), 1);
        VERIFY_CONTAINS(program.errors, QString::fromUtf8(QTest::currentDataTag()));
        QCOMPARE(program.output, QString());
    }
};

SYSTOLE_TEST(HeadlessTest)

} // namespace

#include "HeadlessTest.moc"
