#include "core/mcp/McpServer.h"
#include "tests/support/Calls.h"
#include "tests/support/FakeClock.h"
#include "tests/support/Scratch.h"
#include "tests/support/ScriptedMcp.h"
#include "tests/support/Sleeper.h"
#include "tests/support/SseServer.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

using namespace systole;
using namespace systole::testing;
using namespace std::chrono_literals;

namespace {

using State = McpStatus::State;

struct Bench {
    /// With "http " in front of the habit it is served on loopback: as events, unless that is "http json".
    explicit Bench(const QString &habit)
        : script(habit.section(u' ', -1))
    {
        entry.folder = scratch.root();
        if (habit.startsWith(u"http")) {
            entry.url = http.url();
            entry.headers = {{u"Authorization"_s, u"Bearer pecan"_s}};
        } else {
            entry.command = ScriptedMcp::entry()[u"command"].toString();
            entry.arguments = {habit};
        }
        http.route = [this, isJson = habit.endsWith(u"json")](const SseServer::Request &request) {
            return serve(request, isJson);
        };
    }

    SseServer::Answer serve(const SseServer::Request &request, bool isJson)
    {
        heard.append(request);
        // The stream for what comes unasked is opened at no set time.
        if (!interruptions.isEmpty()
            && (request.head.startsWith("POST") || request.head.toLower().contains("last-event-id")))
            return interruptions.takeFirst();
        if (!request.head.startsWith("POST"))
            return {.status = 405};
        const auto answers = script.answer(request.body);
        if (!answers || !request.body.contains(u"id"))
            return {.status = answers ? 202 : 0};
        const QByteArray session =
            request.body[u"method"] == u"initialize"_s ? "Mcp-Session-Id: almond\r\n" : "";
        if (isJson && !answers->isEmpty())
            return {answers->last(), 200, session + "Content-Type: application/json\r\n"};
        return {"data: " + answers->join("\n\ndata: ") + "\n\n", 200, session + events,
                answers->isEmpty() ? 0 : -1};
    }

    State start()
    {
        server.emplace(entry, clock);
        server->start();
        waitFor(server->settled());
        return server->state();
    }

    QFuture<McpAnswer> begin(const QString &tool, const QByteArray &arguments = "{}")
    {
        return server->call(*std::ranges::find(server->tools(), tool, &McpToolInfo::name), json(arguments),
                            stop.get_token());
    }

    QString call(const QString &tool, const QByteArray &arguments = "{}")
    {
        const McpAnswer answer = waitFor(begin(tool, arguments));
        return answer ? answer->value[u"content"][0][u"text"].toString() : answer.error().message;
    }

    void waitForLog(const QString &part)
    {
        waitUntil([&] { return server->status().log.contains(part); });
    }

    QString lastHead() const { return QString::fromUtf8(heard.last().head); }

    const QByteArray events = "Content-Type: text/event-stream\r\n";
    Scratch scratch;
    FakeClock clock;
    ScriptedMcp script;
    SseServer http;
    QList<SseServer::Request> heard;
    QList<SseServer::Answer> interruptions;
    McpEntry entry{.name = u"nuts"_s};
    std::stop_source stop;
    std::optional<McpServer> server;
};

class McpServerTest : public QObject
{
    Q_OBJECT

private slots:
    void everyKindOfServerWorks_data()
    {
        QTest::addColumn<QString>("habit");
        for (const char *habit : {"legacy", "modern", "fragile", "http legacy", "http modern"})
            QTest::newRow(habit) << QString::fromLatin1(habit);
    }

    void everyKindOfServerWorks()
    {
        QFETCH(QString, habit);
        Bench bench(habit);
        QCOMPARE(bench.start(), State::Ready);
        QCOMPARE(bench.server->status().protocol,
                 habit.endsWith(u"modern") ? u"2026-07-28"_s : u"2025-06-18"_s);
        QCOMPARE(bench.server->tools().size(), 8);
        QCOMPARE(bench.server->status().tools.at(1), u"mcp__nuts__odd_one"_s);
        VERIFY_CONTAINS(bench.server->status().log, u"is left out"_s);
        QCOMPARE(bench.server->prompts().size(), 1);
        QCOMPARE(bench.call(u"echo"_s, "{'text': 'für'}"), u"FÜR"_s);
        bench.call(u"grow"_s);
        waitUntil([&bench] { return bench.server->tools().size() == 9; });
    }

    void aServerThatPassesOverTheProbeGetsAHandshake()
    {
        Bench bench(u"silent"_s);
        bench.server.emplace(bench.entry, bench.clock);
        bench.server->start();
        bench.waitForLog(u"got server/discover"_s);
        bench.clock.advance(2s);
        waitFor(bench.server->settled());
        QCOMPARE(bench.call(u"echo"_s, "{'text': 'a'}"), u"A"_s);
        VERIFY_LACKS(bench.server->status().log, u"cancelled"_s);
    }

    void aCallCanBeStoppedOrTimeOut()
    {
        Bench bench(u"legacy"_s);
        bench.start();
        const auto slow = bench.begin(u"hang"_s);
        bench.clock.advance(10min);
        QCOMPARE(waitFor(slow).error().kind, McpError::Kind::TimedOut);
        const auto stopped = bench.begin(u"hang"_s);
        std::exchange(bench.stop, {}).request_stop();
        QCOMPARE(waitFor(stopped).error().kind, McpError::Kind::Cancelled);
        waitUntil([&bench] { return bench.server->status().log.count(u"notifications/cancelled") == 2; });
        QCOMPARE(bench.call(u"echo"_s, "{'text': 'a'}"), u"A"_s);
    }

    void aLostServerKeepsItsToolsAndStartsAgainForTheNextCall()
    {
        Bench bench(u"legacy"_s);
        bench.start();
        VERIFY_CONTAINS(bench.call(u"crash"_s), u"exit code 3"_s);
        QCOMPARE(bench.server->state(), State::Failed);
        QCOMPARE(bench.call(u"echo"_s, "{'text': 'a'}"), u"A"_s);
    }

    void oneThatCannotStartSaysWhy_data()
    {
        QTest::addColumn<QStringList>("command");
        QTest::addColumn<QString>("cause");
        QTest::newRow("missing") << QStringList{u"no-such-server"_s} << u"Is it installed?"_s;
        QTest::newRow("ends") << QStringList{u"false"_s} << u"exit code 1"_s;
        QTest::newRow("floods") << QStringList{u"cat"_s, u"/dev/zero"_s} << u"more than 16 MiB"_s;
    }

    void oneThatCannotStartSaysWhy()
    {
        QFETCH(QStringList, command);
        QFETCH(QString, cause);
        Bench bench(u"legacy"_s);
        bench.entry.command = command.takeFirst();
        bench.entry.arguments = command;
        QCOMPARE(bench.start(), State::Failed);
        VERIFY_CONTAINS(bench.server->status().problem, cause);
    }

    void noChildIsLeftBehind()
    {
        Bench bench(u"legacy"_s);
        bench.entry.arguments = {u"-c"_s,
                                 u"(%1) & %2 legacy; wait"_s.arg(sleeper(u"child"_s), bench.entry.command)};
        bench.entry.command = u"bash"_s;
        bench.start();
        waitUntil([&bench] { return isRunning(bench.scratch.path(u"child"_s)); });
        const QFuture<bool> closed = bench.server->close();
        bench.clock.advance(2s);
        waitFor(closed);
        waitUntil([&bench] { return !isRunning(bench.scratch.path(u"child"_s)); });
    }

    void legacyHttpKeepsItsSessionAndGetsANewOneIfNeedBe()
    {
        Bench bench(u"http json"_s);
        bench.start();
        for (const int status : {404, 400}) {
            bench.interruptions = {{"No valid session ID", status}};
            QCOMPARE(bench.call(u"echo"_s, "{'text': 'a'}"), u"A"_s);
        }
        for (const QString &header :
             {u"Mcp-Session-Id: almond"_s, u"Protocol-Version: 2025-06-18"_s, u"Bearer pecan"_s})
            QVERIFY(bench.lastHead().contains(header, Qt::CaseInsensitive));
        bench.interruptions = {
            {"{'error': {'message': 'session_id is required'}}"_ba.replace('\'', '"'), 400}};
        QCOMPARE(bench.call(u"echo"_s), u"session_id is required"_s);
        waitFor(bench.server->close());
        QVERIFY(bench.lastHead().startsWith(u"DELETE"));
    }

    void modernHttpRepeatsTheCallInHeaders()
    {
        Bench bench(u"http modern"_s);
        bench.start();
        QCOMPARE(bench.call(u"echo"_s, "{'text': 'a\\r\\nX: 1', 'again': true}"), u"A\r\nX: 1"_s);
        for (const QString &header :
             {u"Mcp-Method: tools/call"_s, u"Mcp-Name: echo"_s, u"Mcp-Param-Text: =?base64?YQ0KWDogMQ==?="_s})
            QVERIFY(bench.lastHead().contains(header, Qt::CaseInsensitive));
    }

    void aStreamThatBreaksOffIsTakenUp()
    {
        Bench bench(u"http legacy"_s);
        bench.start();
        bench.interruptions = {{"id: 7\nretry: 500\ndata:\n\n", 200, bench.events}};
        const auto answer = bench.begin(u"echo"_s);
        waitUntil([&bench] { return bench.interruptions.isEmpty(); });
        const QByteArray id = QByteArray::number(bench.heard.last().body[u"id"].toInt());
        bench.interruptions = {
            {QByteArray("data: {'id': " + id + ", 'result': {}}\n\n").replace('\'', '"'), 200, bench.events}};
        waitUntil([&] {
            bench.clock.advance(1ms);
            return answer.isFinished();
        });
        QVERIFY(answer.result());
        QVERIFY(bench.lastHead().contains(u"Last-Event-ID: 7", Qt::CaseInsensitive));
    }

    void aListingThatFailsLaterEndsNothing()
    {
        Bench bench(u"http legacy"_s);
        bench.start();
        bench.interruptions = {
            {"data: {\"method\": \"notifications/tools/list_changed\"}\n\n", 200, bench.events},
            {.status = 503}};
        bench.call(u"echo"_s);
        bench.waitForLog(u"cannot be listed again"_s);
        QCOMPARE(bench.server->state(), State::Ready);
        QCOMPARE(bench.server->tools().size(), 8);
    }

    void anAnswerThatIsNoJsonEndsItsCall()
    {
        Bench bench(u"legacy"_s);
        bench.entry.arguments = {
            u"-c"_s, u"%1 legacy | sed -u 's/\"ACORN\"/NaN/; s/PECAN/\\xe9/'"_s.arg(bench.entry.command)};
        bench.entry.command = u"sh"_s;
        bench.start();
        VERIFY_CONTAINS(bench.call(u"echo"_s, "{'text': 'acorn'}"), u"not valid JSON"_s);
        QCOMPARE(bench.call(u"echo"_s, "{'text': 'pecan'}"), QString(QChar::ReplacementCharacter));
    }

    void aCallIsNeverSentTwice()
    {
        Bench bench(u"http legacy"_s);
        bench.start();
        QVERIFY(!waitFor(bench.begin(u"crash"_s)));
        QCOMPARE(
            std::ranges::count_if(
                bench.heard, [](const SseServer::Request &each) { return each.bytes.contains("crash"); }),
            1);
    }

    void aSignInIsExplainedAndARedirectGetsNoToken()
    {
        Bench bench(u"http legacy"_s);
        bench.interruptions = {{.status = 401}};
        QCOMPARE(bench.start(), State::NeedsSignIn);
        VERIFY_CONTAINS(bench.server->status().problem, u"no OAuth"_s);
        const SseServer elsewhere;
        bench.interruptions = {{{}, 307, "Location: " + elsewhere.url().toEncoded() + "\r\n"}};
        QCOMPARE(bench.start(), State::Failed);
        QVERIFY(elsewhere.visits().isEmpty());
    }
};

SYSTOLE_TEST(McpServerTest)

} // namespace

#include "McpServerTest.moc"
