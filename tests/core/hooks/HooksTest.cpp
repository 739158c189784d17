#include "core/session/Project.h"
#include "tests/support/LoopBench.h"
#include "tests/support/Sleeper.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"

#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

/// Settings with one hook, which runs the project's file "hook".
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
    void preToolUseTakesPartInTheChain_data()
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

    void preToolUseTakesPartInTheChain()
    {
        QFETCH(QByteArray, rules);
        QFETCH(QByteArray, script);
        QFETCH(QString, result);
        ToolBench bench(hookOn("PreToolUse", "Edit|Bash"));
        bench.setRules(rules);
        bench.policy.canAsk = false;
        bench.scratch.write(u"hook"_s, script);
        VERIFY_CONTAINS(bench.run(bashCall(u"echo r''an"_s)).text, result);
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
        ToolBench bench(settings);
        bench.scratch.write(u"hook"_s, "exit 2");
        QTEST(bench.run(bashCall(u"true && echo x"_s)).isError, "runs");
    }

    void aHookThatHangsIsKilledAndCanBlock()
    {
        for (const bool blocks : {false, true}) {
            ToolBench bench(hookOn("PreToolUse", "",
                                   blocks ? ", 'timeout': 0.01, 'onFailure': 'block'" : ", 'timeout': 0.01"));
            bench.scratch.write(u"hook"_s, "tail -f /dev/null");
            QCOMPARE(bench.run(bashCall(u"true"_s)).isError, blocks);
        }
    }

    void brokenJsonIsAFailure()
    {
        ToolBench bench(hookOn("PreToolUse", "", ", 'onFailure': 'block'"));
        bench.scratch.write(u"hook"_s, "echo '{decision: block}'");
        VERIFY_CONTAINS(bench.run(bashCall(u"true"_s)).text, u"not valid JSON"_s);
    }

    void aHookIsToldWhereTheCommandWouldRun()
    {
        ToolBench bench(hookOn("PreToolUse"));
        bench.scratch.write(u"hook"_s, "cat > input");
        bench.run({bashCall(u"mkdir sub; cd sub"_s), bashCall(u"true"_s)});
        QCOMPARE(QJsonDocument::fromJson(bench.scratch.read(u"input"_s))[u"cwd"].toString(),
                 bench.scratch.path(u"sub"_s));
    }

    void permissionRequestAnswersInTheUsersPlace()
    {
        ToolBench bench(hookOn("PermissionRequest"));
        bench.setRules("{}");
        bench.scratch.write(u"hook"_s, "echo >> asked\n" + specific("'decision': {'behavior': 'allow'}"));
        QVERIFY(!bench.run({readCall(u"hook"_s), writeCall(u"a"_s, {})}).last().isError);
        QCOMPARE(bench.scratch.read(u"asked"_s), "\n");

        bench.begin({writeCall(u".git/hooks/x"_s, {})});
        QCOMPARE(std::get<ReviewRequest>(bench.nextQuestion().subject).protectedPaths.size(), 1);
        bench.scratch.write(u"hook"_s, specific("'decision': {'behavior': 'deny', 'message': 'not now'}"));
        VERIFY_CONTAINS(bench.run(bashCall(u"make"_s)).text, u"not now"_s);
    }

    void postToolUseSeesTheFileAndCanTalkBack()
    {
        ToolBench bench(hookOn("PostToolUse", "Write"));
        bench.scratch.write(u"hook"_s,
                            "cat > \"$CLAUDE_PROJECT_DIR/input\"; echo \"lint: $(cat a)\" >&2; exit 2");
        const ToolCall write = writeCall(u"a"_s, u"$(touch pwned)"_s);
        const ToolResult result = bench.run(write);
        QVERIFY(!result.isError && !bench.scratch.exists(u"pwned"_s));
        VERIFY_CONTAINS(result.text, u"lint: $(touch pwned)"_s);

        const QJsonDocument input = QJsonDocument::fromJson(bench.scratch.read(u"input"_s));
        QCOMPARE(input[u"tool_input"][u"file_path"].toString(), bench.scratch.path(u"a"_s));
        QCOMPARE(input[u"hook_event_name"].toString(), u"PostToolUse"_s);
        QCOMPARE(input[u"tool_use_id"].toString(), write.id);
        QCOMPARE(input[u"permission_mode"].toString(), u"acceptEdits"_s);
    }

    void postToolUseCanReplaceTheOutput()
    {
        ToolBench bench(hookOn("PostToolUse"));
        bench.scratch.write(u"hook"_s, specific("'updatedToolOutput': 'censored'"));
        QCOMPARE(bench.run(readCall(bench.scratch.write(u"a"_s, "secret"))).text, u"censored"_s);
    }

    void failuresAndQuestionsHaveTheirOwnEvents()
    {
        ToolBench failing(hookOn("PostToolUseFailure"));
        failing.scratch.write(u"hook"_s, "cat >> input");
        failing.run({bashCall(u"true"_s), bashCall(u"exit 3"_s)});
        QCOMPARE(QJsonDocument::fromJson(failing.scratch.read(u"input"_s))[u"error"].toString(),
                 u"Exit code 3."_s);

        ToolBench asking(hookOn("Notification", "permission_prompt"));
        asking.setRules("{}");
        asking.scratch.write(u"hook"_s, "touch notified");
        asking.begin({bashCall(u"make"_s)});
        waitUntil([&asking] { return asking.scratch.exists(u"notified"_s); });
    }

    void aToolHookCanEndTheTurn()
    {
        LoopBench bench(hookOn("PostToolUse"));
        bench.scratch.write(u"hook"_s, prints("{'continue': false, 'stopReason': 'Enough.'}"));
        bench.submit();
        bench.model.next().reply({{bashCall(u"touch a"_s)}, {bashCall(u"touch b"_s)}});
        QCOMPARE(bench.end(), End::HookStopped);
        VERIFY_CONTAINS(bench.reported<TurnEnded>().last().ending.explanation(), u"Enough."_s);
        QVERIFY(bench.scratch.exists(u"a"_s) && !bench.scratch.exists(u"b"_s));
    }

    void aBlockedPromptIsNeverRecorded()
    {
        LoopBench bench(hookOn("UserPromptSubmit"));
        bench.scratch.write(u"hook"_s,
                            "if grep -q password; then echo 'No secrets.' >&2; exit 2; fi; echo 'Sprint 7'");
        bench.submit(u"My password is x"_s);
        QCOMPARE(bench.end(), End::HookStopped);
        QCOMPARE(bench.reported<PromptsReturned>().size(), 1);

        bench.submit();
        QCOMPARE(bench.history(), u"user:Go. note"_s);
        VERIFY_CONTAINS(bench.sentText(), u"Sprint 7"_s);
        bench.submit(u"A queued password"_s);
        bench.model.next().reply({{readCall(u"a"_s)}});
        VERIFY_LACKS(bench.sentText(), u"password"_s);
    }

    void aStopHookSendsTheModelBackEightTimesAtMost()
    {
        LoopBench bench(hookOn("Stop"));
        bench.scratch.write(u"hook"_s, "cat >> input; echo 'Tests are red.' >&2; exit 2");
        bench.submit();
        for (int block = 0; block < 8; ++block) {
            bench.model.next().reply(u"Done."_s);
            QCOMPARE(bench.reason(), Continue::StopHookBlocking);
        }
        VERIFY_CONTAINS(bench.sentText(), u"Tests are red."_s);
        bench.model.next().reply(u"Done."_s);
        QCOMPARE(bench.end(), End::HookStopped);
        QCOMPARE(bench.scratch.read(u"input"_s).count(R"("stop_hook_active":true)"), 8);
    }

    void aStopHookCanEndATokenBudgetButNeverSeesAnError()
    {
        LoopBench bench(hookOn("Stop"));
        bench.scratch.write(u"hook"_s, "touch ran\n" + prints("{'continue': false}"));
        bench.submit();
        bench.model.next().fail({ModelError::Kind::InvalidRequest});
        QCOMPARE(bench.end(), End::ModelFailed);
        QVERIFY(!bench.scratch.exists(u"ran"_s));

        bench.submit(u"Go +500k"_s);
        bench.model.next().reply(u"Done."_s);
        QCOMPARE(bench.end(), End::StopHookPrevented);
    }

    void stopKillsAHook()
    {
        LoopBench bench(hookOn("Stop"));
        const QString pidFile = bench.scratch.path(u"pid"_s);
        bench.scratch.write(u"hook"_s, sleeper(u"pid"_s).toUtf8() + " & wait");
        bench.submit();
        bench.model.next().reply(u"Done."_s);
        waitUntil([&pidFile] { return isRunning(pidFile); });
        bench.loop->stop();
        QCOMPARE(bench.end(), End::AbortedStreaming);
        waitUntil([&pidFile] { return !isRunning(pidFile); });
    }

    void compactionHasAHookOnEachSide()
    {
        LoopBench bench(
            "{'hooks': {'PreCompact': [{'matcher': 'manual', 'hooks': [{'type': 'command', 'command': '! "
            "grep -q forbidden || exit 2'}]}],"
            " 'PostCompact': [{'hooks': [{'type': 'command', 'command': 'tee', 'args': ['after it']}]}]}}");
        bench.submit();
        bench.model.next().reply(u"Done."_s);
        bench.end();
        bench.loop->compact(u"forbidden"_s, bench.config);
        QVERIFY(bench.end() != End::Completed && bench.boundaries().isEmpty());

        bench.loop->compact({}, bench.config);
        bench.model.next(QuerySource::Compact).reply(u"Short."_s);
        QCOMPARE(bench.end(), End::Completed);
        QCOMPARE(QJsonDocument::fromJson(bench.scratch.read(u"after it"_s))[u"compact_summary"].toString(),
                 u"Short."_s);
    }

    void whatWillNotRunIsNamed()
    {
        const Scratch scratch;
        const auto write = [&scratch](const QString &name, QByteArray text) {
            scratch.write(name, text.replace('\'', '"'));
        };
        write(u"../home/.claude/settings.json"_s,
              "{'statusLine': {}, 'hooks': {'TeammateIdle': [], 'Stop': [{'hooks': [{'type': 'prompt'}, "
              "{'type': 'command', 'command': 'x', 'once': true}]}]}}");
        write(u".claude/settings.json"_s, hookOn("SessionStart"));
        write(u".systole/settings.json"_s, hookOn("PreToolUse"));

        const Project project =
            openProject(scratch.root(), scratch.locations(), {.trustProject = true}).value();
        QCOMPARE(project.hooks.size(), 3);
        QCOMPARE(project.settings.warnings.size(), 3);
        for (const QString &part : {u"hooks.TeammateIdle"_s, u"is “prompt”"_s, u"hooks[1].once"_s})
            VERIFY_CONTAINS(project.settings.warnings.join(u'\n'), part);

        write(u"../home/.claude/settings.json"_s, hookOn("PreToolUse", "("));
        VERIFY_CONTAINS(openProject(scratch.root(), scratch.locations(), {}).error().message,
                        u"no valid regular expression"_s);
    }
};

SYSTOLE_TEST(HooksTest)

} // namespace

#include "HooksTest.moc"
