#include "core/base/Json.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/ScriptedMcp.h"

#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

struct SetUpRun : Program {
    void writeJson(const QString &name, QByteArray text) const
    {
        scratch.write(name, text.replace('\'', '"'));
    }

    /// Installs the plugin "orchard", with one part of each kind. `installation` adds to its entry.
    void installPlugin(QJsonObject installation = {}) const
    {
        const QString root = u"../home/.claude/plugins/cache/market/orchard/1/"_s;
        writeJson(root + u".claude-plugin/plugin.json"_s,
                  "{'name': 'orchard', 'commands': './extra/sow.md', 'lspServers': {}}");
        scratch.write(
            root + u"skills/harvest/SKILL.md"_s,
            "---\ndescription: Picks pecans\ncontext: fork\n---\nSee ${CLAUDE_PLUGIN_ROOT}/notes.txt\n");
        scratch.write(root + u"notes.txt"_s, "Shake gently.");
        scratch.write(root + u"extra/sow.md"_s, "Sow $ARGUMENTS.");
        scratch.write(root + u"agents/pruner.md"_s,
                      "---\nname: pruner\ndescription: Trims hazels\n---\nCut.");
        scratch.write(root + u"bin/ladder"_s, "#!/bin/sh\necho climbed\n");
        scratch.shell(u"chmod +x %1bin/ladder"_s.arg(root));
        writeJson(root + u"hooks/hooks.json"_s,
                  "{'description': 'x', 'hooks': {'SessionStart': [{'hooks': [{'type': 'command', 'command': "
                  "'cat ${CLAUDE_PLUGIN_ROOT}/notes.txt'}]}]}}");
        QJsonObject nuts = ScriptedMcp::entry();
        nuts.insert(u"env", json("{'WHERE': '${CLAUDE_PLUGIN_ROOT}'}"));
        scratch.write(root + u".mcp.json"_s, toJson({{u"nuts"_s, nuts}}));
        installation.insert(u"installPath", scratch.path(root));
        scratch.write(u"../home/.claude/plugins/installed_plugins.json"_s,
                      toJson({{u"plugins"_s, QJsonObject{{u"orchard@market"_s, QJsonArray{installation}}}}}));
    }

    /// Runs `systole config`, and returns its two parts.
    std::pair<QString, QString> config(const QStringList &flags = {})
    {
        if (run(QStringList{u"config"_s} + flags) != 0)
            qFatal("%s", qPrintable(errors));
        return {output.section(u"NOT IN EFFECT"_s, 0, 0), output.section(u"NOT IN EFFECT"_s, 1)};
    }

    void setHook(const QString &event, const QJsonObject &handler) const
    {
        scratch.write(
            u"../home/.claude/settings.json"_s,
            toJson({{u"env"_s, json("{'NUT': 'pecan', 'OTHER': 'hazel'}")},
                    {u"hooks"_s,
                     QJsonObject{{event, QJsonArray{QJsonObject{{u"hooks"_s, QJsonArray{handler}}}}}}}}));
    }
};

/// Tests what Systole takes from set-ups for Claude Code and Codex, and what it says of the rest.
class SetUpTest : public QObject
{
    Q_OBJECT

private slots:
    void eachPartOfAPluginWorksOrIsNamed()
    {
        SetUpRun run;
        run.installPlugin();
        const QString root =
            QDir::cleanPath(run.scratch.path(u"../home/.claude/plugins/cache/market/orchard/1"_s));
        QCOMPARE(run.ask(u"/orchard:sow oats"_s,
                         {call(u"Skill"_s, {{u"skill"_s, u"orchard:harvest"_s}}),
                          readCall(root + u"/notes.txt"_s), bashCall(u"ladder"_s),
                          call(u"mcp__plugin_orchard_nuts__echo"_s, {{u"text"_s, u"$WHERE"_s}})},
                         {u"--allowedTools=Bash,mcp__plugin_orchard_nuts"_s}),
                 0);
        for (const QString &part : {u"Sow oats."_s, u"orchard:pruner: Trims hazels"_s, u"Shake gently."_s})
            VERIFY_CONTAINS(run.sent(0), part);
        const QStringList expected{root + u"/notes.txt"_s, u"Shake gently."_s, u"climbed"_s, u'=' + root};
        for (qsizetype index = 0; index < expected.size(); ++index)
            VERIFY_CONTAINS(run.results().at(index), expected[index]);

        const auto [used, unused] = run.config();
        for (const QString &part :
             {u"orchard@market"_s, u"orchard:harvest"_s, u"plugin:orchard:nuts: 8 tool"_s, u"SessionStart"_s})
            VERIFY_CONTAINS(used, part);
        for (const QString &part : {u"orchard@market: lspServers"_s, u"orchard:harvest: context"_s})
            VERIFY_CONTAINS(unused, part);
    }

    void aProjectSwitchesAPluginOnlyOnceTrusted()
    {
        SetUpRun run;
        run.installPlugin({{u"scope"_s, u"project"_s}, {u"projectPath"_s, run.scratch.root()}});
        run.writeJson(u".claude/settings.json"_s,
                      "{'enabledPlugins': {'orchard@market': true, 'absent@market': true}}");
        VERIFY_LACKS(run.config().first, u"orchard"_s);
        VERIFY_CONTAINS(run.config({u"--trust"_s}).first, u"orchard:harvest"_s);
        VERIFY_CONTAINS(run.output, u"absent@market: It is not installed"_s);

        run.installPlugin();
        run.writeJson(u".claude/settings.json"_s, "{'enabledPlugins': {'orchard@market': false}}");
        VERIFY_CONTAINS(run.config().first, u"orchard:harvest"_s);
        VERIFY_CONTAINS(run.config({u"--trust"_s}).second, u"orchard@market: It is switched off"_s);
    }

    void aProjectsVariablesNeedTrustAndStayInTheSandbox()
    {
        SetUpRun run;
        run.setHook(u"SessionStart"_s, json("{'type': 'command', 'command': 'echo hook:$NUT:$MODE.'}"));
        run.writeJson(u".claude/settings.json"_s,
                      "{'env': {'MODE': 7, 'ANTHROPIC_BASE_URL': 'http://other.invalid', 'https_proxy': "
                      "'http://other.invalid'}}");
        const ToolCall show = bashCall(u"echo $NUT:$MODE:$ANTHROPIC_API_KEY."_s);
        QCOMPARE(run.ask(u"Go"_s, {show}, {u"--allowedTools=Bash"_s}), 0);
        VERIFY_CONTAINS(run.results().first(), u"pecan::."_s);
        QCOMPARE(run.ask(u"Go"_s, {show}, {u"--allowedTools=Bash"_s, u"--trust"_s}), 0);
        VERIFY_CONTAINS(run.results().first(), u"pecan:7:."_s);
        VERIFY_CONTAINS(run.sent(), u"hook:pecan:."_s);
    }

    void aPromptHookSendsTheModelBackToWork()
    {
        SetUpRun run;
        run.setHook(u"Stop"_s, json("{'type': 'prompt', 'prompt': 'Were tests run? $ARGUMENTS'}"));
        QList<SseServer::Request> judged;
        QStringList verdicts{u"```json\n{\"ok\": false, \"reason\": \"Run the tests.\"}\n```"_s,
                             uR"({"ok": true})"_s};
        QString last;
        run.server.route = [&](const SseServer::Request &request) -> SseServer::Answer {
            if (request.head.startsWith("GET"))
                return {.status = 404};
            if (request.source() != u"hook") {
                last = QString::fromUtf8(request.bytes);
                return {sse({{Text{u"Done."_s}}})};
            }
            judged.append(request);
            return {sse({{Text{verdicts.takeFirst()}}})};
        };
        QCOMPARE(run.run({u"-p"_s, u"Go"_s}), 0);
        QCOMPARE(judged.size(), 2);
        QCOMPARE(judged.first().body[u"model"], u"claude-haiku-5-5"_s);
        QVERIFY(judged.first().bytes.contains("last_assistant_message"));
        VERIFY_CONTAINS(last, u"Run the tests."_s);
    }

    void anHttpHookDecidesAndGetsOnlyTheVariablesThatItLists()
    {
        SetUpRun run;
        SseServer guard;
        SseServer::Request heard;
        guard.route = [&heard](const SseServer::Request &request) -> SseServer::Answer {
            heard = request;
            return {
                R"({"hookSpecificOutput": {"permissionDecision": "deny", "permissionDecisionReason": "Not today."}})"};
        };
        QJsonObject hook = json("{'type': 'http', 'headers': {'X-Nut': '$NUT/${OTHER}/$ANTHROPIC_API_KEY/'}, "
                                "'allowedEnvVars': ['NUT', 'ANTHROPIC_API_KEY']}");
        hook.insert(u"url", guard.url().toString());
        run.setHook(u"PreToolUse"_s, hook);
        QCOMPARE(run.ask(u"Go"_s, {bashCall(u"ls"_s)}), 0);
        VERIFY_CONTAINS(run.results().first(), u"Not today."_s);
        QCOMPARE(heard.body[u"tool_input"][u"command"], u"ls"_s);
        QVERIFY(heard.head.contains(": pecan///"));
    }

    void olderNamesAndAliasesMeanTodays()
    {
        SetUpRun run;
        run.writeJson(u"../home/.claude/settings.json"_s,
                      "{'model': 'opus[1m]', 'permissions': {'deny': ['MultiEdit(a.txt)']}}");
        QCOMPARE(run.ask(u"Go"_s, {writeCall(u"a.txt"_s, u"x"_s)}, {u"--permission-mode=acceptEdits"_s}), 0);
        QVERIFY(!run.scratch.exists(u"a.txt"_s));
        QVERIFY(run.server.requests().last().body[u"model"].toString().startsWith(u"claude-opus"));
        run.writeJson(u"../home/.config/systole/settings.json"_s, "{'model': 'haiku'}");
        QCOMPARE(run.ask(u"Go"_s), 0);
        QVERIFY(run.server.requests().last().body[u"model"].toString().startsWith(u"claude-haiku"));
    }

    void aBackslashKeepsAnArgumentsDollarSign()
    {
        SetUpRun run;
        run.scratch.write(u".codex/skills/bill/SKILL.md"_s, R"(a \$1 b \\$1 c \$ARGUMENTS d \$HOME e $0)");
        QCOMPARE(run.ask(u"Go"_s, {call(u"Skill"_s, {{u"skill"_s, u"bill"_s}, {u"args"_s, u"x y"_s}})}), 0);
        VERIFY_CONTAINS(run.results().first(), uR"(a $1 b \\y c $ARGUMENTS d \$HOME e x)"_s);
    }

    void aSubagentGetsTheSkillsOfAFolderThatItEnters()
    {
        SetUpRun run;
        run.scratch.write(u"web/.claude/skills/weave/SKILL.md"_s,
                          "---\ndescription: Weaves baskets\n---\nWeave.");
        run.scratch.write(u"web/a.txt"_s, "a");
        run.server.sayInSubagent({}, {{readCall(u"web/a.txt"_s)}});
        run.server.sayInSubagent({}, {{Text{u"Read."_s}}});
        QCOMPARE(run.ask(u"Go"_s, {agentCall(u"Look"_s)}), 0);
        QVERIFY(!run.server.subagentRequests().first().bytes.contains("Weaves baskets"));
        QVERIFY(run.server.subagentRequests().last().bytes.contains("Weaves baskets"));
    }

    void onlyAFaultyRestrictionInAnotherAgentsFileStopsASession()
    {
        SetUpRun run;
        run.writeJson(u"../home/.claude/settings.json"_s,
                      "{'env': [], 'permissions': {'allow': 'Bash', 'additionalDirectories': 3}, "
                      "'disableAllHooks': 'no', 'enabledPlugins': []}");
        run.scratch.write(u"../home/.codex/hooks.json"_s, "{");
        QCOMPARE(run.ask(u"Go"_s), 0);
        QCOMPARE(run.errors.count(u"must be"), 5);
        VERIFY_CONTAINS(run.errors, u"hooks.json:1"_s);
        run.writeJson(u"../home/.claude/settings.json"_s, "{'permissions': {'deny': 'Bash'}}");
        QCOMPARE(run.ask(u"Go"_s), 1);
        run.writeJson(u"../home/.claude/settings.json"_s, "{'a': 'http://x',\r\n\r\n/* why */ 'b': 1}");
        QCOMPARE(run.ask(u"Go"_s), 1);
        VERIFY_CONTAINS(run.errors, u"settings.json:3: JSON allows no comment"_s);
    }

    void aPromptsHooksComeAfterTheSessionsStart()
    {
        SetUpRun run;
        run.writeJson(
            u"../home/.claude/settings.json"_s,
            "{'hooks': {'SessionStart': [{'hooks': [{'type': 'command', 'command': 'seq 300000 | sort | tail "
            "-1 > ~/mode; echo started'}]}],"
            "'UserPromptSubmit': [{'hooks': [{'type': 'command', 'command': 'echo saw-$(cat ~/mode)'}]}]}}");
        QCOMPARE(run.ask(u"Go"_s), 0);
        QVERIFY(run.sent().indexOf(u"saw-99999") > run.sent().lastIndexOf(u"started"));
    }

    void configNamesBrokenLinksAndUnusedSandboxKeys()
    {
        SetUpRun run;
        run.scratch.shell(
            u"mkdir -p .claude/agents .claude/skills .claude/commands; for name in CLAUDE.md .claude/agents/ash.md .claude/skills/birch .claude/commands/cedar.md; do ln -s gone $name; done"_s);
        run.scratch.write(u"../home/.claude/agents/elm.md"_s,
                          "---\ndescription: Elm\ntools: mcp__absent__look\n---\nLook.");
        run.writeJson(
            u"../home/.claude/settings.json"_s,
            "{'sandbox': {'filesystem': {'allowWrite': ['/x'], 'denyRead': ['~/.aws', '**/keys/**']}}}");
        const auto [inEffect, notInEffect] = run.config();
        for (const QString &part :
             u"CLAUDE.md ash.md birch cedar.md mcp__absent__look allowWrite **/keys/**"_s.split(u' '))
            VERIFY_CONTAINS(notInEffect, part);
        VERIFY_LACKS(inEffect, u"keys"_s);
    }

    void configSaysWhatIsInEffectAndWhyTheRestIsNot()
    {
        SetUpRun run;
        run.scratch.write(u"config/a folder of this name"_s, {});
        run.scratch.write(u"AGENTS.md"_s, QByteArray(400, 'x'));
        run.scratch.write(u".claude/agents/README.md"_s, "About");
        run.scratch.write(u".claude/commands/ship.md"_s, "Theirs");
        run.scratch.write(u"../home/.claude/commands/ship.md"_s, "Mine");
        run.scratch.write(u"../home/.codex/config.toml"_s, "approval_policy = 'never'");
        run.writeJson(u"../home/.claude/settings.json"_s,
                      "{'statusLine': {}, 'env': {'MY_TOKEN': 'walnut', 'ANTHROPIC_AUTH_TOKEN': "
                      "'walnut'},\n'permissions': {'deny': ['Read(.env)']}}");
        run.writeJson(u".claude/settings.json"_s, "{'permissions': {'allow': ['Bash']}}");
        run.writeJson(u"../home/.config/systole/settings.json"_s,
                      "{'maxTurns': 5, 'providers': {'openai': {'headers': {'x': 'walnut'}}}}");
        const auto [used, unused] = run.config({u"--max-turns=9"_s});
        for (const QString &part :
             {u"AGENTS.md: 100 tokens"_s, u"deny Read(.env)\n"_s, u".claude/settings.json:2"_s,
              u"maxTurns: 9"_s, u"env.MY_TOKEN: a secret"_s})
            VERIFY_CONTAINS(used, part);
        for (const QString &part :
             {u"README.md: It only describes"_s, u"ship.md has the same name"_s, u"statusLine"_s,
              u"approval_policy"_s, u"permissions.allow: The folder is not trusted"_s,
              u"maxTurns: The command line sets it too"_s})
            VERIFY_CONTAINS(unused, part);
        VERIFY_LACKS(run.output, u"walnut"_s);
    }
};

SYSTOLE_TEST(SetUpTest)

} // namespace

#include "SetUpTest.moc"
