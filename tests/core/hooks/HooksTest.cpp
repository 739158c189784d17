#include "core/store/Project.h"
#include "tests/support/LoopFixture.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

/// Returns settings with one hook, which runs the project's file "hook".
QByteArray hookOn(const QByteArray &event, const QByteArray &matcher = {}, const QByteArray &more = {})
{
    return "{'hooks': {'" + event + "': [{'matcher': '" + matcher
        + "', 'hooks': [{'type': 'command', 'command': '. ./hook'" + more + "}]}]}}";
}

QByteArray prints(const QByteArray &singleQuotedJson)
{
    return "echo '" + QJsonDocument(json(singleQuotedJson)).toJson(QJsonDocument::Compact) + "'\n";
}

QByteArray specific(const QByteArray &members)
{
    return prints("{'hookSpecificOutput': {" + members + "}}");
}

class HooksTest : public QObject
{
    Q_OBJECT

private slots:
    void preToolUseTakesPartInThePermissionChecks_data()
    {
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<QString>("result");
        const QByteArray open = "{'allow': ['Bash']}";
        const QByteArray allow = specific("'permissionDecision': 'allow'");
        QTest::newRow("exit 2") << open << "echo why >&2; exit 2"_ba
                                << "Blocked by one of the user's hooks: why";
        QTest::newRow("allow cannot undo exit 2") << open << allow + "exit 2" << "Blocked";
        QTest::newRow("exit 1 fails open") << open << "exit 1"_ba << "ran";
        QTest::newRow("deny, on any exit code")
            << open << specific("'permissionDecision': 'deny', 'permissionDecisionReason': 'why'") + "exit 1"
            << "hooks: why";
        QTest::newRow("after other lines")
            << open << "echo checking\n" + prints("{'decision': 'block', 'reason': 'why'}") << "hooks: why";
        QTest::newRow("ask") << open << specific("'permissionDecision': 'ask'")
                             << "needs the user's approval";
        QTest::newRow("allow") << "{}"_ba << allow << "ran";
        QTest::newRow("allow loses to an ask rule")
            << "{'ask': ['Bash']}"_ba << allow << "needs the user's approval";
        QTest::newRow("context") << open << specific("'additionalContext': 'extra'") << "hooks: extra";
        QTest::newRow("other input") << open << specific("'updatedInput': {'command': 'echo other'}")
                                     << "other\n";
        QTest::newRow("other input is judged again")
            << "{'deny': ['Bash(rm *)']}"_ba
            << specific("'permissionDecision': 'allow', 'updatedInput': {'command': 'rm x'}")
            << "Denied by the user's rule";
        QTest::newRow("other input is checked again")
            << open << specific("'updatedInput': {}") << "`command` is required";
    }

    void preToolUseTakesPartInThePermissionChecks()
    {
        QFETCH(QByteArray, rules);
        QFETCH(QByteArray, script);
        QFETCH(QString, result);
        ToolFixture fixture(hookOn("PreToolUse", "Edit|Bash"));
        fixture.setRules(rules);
        fixture.policy.canAsk = false;
        fixture.scratch.write(u"hook"_s, script);
        VERIFY_CONTAINS(fixture.run(bashCall(u"echo r''an"_s)).text, result);
    }

    void whichHooksMatch_data()
    {
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<bool>("runs");
        for (const char *matcher : {"", "*", "Bash", "Read, Bash", "^Ba", "a.h"})
            QTest::addRow("matcher %s", matcher) << hookOn("PreToolUse", matcher) << true;
        for (const char *matcher : {"Bas", "bash", "Read|Edit"})
            QTest::addRow("matcher %s", matcher) << hookOn("PreToolUse", matcher) << false;
        QTest::newRow("if, of a part") << hookOn("PreToolUse", "", ", 'if': 'Bash(echo *)'") << true;
        QTest::newRow("if, of none") << hookOn("PreToolUse", "", ", 'if': 'Bash(git *)'") << false;
    }

    void whichHooksMatch()
    {
        QFETCH(QByteArray, settings);
        ToolFixture fixture(settings);
        fixture.scratch.write(u"hook"_s, "exit 2");
        QTEST(fixture.run(bashCall(u"true && echo x"_s)).isError, "runs");
    }

    void aHookThatHangsIsKilledAndCanBlock()
    {
        for (const bool blocks : {false, true}) {
            ToolFixture fixture(hookOn(
                "PreToolUse", "", blocks ? ", 'timeout': 0.01, 'onFailure': 'block'" : ", 'timeout': 0.01"));
            fixture.scratch.write(u"hook"_s, "tail -f /dev/null");
            QCOMPARE(fixture.run(bashCall(u"true"_s)).isError, blocks);
        }
    }

    void theInputIsAPipeOfAnyLength()
    {
        ToolFixture fixture(hookOn("PreToolUse"));
        fixture.scratch.write(u"hook"_s, "[ -p /dev/stdin ] && cat > input; exit 2");
        const QString command = u"echo "_s + QString(200'000, u'x');
        fixture.run(bashCall(command));
        QCOMPARE(
            QJsonDocument::fromJson(fixture.scratch.read(u"input"_s))[u"tool_input"][u"command"].toString(),
            command);
    }

    void brokenJsonIsAFailure()
    {
        ToolFixture fixture(hookOn("PreToolUse", "", ", 'onFailure': 'block'"));
        fixture.scratch.write(u"hook"_s, "echo '{decision: block}'");
        VERIFY_CONTAINS(fixture.run(bashCall(u"true"_s)).text, u"not valid JSON"_s);
    }

    void aHookIsToldWhereTheCommandWouldRun()
    {
        ToolFixture fixture(hookOn("PreToolUse"));
        fixture.scratch.write(u"hook"_s, "cat > input");
        fixture.run({bashCall(u"mkdir sub; cd sub"_s), bashCall(u"true"_s)});
        QCOMPARE(QJsonDocument::fromJson(fixture.scratch.read(u"input"_s))[u"cwd"].toString(),
                 fixture.scratch.path(u"sub"_s));
    }

    void aScriptFindsTheFieldsThatClaudeCodeDocuments()
    {
        ToolFixture fixture(hookOn("PostToolUse"));
        fixture.scratch.write(u"hook"_s, "cat > input");
        fixture.run({bashCall(u"true"_s)});
        const auto input = QJsonDocument::fromJson(fixture.scratch.read(u"input"_s));
        QVERIFY(input[u"duration_ms"].isDouble() && !input[u"prompt_id"].toString().isEmpty());
        QVERIFY(input[u"tool_response"][u"stderr"].isString()
                && input[u"tool_response"][u"interrupted"].isBool());
    }

    void permissionRequestAnswersInTheUsersPlace()
    {
        ToolFixture fixture(hookOn("PermissionRequest"));
        fixture.setRules("{}");
        fixture.scratch.write(u"hook"_s, "echo >> asked\n" + specific("'decision': {'behavior': 'allow'}"));
        QVERIFY(!fixture.run({readCall(u"hook"_s), writeCall(u"a"_s, {})}).last().isError);
        QCOMPARE(fixture.scratch.read(u"asked"_s), "\n");

        fixture.begin({writeCall(u".git/hooks/x"_s, {})});
        QCOMPARE(std::get<ReviewRequest>(fixture.nextQuestion().subject).protectedPaths.size(), 1);
        fixture.scratch.write(u"hook"_s, specific("'decision': {'behavior': 'deny', 'message': 'not now'}"));
        VERIFY_CONTAINS(fixture.run(bashCall(u"make"_s)).text, u"not now"_s);
    }

    void postToolUseSeesTheFileAndCanTalkBack()
    {
        ToolFixture fixture(hookOn("PostToolUse", "Write"));
        fixture.scratch.write(u"hook"_s,
                              "cat > \"$CLAUDE_PROJECT_DIR/input\"; echo \"lint: $(cat a)\" >&2; exit 2");
        const ToolCall write = writeCall(u"a"_s, u"$(touch pwned)"_s);
        const ToolResult result = fixture.run(write);
        QVERIFY(!result.isError && !fixture.scratch.exists(u"pwned"_s));
        VERIFY_CONTAINS(result.text, u"lint: $(touch pwned)"_s);

        const QJsonDocument input = QJsonDocument::fromJson(fixture.scratch.read(u"input"_s));
        QCOMPARE(input[u"tool_input"][u"file_path"].toString(), fixture.scratch.path(u"a"_s));
        QCOMPARE(input[u"hook_event_name"].toString(), u"PostToolUse"_s);
        QCOMPARE(input[u"tool_use_id"].toString(), write.id);
        QCOMPARE(input[u"permission_mode"].toString(), u"acceptEdits"_s);
    }

    void postToolUseCanReplaceTheOutput()
    {
        ToolFixture fixture(hookOn("PostToolUse"));
        fixture.scratch.write(u"hook"_s, specific("'updatedToolOutput': 'censored'"));
        QCOMPARE(fixture.run(readCall(fixture.scratch.write(u"a"_s, "secret"))).text, u"censored"_s);
    }

    void failuresAndQuestionsHaveTheirOwnEvents()
    {
        ToolFixture failing(hookOn("PostToolUseFailure"));
        failing.scratch.write(u"hook"_s, "cat >> input");
        failing.run({bashCall(u"true"_s), bashCall(u"exit 3"_s)});
        QCOMPARE(QJsonDocument::fromJson(failing.scratch.read(u"input"_s))[u"error"].toString(),
                 u"Exit code 3."_s);

        ToolFixture asking(hookOn("Notification", "permission_prompt"));
        asking.setRules("{}");
        asking.scratch.write(u"hook"_s, "touch notified");
        asking.begin({realBashCall(u"make"_s)});
        waitUntil([&asking] { return asking.scratch.exists(u"notified"_s); });
    }

    void aToolHookCanEndTheTurn()
    {
        LoopFixture fixture(hookOn("PostToolUse"));
        fixture.scratch.write(u"hook"_s, prints("{'continue': false, 'stopReason': 'Enough.'}"));
        fixture.submit();
        fixture.model.next().reply({{bashCall(u"touch a"_s)}, {bashCall(u"touch b"_s)}});
        QCOMPARE(fixture.end(), EndReason::HookStopped);
        VERIFY_CONTAINS(fixture.emitted<TurnEnded>().last().turnResult.explanation(), u"Enough."_s);
        QVERIFY(fixture.scratch.exists(u"a"_s) && !fixture.scratch.exists(u"b"_s));
    }

    void aBlockedPromptIsNeverRecorded()
    {
        LoopFixture fixture(hookOn("UserPromptSubmit"));
        fixture.scratch.write(
            u"hook"_s, "if grep -q password; then echo 'No secrets.' >&2; exit 2; fi; echo 'Sprint 7'");
        fixture.submit(u"My password is x"_s);
        QCOMPARE(fixture.end(), EndReason::HookStopped);
        QCOMPARE(fixture.emitted<PromptsReturned>().size(), 1);

        fixture.submit();
        QCOMPARE(fixture.history(), u"user:Go. note"_s);
        VERIFY_CONTAINS(fixture.sentText(), u"Sprint 7"_s);
        fixture.submit(u"A queued password"_s);
        fixture.model.next().reply({{readCall(u"a"_s)}});
        VERIFY_LACKS(fixture.sentText(), u"password"_s);
    }

    void aStopHookSendsTheModelBackEightTimesAtMost()
    {
        LoopFixture fixture(hookOn("Stop"));
        fixture.scratch.write(u"hook"_s, "cat >> input; echo 'Tests are red.' >&2; exit 2");
        fixture.submit();
        for (int block = 0; block < 8; ++block) {
            fixture.model.next().reply(u"Done."_s);
            QCOMPARE(fixture.reason(), ContinueReason::StopHookBlocking);
        }
        VERIFY_CONTAINS(fixture.sentText(), u"Tests are red."_s);
        fixture.model.next().reply(u"Done."_s);
        QCOMPARE(fixture.end(), EndReason::HookStopped);
        QCOMPARE(fixture.scratch.read(u"input"_s).count(R"("stop_hook_active":true)"), 8);
    }

    void aStopHookCanEndATokenBudgetButNeverSeesAnError()
    {
        LoopFixture fixture(hookOn("Stop"));
        fixture.scratch.write(u"hook"_s, "touch ran\n" + prints("{'continue': false}"));
        fixture.submit();
        fixture.model.next().fail({ModelError::Kind::InvalidRequest});
        QCOMPARE(fixture.end(), EndReason::ModelFailed);
        QVERIFY(!fixture.scratch.exists(u"ran"_s));

        fixture.submit(u"Go +500k"_s);
        fixture.model.next().reply(u"Done."_s);
        QCOMPARE(fixture.end(), EndReason::StopHookPrevented);
    }

    void stopKillsAHook()
    {
        LoopFixture fixture(hookOn("Stop"));
        const QString pidFile = fixture.scratch.path(u"pid"_s);
        fixture.scratch.write(u"hook"_s, sleeper(u"pid"_s).toUtf8() + " & wait");
        fixture.submit();
        fixture.model.next().reply(u"Done."_s);
        waitUntil([&pidFile] { return isRunning(pidFile); });
        fixture.loop->stop();
        QCOMPARE(fixture.end(), EndReason::AbortedStreaming);
        waitUntil([&pidFile] { return !isRunning(pidFile); });
    }

    void compactionHasAHookOnEachSide()
    {
        LoopFixture fixture(
            "{'hooks': {'PreCompact': [{'matcher': 'manual', 'hooks': [{'type': 'command', 'command': '! "
            "grep -q forbidden || exit 2'}]}],"
            " 'PostCompact': [{'hooks': [{'type': 'command', 'command': 'tee', 'args': ['after it']}]}]}}");
        fixture.submit();
        fixture.model.next().reply(u"Done."_s);
        fixture.end();
        fixture.loop->compact(u"forbidden"_s, fixture.config);
        QVERIFY(fixture.end() != EndReason::Completed && fixture.boundaries().isEmpty());

        fixture.loop->compact({}, fixture.config);
        fixture.model.next(QuerySource::Compact).reply(u"Short."_s);
        QCOMPARE(fixture.end(), EndReason::Completed);
        QCOMPARE(QJsonDocument::fromJson(fixture.scratch.read(u"after it"_s))[u"compact_summary"].toString(),
                 u"Short."_s);
    }

    void whatWillNotRunIsNamed()
    {
        const Scratch scratch;
        const auto write = [&scratch](const QString &name, QByteArray text) {
            scratch.write(name, text.replace('\'', '"'));
        };
        write(u"../home/.claude/settings.json"_s,
              "{'statusLine': {}, 'hooks': {'FileChanged': [], 'Stop': [{'hooks': [{'type': 'agent'}, "
              "{'type': 'command', 'command': 'x', 'once': true}]}]}}");
        write(u".claude/settings.json"_s, hookOn("SessionStart"));
        write(u".systole/settings.json"_s, hookOn("PreToolUse"));

        const Project project =
            openProject(scratch.root(), scratch.locations(), {.trustProject = true}).value();
        QCOMPARE(project.hooks.size(), 3);
        QCOMPARE(project.settings.warnings.size(), 3);
        for (const QString &part : {u"hooks.FileChanged"_s, u"is “agent”"_s, u"hooks[1].once"_s})
            VERIFY_CONTAINS(project.settings.warnings.join(u'\n'), part);

        write(u"../home/.config/systole/settings.json"_s, hookOn("PreToolUse", "("));
        VERIFY_CONTAINS(openProject(scratch.root(), scratch.locations(), {}).error().message,
                        u"no valid regular expression"_s);
    }
};

SYSTOLE_TEST(HooksTest)

} // namespace

#include "HooksTest.moc"
