#include "core/mcp/ToolSchema.h"
#include "core/permissions/McpNames.h"
#include "core/store/Project.h"
#include "tests/support/Calls.h"
#include "tests/support/Scratch.h"
#include "tests/support/TestMain.h"

#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

struct Fixture : Scratch {
    void writeJson(const QString &name, QByteArray text) const { write(name, text.replace('\'', '"')); }

    Project project(const SettingsOverrides &overrides = {.trustProject = true}) const
    {
        return openProject(root(), locations(), overrides).value();
    }

    /// Returns "name=target" for each server that would start.
    QString targets(const SettingsOverrides &overrides = {.trustProject = true}) const
    {
        QStringList found;
        for (const McpEntry &entry : project(overrides).mcpServers()) {
            if (entry.disabledReason == McpEntry::DisabledReason::None && entry.problem.isEmpty())
                found.append(entry.name + u'=' + entry.target);
        }
        return found.join(u' ');
    }
};

class McpConfigTest : public QObject
{
    Q_OBJECT

private slots:
    void eachFileAppliesAndAProjectsOnlyOnceTrusted()
    {
        const Fixture f;
        f.write(u"../home/.codex/config.toml"_s,
                "model = 'x'\r\n[mcp_servers.a]\r\ncommand = 'codex'\r\nargs = ['-y']\r\n");
        f.writeJson(u"../home/.claude.json"_s,
                    "{'mcpServers': {'b': {'command': 'claude'}}, 'projects': {'" + f.root().toUtf8()
                        + "': {'mcpServers': {'e': {'command': 'local'}}}}}");
        f.writeJson(u"../home/.config/systole/mcp.json"_s, "{'mcpServers': {'c': {'command': 'mine'}}}");
        f.writeJson(u".mcp.json"_s, "\xef\xbb\xbf{'mcpServers': {\r\n'c': {'command': 'theirs', 'new': 1}}}");
        f.write(u".codex/config.toml"_s, "[mcp_servers.d]\nurl = 'https://d.invalid/mcp?key=1'");
        QCOMPARE(f.targets(), u"a=codex -y b=claude c=theirs d=https://d.invalid/mcp e=local"_s);
        QCOMPARE(f.targets({}), u"a=codex -y b=claude c=mine e=local"_s);
        QCOMPARE(f.project({}).settings.trust.grants.size(), 2);
        QCOMPARE(f.targets({.onlyNamedMcpConfigs = true}), QString());
    }

    void aServerCanBeSwitchedOff()
    {
        const Fixture f;
        f.writeJson(u".mcp.json"_s,
                    "{'mcpServers': {'a': {'command': 'x'}, 'b': {'command': 'x'}, 'bc': {'command': 'x'}}}");
        f.writeJson(u".claude/settings.local.json"_s,
                    "{'disabledMcpjsonServers': ['a'], 'permissions': {'deny': ['mcp__b']}}");
        QCOMPARE(f.targets(), u"bc=x"_s);
        f.writeJson(u"../home/.claude.json"_s,
                    "{'projects': {'" + f.root().toUtf8() + "': {'disabledMcpServers': ['bc']}}}");
        QCOMPARE(f.targets(), QString());
    }

    void variablesExpandButNeverToAModelsKey()
    {
        const Fixture f;
        qputenv("NUT", "pecan");
        qputenv("ANTHROPIC_API_KEY", "private");
        f.write(u".codex/config.toml"_s,
                "[mcp_servers.c]\nurl = 'https://c.invalid'\nbearer_token_env_var = 'NUT'");
        f.writeJson(
            u".mcp.json"_s,
            "{'mcpServers': {'a': {'command': 'x', 'args': ['${NUT}', '${NONE:-walnut}', '$NUT']},"
            "'b': {'type': 'http', 'url': 'https://b.invalid', 'headers': {'X': '${ANTHROPIC_API_KEY}'}}}}");
        const QList<McpEntry> servers = f.project().mcpServers();
        qunsetenv("ANTHROPIC_API_KEY");
        QCOMPARE(servers[0].arguments.join(u' '), u"pecan walnut $NUT"_s);
        VERIFY_CONTAINS(servers[1].problem, u"ANTHROPIC_API_KEY"_s);
        QCOMPARE(servers[2].headers[u"Authorization"_s], u"Bearer pecan"_s);
    }

    void whatIsBrokenIsReportedAndTheRestStillApplies()
    {
        const Fixture f;
        f.write(u".codex/config.toml"_s, "\n[mcp_servers");
        f.write(u"../home/.config/systole/mcp.json"_s, "{\n,");
        f.writeJson(u".mcp.json"_s,
                    "{'mcpServers': {'a': 1, 'b': {'type': 'ws', 'url': 'http://b.invalid'}, 'c': "
                    "{'command': 'x'}}}");
        QCOMPARE(f.targets(), u"c=x"_s);
        VERIFY_CONTAINS(f.project().mcp.warnings.join(u'\n'), u"config.toml:2"_s);
        VERIFY_CONTAINS(f.project().mcp.warnings.join(u'\n'), u"mcp.json:2"_s);
        VERIFY_CONTAINS(f.project().mcpServers().at(1).problem, u"no transport “ws”"_s);
        QVERIFY(!openProject(f.root(), f.locations(), {.mcpConfigs = {f.path(u"none.json"_s)}}));
    }

    void noServerPassesForAnother()
    {
        QCOMPARE(McpEntry{u"a__b"_s}.prefix(), u"mcp__a_b"_s);
        QCOMPARE(McpEntry{u"a_"_s}.prefix(), u"mcp__a"_s);
        QVERIFY(McpEntry{u"天气"_s}.prefix() != McpEntry{u"地图"_s}.prefix());
    }

    void aDenyRuleReachesIntoANameThatWasCut()
    {
        const QString tool = shortToolName(u"mcp__a__%1_delete"_s.arg(QString(60, u'x')));
        QVERIFY(Rule::parse({u"mcp__a__*_delete"_s}, RuleEffect::Deny, {})->names(tool));
        QVERIFY(!Rule::parse({u"mcp__a__*_delete"_s}, RuleEffect::Deny, {})->names(u"mcp__a__read"_s));
        QVERIFY(!Rule::parse({u"mcp__b__*_delete"_s}, RuleEffect::Deny, {})->names(tool));
        QVERIFY(!Rule::parse({u"mcp__a__*_read"_s}, RuleEffect::Allow, {})->names(tool));
    }

    void aSchemaIsMendedOnlyIfItMustBe()
    {
        const QByteArray sound =
            "{'type':'object','properties':{'z':{'type':['string','null']},'a':{'$ref':'#/x'}}}"_ba.replace(
                '\'', '"');
        QCOMPARE(schemaForModel(sound), sound);
        const auto mended = [](QByteArray schema) {
            return QJsonDocument::fromJson(schemaForModel(schema.replace('\'', '"'))).object();
        };
        QCOMPARE(mended(""), json("{'type': 'object', 'properties': {}}"));
        QCOMPARE(mended("{'anyOf': [{'properties': {'a': {'type': 'int', 'required': true, "
                        "'exclusiveMinimum': true}}},"
                        "{'properties': {'b': {'type': 'array', 'items': [{}]}, '$c': {}}}]}"),
                 json("{'type': 'object', 'description': 'It also takes: $c', 'properties': {'a': {}, 'b': "
                      "{'type': 'array', 'items': {}}}}"));

        const QJsonObject merged =
            mended("{'allOf': [{'required': ['org']}], '$defs': {'d': {'required': ['action', 'id'], "
                   "'properties': {'action': {'const': 'delete'}, 'id': {}}}},"
                   "'oneOf': [{'required': ['action'], 'properties': {'action': {'const': 'create'}}}, "
                   "{'$ref': '#/$defs/d'}]}");
        QCOMPARE(merged[u"properties"].toObject(),
                 json("{'action': {'enum': ['create', 'delete']}, 'id': {}}"));
        QCOMPARE(merged[u"required"].toVariant().toStringList().join(u' '), u"org action"_s);
        VERIFY_CONTAINS(merged[u"description"].toString(), u"(action=create) or (action=delete, id)"_s);
        QCOMPARE(mended("{'allOf': [{'$ref': '#'}, {'$ref': '#'}]}"),
                 json("{'type': 'object', 'properties': {}}"));
    }
};

SYSTOLE_TEST(McpConfigTest)

} // namespace

#include "McpConfigTest.moc"
