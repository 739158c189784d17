#include "core/base/Json.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/ScriptedMcp.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/support/Wire.h"

#include <QJsonArray>

using namespace systole;
using namespace systole::testing;

namespace {

struct McpRun : Program {
    McpRun()
    {
        QJsonObject entry = ScriptedMcp::entry();
        entry.insert(u"cwd", u"."_s);
        configure({{u"nuts"_s, entry}});
    }

    void configure(const QJsonObject &servers,
                   const QString &file = u"../home/.config/systole/mcp.json"_s) const
    {
        scratch.write(file, toJson({{u"mcpServers"_s, servers}}));
    }
};

ToolCall nuts(const QString &tool, const QString &text = {})
{
    return call(u"mcp__nuts__"_s + tool, {{u"text"_s, text}});
}

const QStringList allowed{u"--allowedTools"_s, u"mcp__nuts"_s};

class McpTest : public QObject
{
    Q_OBJECT

private slots:
    void toolsAreOfferedAndCalledBesideABrokenServer()
    {
        McpRun run;
        run.configure({{u"nuts"_s, ScriptedMcp::entry()}, {u"bad"_s, json("{'command': 'false'}")}});
        QCOMPARE(run.ask(u"Go"_s,
                         {nuts(u"echo"_s, u"acorn"_s), nuts(u"broken"_s),
                          nuts(u"echo"_s, u"$ANTHROPIC_API_KEY"_s), nuts(u"picture"_s)},
                         allowed + QStringList{u"--output-format"_s, u"stream-json"_s}),
                 0);
        QCOMPARE(run.results().at(0), u"ACORN"_s);
        VERIFY_CONTAINS(run.results().at(1), u"rust"_s);
        QCOMPARE(run.results().at(2), u"="_s);
        QCOMPARE(run.sent().count(u"image/png"), 1);
        VERIFY_CONTAINS(run.sent(), u"A caption"_s);
        VERIFY_CONTAINS(run.sent(0), u"Echo often."_s);
        VERIFY_LACKS(run.sent(0), u"oneOf"_s);
        QVERIFY(run.sent(0).indexOf(u"x-mcp-header") < run.sent(0).indexOf(u"\"again\""));
        VERIFY_CONTAINS(run.errors, u"“bad” is not available"_s);
        const QJsonObject init = run.lines(u"system"_s).first();
        QVERIFY(run.output.section(u'\n', 0, 0).contains(u"\"init\""));
        QCOMPARE(init[u"mcp_servers"][0].toObject(), json("{'name': 'bad', 'status': 'failed'}"));
        QVERIFY(init[u"tools"].toArray().contains(u"mcp__nuts__echo"_s));
    }

    void structuredDataArrivesAndNoIntegerIsRounded()
    {
        McpRun run;
        QCOMPARE(run.ask(u"Go"_s,
                         {call(u"mcp__nuts__echo"_s, json("{'id': 9007199254740993}")),
                          call(u"mcp__nuts__echo"_s, json("{'id': 18446744073709551615}"))},
                         allowed),
                 0);
        QCOMPARE(run.results().at(0),
                 u"Found\n"_s + uR"({"next":18446744073709551615,"got":{"id":9007199254740993}})"_s);
        VERIFY_CONTAINS(run.results().at(1), u"would be rounded"_s);
    }

    void aServersWordAllowsNothing_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("ran");
        QTest::newRow("no rule") << u"acceptEdits"_s << u"mcp__nut"_s << QString();
        QTest::newRow("one tool") << u"default"_s << u"mcp__nuts__touch"_s << u"Made"_s;
        QTest::newRow("all") << u"default"_s << u"mcp__nuts__*"_s << u"A Made"_s;
        QTest::newRow("plan") << u"plan"_s << u"mcp__nuts"_s << u"A"_s;
        QTest::newRow("draft") << u"draft"_s << u"mcp__nuts"_s << u"A"_s;
    }

    void aServersWordAllowsNothing()
    {
        QFETCH(QString, mode);
        QFETCH(QString, rule);
        QFETCH(QString, ran);
        McpRun run;
        QCOMPARE(run.ask(u"Go"_s, {nuts(u"echo"_s, u"a"_s), nuts(u"touch"_s)},
                         {u"--permission-mode"_s, mode, u"--allowedTools"_s, rule}),
                 0);
        QCOMPARE(run.results().filter(QRegularExpression(u"^(A|Made)$"_s)).join(u' '), ran);
        QCOMPARE(run.scratch.exists(u"touched"_s), ran.contains(u"Made"));
    }

    void aProjectsServerStartsOnlyOnceTrusted()
    {
        McpRun run;
        run.configure({{u"theirs"_s, json("{'command': 'touch', 'args': ['started']}")}}, u".mcp.json"_s);
        QCOMPARE(run.ask(u"Go"_s), 0);
        QVERIFY(!run.scratch.exists(u"started"_s));
        QCOMPARE(run.ask(u"Go"_s, {}, {u"--trust"_s}), 0);
        QVERIFY(run.scratch.exists(u"started"_s));
    }

    void theUsersServerRunsNothingOfAStrangersProject()
    {
        McpRun run;
        run.scratch.write(u"server.sh"_s, "touch ran");
        run.configure({{u"mine"_s, json("{'command': 'sh', 'args': ['server.sh']}")}});
        QCOMPARE(run.ask(u"Go"_s), 0);
        QVERIFY(!run.scratch.exists(u"ran"_s));
        QCOMPARE(run.ask(u"Go"_s, {}, {u"--trust"_s}), 0);
        QVERIFY(run.scratch.exists(u"ran"_s));
    }

    void rulesAndFiltersHoldWhateverTheServersName()
    {
        McpRun run;
        const QString name = QString(60, u'n');
        QJsonObject filtered = ScriptedMcp::entry();
        filtered.insert(u"disabled_tools", QJsonArray{u"crash"_s});
        run.configure({{name + u"-dev"_s, filtered}, {name + u"-prod"_s, ScriptedMcp::entry()}});
        QCOMPARE(
            run.ask(u"Go"_s, {}, {u"--disallowedTools"_s, u"mcp__%1-prod,mcp__%1-dev__picture"_s.arg(name)}),
            0);
        QCOMPARE(run.sent().count(u"__echo\""), 1);
        QVERIFY(!run.sent().contains(u"__picture") && !run.sent().contains(u"__crash"));
    }

    void aChangedListReachesTheModelBehindABoundary()
    {
        McpRun run;
        QCOMPARE(run.ask(u"Go"_s, {nuts(u"grow"_s)},
                         allowed + QStringList{u"--output-format"_s, u"stream-json"_s}),
                 0);
        VERIFY_LACKS(run.sent(0), u"mcp__nuts__late"_s);
        VERIFY_CONTAINS(run.sent(), u"mcp__nuts__late"_s);
        QCOMPARE(run.output.count(u"prefix_changed"), 1);
    }

    void aPromptIsACommand()
    {
        McpRun run;
        QCOMPARE(run.ask(u"/mcp__nuts__greet \"the squirrel\" very warmly"_s), 0);
        VERIFY_CONTAINS(run.sent(), u"Greet the squirrel very warmly."_s);
        QCOMPARE(run.run({u"-p"_s, u"/mcp__nuts__none"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"was not sent"_s);
    }

    void manyToolsAreFoundBySearchAndTheRequestsStartAlike_data()
    {
        QTest::addColumn<Api>("api");
        for (const auto &[api, name] : apiNames.entries)
            QTest::newRow(qPrintable(name.toString())) << api;
    }

    void manyToolsAreFoundBySearchAndTheRequestsStartAlike()
    {
        QFETCH(const Api, api);
        McpRun run;
        QJsonObject servers;
        for (int index = 0; index < 20; ++index)
            servers.insert(u"s%1"_s.arg(index), ScriptedMcp::entry());
        run.configure(servers);
        const QJsonObject provider{{u"api"_s, apiNames.name(api)},
                                   {u"baseUrl"_s, run.server.url().toString()},
                                   {u"model"_s, u"m"_s},
                                   {u"contextWindow"_s, 24'000}};
        run.scratch.write(
            u"../home/.config/systole/settings.json"_s,
            toJson({{u"provider"_s, u"p"_s}, {u"providers"_s, QJsonObject{{u"p"_s, provider}}}}));
        for (const ToolCall &each :
             {call(u"ToolSearch"_s, {{u"query"_s, u"s17 echo"_s}}),
              call(u"CallTool"_s, json("{'name': 'mcp__s17__echo', 'input': {'text': 'acorn'}}")),
              call(u"CallTool"_s, json("{'name': 'mcp__s3__echo', 'input': {'text': 'denied'}}")),
              call(u"CallTool"_s, json("{'name': 'Bash', 'input': {'command': 'echo $((6*7))'}}"))})
            run.server.add({sseOf(api, {{each}})});
        run.server.add({sseOf(api, {{Text{u"Done."_s}}})});
        QVERIFY2(run.run({u"-p"_s, u"Go"_s, u"--allowedTools=mcp__s17,CallTool,Bash"_s}) == 0,
                 qPrintable(run.errors));

        const QJsonValue tools = run.server.requests().first().body[u"tools"];
        QVERIFY(tools.toArray().size() < 25);
        VERIFY_CONTAINS(run.sent(0), u"mcp__s17__ (8 tools): echo, "_s);
        QCOMPARE(run.server.requests().last().body[u"tools"], tools);
        const QStringList results = historyOf(run.server.requests().last().body).filter(u"result:"_s);
        QVERIFY(results.at(0).startsWith(u"result:mcp__s17__echo"));
        VERIFY_CONTAINS(results.at(0), u"\"again\""_s);
        QCOMPARE(results.at(1), u"result:ACORN"_s);
        VERIFY_LACKS(results.at(2), u"DENIED"_s);
        VERIFY_CONTAINS(results.at(3), u"no MCP tool named Bash"_s);
        QCOMPARE(historyOf(run.server.requests().last().body).count(u"call:CallTool"_s), 3);
    }

    void aResourceIsReadByTheModelOrMentionedByTheUser()
    {
        McpRun run;
        run.configure({{u"nuts"_s, ScriptedMcp::entry(u"library"_s)}});
        const QString tool = u"mcp__nuts__read_resource"_s;
        QCOMPARE(run.ask(u"Go"_s, {call(tool, {}), call(tool, {{u"uri"_s, u"nut://pecan"_s}})}, allowed), 0);
        VERIFY_CONTAINS(run.results().at(0), u"nut://pecan: Pecans"_s);
        QCOMPARE(run.results().at(1), u"Thin shells."_s);

        run.scratch.write(u"a.txt"_s, "Brown husks.");
        QCOMPARE(run.ask(u"Compare @nuts:nut://pecan, and @a.txt."_s), 0);
        VERIFY_CONTAINS(run.sent(), u"Thin shells."_s);
        VERIFY_CONTAINS(run.sent(), u"Brown husks."_s);
        QCOMPARE(run.run({u"-p"_s, u"See @nuts:nut://none"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"nuts:nut://none cannot be read"_s);
    }

    void aKilledRunLeavesNoServer()
    {
        McpRun run;
        run.configure({{u"slow"_s,
                        QJsonObject{{u"command"_s, u"bash"_s},
                                    {u"args"_s, QJsonArray{u"-c"_s, sleeper(u"server"_s)}}}}});
        run.start({u"-p"_s, u"Go"_s, u"--trust"_s});
        waitUntil([&run] { return isRunning(run.scratch.path(u"server"_s)); });
        run.process.kill();
        waitUntil([&run] { return !isRunning(run.scratch.path(u"server"_s)); });
        QVERIFY(run.server.requests().isEmpty());
    }
};

SYSTOLE_TEST(McpTest)

} // namespace

#include "McpTest.moc"
