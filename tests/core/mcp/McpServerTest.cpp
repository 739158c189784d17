#include "core/mcp/McpServer.h"
#include "tests/support/Calls.h"
#include "tests/support/FakeClock.h"
#include "tests/support/Scratch.h"
#include "tests/support/ScriptedMcp.h"
#include "tests/support/Sleeper.h"
#include "tests/support/SseServer.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/support/Wire.h"

using namespace systole;
using namespace systole::testing;
using namespace std::chrono_literals;

namespace {

using State = McpStatus::State;

struct McpFixture {
    /// If `behaviour` starts with "http ", the server runs on loopback. It then replies with server-sent
    /// events, or with plain JSON for "http json".
    explicit McpFixture(const QString &behaviour)
        : script(behaviour.section(u' ', -1))
    {
        entry.folder = scratch.root();
        if (behaviour.startsWith(u"http")) {
            entry.url = http.url();
            entry.headers = {{u"Authorization"_s, u"Bearer pecan"_s}};
        } else {
            entry.command = ScriptedMcp::entry()[u"command"].toString();
            entry.arguments = {behaviour};
        }
        http.route = [this, isJson = behaviour.endsWith(u"json")](const SseServer::Request &request) {
            return serve(request, isJson);
        };
    }

    SseServer::Answer serve(const SseServer::Request &request, bool isJson)
    {
        heard.append(request);
        // The client opens the notification stream at an unpredictable time, so that request is skipped.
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
        server.emplace(entry, clock, McpServer::UserAccess());
        server->start();
        waitFor(server->whenStarted());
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
        McpFixture fixture(habit);
        QCOMPARE(fixture.start(), State::Ready);
        QCOMPARE(fixture.server->status().protocol,
                 habit.endsWith(u"modern") ? u"2026-07-28"_s : u"2025-06-18"_s);
        QCOMPARE(fixture.server->tools().size(), 8);
        QCOMPARE(fixture.server->status().tools.at(1), u"mcp__nuts__odd_one"_s);
        VERIFY_CONTAINS(fixture.server->status().log, u"is left out"_s);
        QCOMPARE(fixture.server->prompts().size(), 1);
        QCOMPARE(fixture.call(u"echo"_s, "{'text': 'für'}"), u"FÜR"_s);
        fixture.call(u"grow"_s);
        waitUntil([&fixture] { return fixture.server->tools().size() == 9; });
    }

    void theOlderTransportWorksButNotWithAnotherServer()
    {
        McpFixture fixture(u"http legacy"_s);
        fixture.entry.usesSse = true;
        QByteArray endpoint = "/messages?session=1";
        fixture.http.route = [&](const SseServer::Request &request) -> SseServer::Answer {
            fixture.heard.append(request);
            if (request.body.contains(u"id"))
                fixture.http.releaseEvents(1);
            if (request.head.startsWith("POST"))
                return {.status = 202};
            const QByteArray first = "event: endpoint\ndata: " + endpoint + "\n\n";
            return {first
                        + eventsOf({"{'id': 1, 'result': {'protocolVersion': '2024-11-05', 'capabilities': "
                                    "{'tools': {}}}}",
                                    "{'id': 2, 'result': {'tools': [{'name': 'echo', 'inputSchema': {'type': "
                                    "'object'}}]}}",
                                    "{'id': 3, 'result': {'content': [{'text': 'heard'}]}}", "{}"}),
                    200, fixture.events, first.size()};
        };
        QCOMPARE(fixture.start(), State::Ready);
        QCOMPARE(fixture.call(u"echo"_s), u"heard"_s);
        VERIFY_CONTAINS(fixture.lastHead(), u"POST /messages?session=1 "_s);
        VERIFY_CONTAINS(fixture.lastHead(), u"Bearer pecan"_s);
        fixture.http.release();
        waitUntil([&fixture] { return fixture.server->state() == State::Failed; });

        const SseServer other;
        endpoint = other.url().toEncoded();
        QCOMPARE(fixture.start(), State::Failed);
        VERIFY_CONTAINS(fixture.server->status().problem, u"at another server"_s);
    }

    void aHelperGivesHeadersAndRenewsThem()
    {
        McpFixture fixture(u"http legacy"_s);
        fixture.entry.headersHelper =
            u"echo >> runs; echo \"{\\\"X-Token\\\": \\\"$CLAUDE_CODE_MCP_SERVER_NAME-$(wc -l < runs)\\\"}\""_s;
        QCOMPARE(fixture.start(), State::Ready);
        VERIFY_CONTAINS(fixture.lastHead(), u"nuts-1"_s);
        fixture.interruptions.append(SseServer::Answer{.status = 401});
        QCOMPARE(fixture.call(u"echo"_s, "{'text': 'a'}"), u"A"_s);
        VERIFY_CONTAINS(fixture.lastHead(), u"nuts-2"_s);

        fixture.entry.headersHelper = u"echo pecan >&2; false"_s;
        QCOMPARE(fixture.start(), State::Failed);
        VERIFY_CONTAINS(fixture.server->status().problem, u"gave no JSON object"_s);
        VERIFY_LACKS(fixture.server->status().problem, u"pecan"_s);
    }

    void aServerThatPassesOverTheProbeGetsAHandshake()
    {
        McpFixture fixture(u"silent"_s);
        fixture.server.emplace(fixture.entry, fixture.clock, McpServer::UserAccess());
        fixture.server->start();
        fixture.waitForLog(u"got server/discover"_s);
        fixture.clock.advance(2s);
        waitFor(fixture.server->whenStarted());
        QCOMPARE(fixture.call(u"echo"_s, "{'text': 'a'}"), u"A"_s);
        VERIFY_LACKS(fixture.server->status().log, u"cancelled"_s);
    }

    void aCallCanBeStoppedOrTimeOut()
    {
        McpFixture fixture(u"legacy"_s);
        fixture.start();
        const auto slow = fixture.begin(u"hang"_s);
        fixture.clock.advance(10min);
        QCOMPARE(waitFor(slow).error().kind, McpError::Kind::TimedOut);
        const auto stopped = fixture.begin(u"hang"_s);
        std::exchange(fixture.stop, {}).request_stop();
        QCOMPARE(waitFor(stopped).error().kind, McpError::Kind::Cancelled);
        waitUntil([&fixture] { return fixture.server->status().log.count(u"notifications/cancelled") == 2; });
        QCOMPARE(fixture.call(u"echo"_s, "{'text': 'a'}"), u"A"_s);
    }

    void aLostServerKeepsItsToolsAndStartsAgainForTheNextCall()
    {
        McpFixture fixture(u"legacy"_s);
        fixture.start();
        VERIFY_CONTAINS(fixture.call(u"crash"_s), u"exit code 3"_s);
        QCOMPARE(fixture.server->state(), State::Failed);
        QCOMPARE(fixture.call(u"echo"_s, "{'text': 'a'}"), u"A"_s);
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
        McpFixture fixture(u"legacy"_s);
        fixture.entry.command = command.takeFirst();
        fixture.entry.arguments = command;
        QCOMPARE(fixture.start(), State::Failed);
        VERIFY_CONTAINS(fixture.server->status().problem, cause);
    }

    void noChildIsLeftBehind()
    {
        McpFixture fixture(u"legacy"_s);
        fixture.entry.arguments = {
            u"-c"_s, u"(%1) & %2 legacy; wait"_s.arg(sleeper(u"child"_s), fixture.entry.command)};
        fixture.entry.command = u"bash"_s;
        fixture.start();
        waitUntil([&fixture] { return isRunning(fixture.scratch.path(u"child"_s)); });
        const QFuture<bool> closed = fixture.server->close();
        fixture.clock.advance(2s);
        waitFor(closed);
        waitUntil([&fixture] { return !isRunning(fixture.scratch.path(u"child"_s)); });
    }

    void legacyHttpKeepsItsSessionAndGetsANewOneIfNeedBe()
    {
        McpFixture fixture(u"http json"_s);
        fixture.start();
        for (const int status : {404, 400}) {
            fixture.interruptions = {{"No valid session ID", status}};
            QCOMPARE(fixture.call(u"echo"_s, "{'text': 'a'}"), u"A"_s);
        }
        for (const QString &header :
             {u"Mcp-Session-Id: almond"_s, u"Protocol-Version: 2025-06-18"_s, u"Bearer pecan"_s})
            QVERIFY(fixture.lastHead().contains(header, Qt::CaseInsensitive));
        fixture.interruptions = {
            {"{'error': {'message': 'session_id is required'}}"_ba.replace('\'', '"'), 400}};
        QCOMPARE(fixture.call(u"echo"_s), u"session_id is required"_s);
        waitFor(fixture.server->close());
        QVERIFY(fixture.lastHead().startsWith(u"DELETE"));
    }

    void modernHttpRepeatsTheCallInHeaders()
    {
        McpFixture fixture(u"http modern"_s);
        fixture.start();
        QCOMPARE(fixture.call(u"echo"_s, "{'text': 'a\\r\\nX: 1', 'again': true}"), u"A\r\nX: 1"_s);
        for (const QString &header :
             {u"Mcp-Method: tools/call"_s, u"Mcp-Name: echo"_s, u"Mcp-Param-Text: =?base64?YQ0KWDogMQ==?="_s})
            QVERIFY(fixture.lastHead().contains(header, Qt::CaseInsensitive));
    }

    void aStreamThatBreaksOffIsResumed()
    {
        McpFixture fixture(u"http legacy"_s);
        fixture.start();
        fixture.interruptions = {{"id: 7\nretry: 500\ndata:\n\n", 200, fixture.events}};
        const auto answer = fixture.begin(u"echo"_s);
        waitUntil([&fixture] { return fixture.interruptions.isEmpty(); });
        const QByteArray id = QByteArray::number(fixture.heard.last().body[u"id"].toInt());
        fixture.interruptions = {{QByteArray("data: {'id': " + id + ", 'result': {}}\n\n").replace('\'', '"'),
                                  200, fixture.events}};
        waitUntil([&] {
            fixture.clock.advance(1ms);
            return answer.isFinished();
        });
        QVERIFY(answer.result());
        QVERIFY(fixture.lastHead().contains(u"Last-Event-ID: 7", Qt::CaseInsensitive));
    }

    void aListingThatFailsLaterEndsNothing()
    {
        McpFixture fixture(u"http legacy"_s);
        fixture.start();
        fixture.interruptions = {
            {"data: {\"method\": \"notifications/tools/list_changed\"}\n\n", 200, fixture.events},
            {.status = 503}};
        fixture.call(u"echo"_s);
        fixture.waitForLog(u"cannot be listed again"_s);
        QCOMPARE(fixture.server->state(), State::Ready);
        QCOMPARE(fixture.server->tools().size(), 8);
    }

    void anAnswerThatIsNoJsonEndsItsCall()
    {
        McpFixture fixture(u"legacy"_s);
        fixture.entry.arguments = {
            u"-c"_s, u"%1 legacy | sed -u 's/\"ACORN\"/NaN/; s/PECAN/\\xe9/'"_s.arg(fixture.entry.command)};
        fixture.entry.command = u"sh"_s;
        fixture.start();
        VERIFY_CONTAINS(fixture.call(u"echo"_s, "{'text': 'acorn'}"), u"not valid JSON"_s);
        QCOMPARE(fixture.call(u"echo"_s, "{'text': 'pecan'}"), QString(QChar::ReplacementCharacter));
    }

    void aCallIsNeverSentTwice()
    {
        McpFixture fixture(u"http legacy"_s);
        fixture.start();
        QVERIFY(!waitFor(fixture.begin(u"crash"_s)));
        QCOMPARE(
            std::ranges::count_if(
                fixture.heard, [](const SseServer::Request &each) { return each.bytes.contains("crash"); }),
            1);
    }

    void aSignInIsExplainedAndARedirectGetsNoToken()
    {
        McpFixture fixture(u"http legacy"_s);
        fixture.interruptions = {{.status = 401}};
        QCOMPARE(fixture.start(), State::NeedsSignIn);
        VERIFY_CONTAINS(fixture.server->status().problem, u"refused the token"_s);
        const SseServer elsewhere;
        fixture.interruptions = {{{}, 307, "Location: " + elsewhere.url().toEncoded() + "\r\n"}};
        QCOMPARE(fixture.start(), State::Failed);
        QVERIFY(elsewhere.visits().isEmpty());
    }
};

SYSTOLE_TEST(McpServerTest)

} // namespace

#include "McpServerTest.moc"
