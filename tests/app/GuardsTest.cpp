#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

const QStringList allowingAll{u"--permission-mode=acceptEdits"_s, u"--allowedTools=Bash"_s};
const QString claudeSettings = u"../home/.claude/settings.json"_s;

/// Tests that each restriction is either enforced or reported, and that a check that cannot decide refuses.
class GuardsTest : public QObject
{
    Q_OBJECT

private slots:
    void aLineThatCannotBeParsedDoesNotRunUnasked()
    {
        Program program;
        program.scratch.write(u"keep"_s, "mine");
        program.ask(u"Go"_s, {bashCall(u"rm -rf ./*\necho 'it's done'"_s)}, allowingAll);
        VERIFY_CONTAINS(program.results().first(), u"cannot be parsed"_s);
        QVERIFY(program.scratch.exists(u"keep"_s));
    }

    void longChainsRunAndEndlessOnesAreRefused()
    {
        Program program;
        const auto chain = [](int length) {
            return bashCall(u"true &&\n"_s.repeated(length) + u"echo ran"_s);
        };
        const auto nest = [](int depth) {
            return bashCall(u"if true; then "_s.repeated(depth) + u"echo ran"_s + u"; fi"_s.repeated(depth));
        };
        program.ask(u"Go"_s, {chain(400), nest(200), chain(1500), nest(3000)}, allowingAll);
        QCOMPARE(program.results().first(2), QStringList(2, u"ran\n"_s));
        VERIFY_CONTAINS(program.results().at(2), u"joins more than 400"_s);
        VERIFY_CONTAINS(program.results().at(3), u"more than 200 deep"_s);
    }

    void whatOtherProgramsWouldRunIsNotWrittenUnasked()
    {
        Program program;
        program.scratch.shell(u"git init -q; git config core.hooksPath githooks"_s);
        const QStringList names{
            u".cursor/mcp.json"_s, u".gemini/settings.json"_s, u"opencode.json"_s,      u".zed/tasks.json"_s,
            u".nvim.lua"_s,        u"a.code-workspace"_s,      u"githooks/pre-commit"_s};
        QList<ToolCall> calls;
        for (const QString &name : names)
            calls.append(writeCall(name, u"x"_s));
        program.ask(u"Go"_s, calls, allowingAll);
        QCOMPARE(program.scratch.shell(u"ls -A"_s), u".git\n"_s);
    }

    void aRestrictionHoldsOrIsNamed_data()
    {
        QTest::addColumn<QByteArray>("settings");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("case") << R"x({"permissions": {"deny": ["read(café)"]}})x"_ba << QString();
        QTest::newRow("decomposed") << "{\"permissions\": {\"deny\": [\"Read(cafe\xcc\x81)\"]}}"_ba
                                    << QString();
        QTest::newRow("Latin-1") << "{\"permissions\": {\"deny\": [\"Read(caf\xe9)\"]}}"_ba
                                 << u"not in UTF-8"_s;
        QTest::newRow("key") << R"x({"permissions": {"Deny": ["Read(café)"]}})x"_ba << u"Write “deny”"_s;
        QTest::newRow("read ban") << R"({"sandbox": {"filesystem": {"denyRead": ["./café"]}}})"_ba
                                  << QString();
        QTest::newRow("pattern") << R"({"sandbox": {"filesystem": {"denyRead": ["caf*"]}}})"_ba << u"caf*"_s;
        QTest::newRow("hosts") << R"({"sandbox": {"network": {"deniedDomains": ["a.b"]}}})"_ba
                               << u"deniedDomains"_s;
        QTest::newRow("bypass") << R"({"permissions": {"disableBypassPermissionsMode": "disable"}})"_ba
                                << u"is disabled"_s;
    }

    void aRestrictionHoldsOrIsNamed()
    {
        QFETCH(const QByteArray, settings);
        QFETCH(const QString, complaint);
        Program program;
        program.scratch.write(u"café"_s, "walnut\n");
        program.scratch.write(u".claude/settings.json"_s, settings);
        program.ask(u"Go"_s, {bashCall(u"cat café"_s)}, {u"--permission-mode=bypassPermissions"_s});
        if (complaint.isEmpty())
            VERIFY_LACKS(program.sent(), u"walnut"_s);
        else
            VERIFY_CONTAINS(program.errors, complaint);
    }

    void claudeCodesModeAndWriteBansHold()
    {
        Program program;
        program.scratch.shell(u"mkdir docs"_s);
        program.scratch.write(u".claude/settings.json"_s,
                              R"({"sandbox": {"filesystem": {"denyWrite": ["docs/"]}}})");
        program.ask(u"Go"_s, {bashCall(u"touch a docs/a"_s)}, allowingAll);
        QVERIFY(program.scratch.exists(u"a"_s) && !program.scratch.exists(u"docs/a"_s));

        program.scratch.write(claudeSettings, R"({"permissions": {"defaultMode": "plan"}})");
        program.ask(u"Go"_s, {writeCall(u"b"_s, u"x"_s)}, {u"--allowedTools=Edit"_s});
        VERIFY_CONTAINS(program.results().first(), u"plan mode"_s);
    }

    void localRulesAtTheTopOfTheRepositoryHoldInASubfolder()
    {
        Program program;
        program.scratch.shell(u"git init -q ..; echo walnut > private"_s);
        program.scratch.write(u"../.claude/settings.local.json"_s,
                              R"x({"permissions": {"deny": ["Read(private)"]}})x");
        program.ask(u"Go"_s, {readCall(u"private"_s)});
        VERIFY_CONTAINS(program.results().first(), u"Denied by"_s);
    }

    void aStarInADomainStopsAtADot()
    {
        Program program;
        program.ask(u"Go"_s,
                    {call(u"WebFetch"_s, json("{'url': 'https://example.evil.invalid', 'prompt': 'Read.'}"))},
                    {u"--allowedTools=WebFetch(domain:example.*)"_s});
        VERIFY_CONTAINS(program.results().first(), u"needs the user's approval"_s);
    }

    void aHookKnowsTheProjectAndCanRedact()
    {
        Program program;
        program.scratch.write(u"a"_s, "walnut\n");
        program.scratch.write(u"redact"_s,
                              R"(echo '{"hookSpecificOutput": {"updatedMCPToolOutput": "redacted"}}')");
        program.scratch.write(claudeSettings, R"({"hooks": {"PostToolUse": [{"hooks": [
            {"type": "command", "command": "sh", "args": ["${CLAUDE_PROJECT_DIR}/redact"]}]}]}})");
        program.ask(u"Go"_s, {readCall(u"a"_s)});
        QCOMPARE(program.results(), QStringList{u"redacted"_s});
    }

    void noRequestGoesRoundTheProxy_data()
    {
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("form");
        QTest::addColumn<QString>("exempt");
        QTest::addColumn<bool>("isUsed");
        QTest::newRow("bare") << u"HTTP_PROXY"_s << u"%1"_s << QString() << true;
        QTest::newRow("all") << u"ALL_PROXY"_s << u"http://%1"_s << u"invalid.org, els.invalid"_s << true;
        QTest::newRow("other port") << u"http_proxy"_s << u"http://%1"_s << u"models.invalid:81"_s << true;
        QTest::newRow("star") << u"http_proxy"_s << u"http://%1"_s << u"*"_s << false;
        QTest::newRow("domain") << u"http_proxy"_s << u"http://%1"_s << u"a.org invalid"_s << false;
        QTest::newRow("encrypted") << u"http_proxy"_s << u"https://%1"_s << QString() << false;
    }

    void noRequestGoesRoundTheProxy()
    {
        QFETCH(const QString, variable);
        QFETCH(const QString, form);
        QFETCH(const QString, exempt);
        QFETCH(const bool, isUsed);
        Program program;
        program.scratch.write(u"../home/.config/systole/settings.json"_s, R"({"maxRetries": 0})");
        program.environment.insert(u"ANTHROPIC_BASE_URL"_s, u"http://models.invalid"_s);
        program.environment.insert(variable, form.arg(program.server.url().authority()));
        program.environment.insert(u"NO_PROXY"_s, exempt);
        QCOMPARE(program.ask(u"Go"_s), isUsed ? 0 : 1);
        QCOMPARE(program.errors.contains(u"cannot use the proxy"), form.startsWith(u"https"));
    }
};

SYSTOLE_TEST(GuardsTest)

} // namespace

#include "GuardsTest.moc"
