#include "core/permissions/RuleSuggestion.h"
#include "core/tools/BuiltInTools.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"

using namespace systole;
using namespace systole::testing;

namespace {

using enum Permission;

Permission outcomeOf(ToolFixture &fixture, const ToolCall &call)
{
    return fixture.checkPermission(call).verdict.outcome;
}

class PermissionChainTest : public QObject
{
    Q_OBJECT

private slots:
    void aCarriageReturnHidesNoCommand()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        QCOMPARE(outcomeOf(fixture, realBashCall(u"ls \r# ; touch x"_s)), Ask);
    }

    void aCommandThatNestsTooDeeplyIsRefusedInEveryMode_data()
    {
        QTest::addColumn<QString>("opening");
        QTest::addColumn<QString>("closing");
        QTest::newRow("subshells") << "( " << " )";
        QTest::newRow("substitutions") << "echo \"$(" << ")\"";
        QTest::newRow("groups") << "{ " << "; }";
        QTest::newRow("never closed") << "echo $(" << "";
    }

    void aCommandThatNestsTooDeeplyIsRefusedInEveryMode()
    {
        QFETCH(QString, opening);
        QFETCH(QString, closing);
        const auto nested = [&](int depth) -> QString {
            return opening.repeated(depth) + u"true"_s + closing.repeated(depth);
        };
        ToolFixture fixture;
        QVERIFY(fixture.registry.prepare(bashCall(nested(1000))));
        for (const auto &[mode, name] : permissionModeNames.entries) {
            fixture.policy.mode = mode;
            const ToolResult result = fixture.run(bashCall(nested(3000)));
            QVERIFY(result.isError);
            VERIFY_CONTAINS(result.text, u"more than 1000 deep"_s);
        }
    }

    void bracketsSideBySideAreNoNesting()
    {
        QVERIFY(builtInTools().prepare(bashCall(u"{ echo $(date); }\n"_s.repeated(3000))));
    }

    void theNetworkAndTheOutsideNeedTheirOwnRules_data()
    {
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QString>("command");
        QTest::addColumn<Permission>("network");
        QTest::addColumn<Permission>("outside");
        const auto row = [](const char *rules, const char *command, Permission network, Permission outside) {
            QTest::addRow("%s %s", rules, command)
                << QByteArray(rules) << QString::fromUtf8(command) << network << outside;
        };
        row("{'allow': ['Bash', 'Bash(npm *)']}", "npm install", Ask, Ask);
        row("{}", "echo hi", Ask, Ask);
        row("{'allow': ['Network(npm install *)']}", "npm install x | tail -3", Allow, Ask);
        row("{'allow': ['Network(npm install *)', 'Bash']}", "npm install && make", Ask, Ask);
        row("{'allow': ['Unsandboxed(npm *)']}", "npm install", Allow, Allow);
        row("{'defaultMode': 'bypassPermissions'}", "npm install", Allow, Allow);
        row("{'defaultMode': 'bypassPermissions', 'deny': ['Network(npm *)']}", "npm install", Deny, Deny);
        row("{'defaultMode': 'bypassPermissions', 'deny': ['Unsandboxed']}", "npm install", Allow, Deny);
        row("{'allow': ['Unsandboxed'], 'ask': ['Bash(dangerouslyDisableSandbox:true)']}", "npm install",
            Allow, Ask);
    }

    void theNetworkAndTheOutsideNeedTheirOwnRules()
    {
        QFETCH(QByteArray, rules);
        QFETCH(QString, command);
        ToolFixture fixture;
        fixture.setRules(rules);
        QTEST(outcomeOf(fixture, bashCall(command, json("{'allowed_domains': ['a.example']}"))), "network");
        QTEST(outcomeOf(fixture, bashCall(command, json("{'dangerouslyDisableSandbox': true}"))), "outside");
    }

    void anInputWithAnEmptyKeyMatchesNoRuleByIt()
    {
        ToolFixture fixture;
        fixture.setRules("{'deny': ['Read(.env)']}");
        QCOMPARE(outcomeOf(fixture, readCall(u"a"_s, json("{'': 'x'}"))), Allow);
    }

    void nothingOverridesTheManagedPolicy()
    {
        ToolFixture fixture;
        fixture.scratch.write(
            u"../etc/settings.json"_s,
            QByteArray(
                "{'allowManagedPermissionRulesOnly': true, 'sandbox': {'allowUnsandboxedCommands': false}, "
                "'permissions': {'deny': ['Bash(curl *)']}}")
                .replace('\'', '"'));
        fixture.setSettings(
            json("{'sandbox': {'enabled': false}, 'permissions': {'allow': ['Bash', 'Unsandboxed']}}"));
        const CheckedCall make = fixture.checkPermission(realBashCall(u"make"_s));
        QVERIFY(make.verdict.outcome == Ask && make.action.confinement == Confinement::Sandbox);
        QCOMPARE(suggestRules(fixture.policy, make.action), QStringList());

        fixture.policy.mode = PermissionMode::BypassPermissions;
        QCOMPARE(fixture.checkPermission(bashCall(u"curl x"_s)).verdict,
                 Verdict({Deny, Verdict::Step::Managed, u"Bash(curl *)"_s}));
        QCOMPARE(outcomeOf(fixture, bashCall(u"make"_s, json("{'dangerouslyDisableSandbox': true}"))), Deny);
    }

    void aReadOutsideIsOfferedItsFolderButNeverHome()
    {
        ToolFixture fixture;
        const auto rulesFor = [&fixture](const QString &name) {
            return suggestRules(fixture.policy,
                                fixture.checkPermission(readCall(fixture.scratch.write(name, {}))).action);
        };
        QCOMPARE(rulesFor(u"../home/notes/a.md"_s), {u"Read(~/notes/**)"_s});
        QCOMPARE(rulesFor(u"../home/a[1].md"_s), {u"Read(~/a\\[1].md)"_s});
        QCOMPARE(rulesFor(u"../home/.ssh/config"_s), {u"Read(~/.ssh/config)"_s});
    }

    void aToolThatIsDeniedOutrightIsNotOffered()
    {
        ToolFixture fixture;
        fixture.setRules("{'deny': ['Bash', 'Edit(a)']}");
        const QList<ToolDefinition> tools = fixture.registry.definitions(fixture.policy);
        QCOMPARE(std::ranges::count(tools, u"Bash"_s, &ToolDefinition::name), 0);
        QCOMPARE(std::ranges::count(tools, u"Edit"_s, &ToolDefinition::name), 1);
    }

    void pathsAreJudgedWhereTheyLead_data()
    {
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QString>("path");
        QTest::addColumn<Permission>("read");
        QTest::addColumn<Permission>("edit");
        const auto row = [](const char *rules, const char *path, Permission read, Permission edit) {
            QTest::addRow("%s %s", rules, path)
                << QByteArray(rules) << QString::fromUtf8(path) << read << edit;
        };
        const char *accept = "{'defaultMode': 'acceptEdits'}";

        row("{}", "a", Allow, Ask);
        row("{'defaultMode': 'dontAsk'}", "../outside/a", Deny, Deny);
        row(accept, "new/a", Allow, Allow);
        row(accept, ".gitignore", Allow, Allow);
        for (const char *path : {"../outside/a", "../my project2/a", "door/a", "dangling"})
            row(accept, path, Ask, Ask);
        for (const char *path : {".git/hooks/pre-commit", "sub/.git/config", "hooks/x",
                                 ".systole/settings.json", ".mcp.json", ".envrc"})
            row("{'allow': ['Edit']}", path, Allow, Ask);
        row("{'allow': ['Edit']}", "../home/.config/systole/settings.json", Ask, Ask);
        row("{'defaultMode': 'acceptEdits', 'additionalDirectories': ['../outside']}", "door/a", Allow,
            Allow);
        row("{'allow': ['Edit(src/**)']}", "src/x/a", Allow, Allow);
        row("{'allow': ['Edit(src/**)']}", "lib/src/a", Allow, Ask);
        row("{'allow': ['Edit(./**)']}", "door/a", Ask, Ask);
        row("{'allow': ['Read(~/notes/*.md)']}", "../home/notes/a.md", Allow, Ask);
        row("{'deny': ['Read(.env)'], 'allow': ['Edit']}", "sub/.env", Deny, Deny);
        row("{'deny': ['Read(secrets/**)']}", "lib/secrets/a", Deny, Deny);
        row("{'deny': ['Read(./secrets/)']}", "alias", Deny, Deny);
        row("{'deny': ['Edit(*.lock)']}", "a/b.lock", Allow, Deny);
        row("{'deny': ['Read(alias)']}", "secrets/key", Deny, Deny);
        row("{'deny': ['Read(./door/**)']}", "../outside/a", Deny, Deny);
        row("{'deny': ['Write(*.lock)']}", "a/b.lock", Allow, Deny);
        row("{'defaultMode': 'plan', 'allow': ['Edit']}", "a", Allow, Deny);
        row("{'defaultMode': 'bypassPermissions'}", "door/a", Allow, Allow);
        row("{'defaultMode': 'bypassPermissions'}", "hooks/x", Allow, Ask);
        row("{'ask': ['Read(/docs/**)']}", "docs/a", Ask, Ask);
    }

    void pathsAreJudgedWhereTheyLead()
    {
        QFETCH(QByteArray, rules);
        QFETCH(QString, path);
        ToolFixture fixture;
        QVERIFY(QFile::link(u"../outside"_s, fixture.scratch.path(u"door"_s)));
        QVERIFY(QFile::link(u"../outside/absent"_s, fixture.scratch.path(u"dangling"_s)));
        QVERIFY(QFile::link(u"secrets/key"_s, fixture.scratch.path(u"alias"_s)));
        QVERIFY(QFile::link(u".git/hooks"_s, fixture.scratch.path(u"hooks"_s)));
        fixture.scratch.write(u"secrets/key"_s, {});
        fixture.setRules(rules);
        QTEST(outcomeOf(fixture, readCall(path)), "read");
        QTEST(outcomeOf(fixture, writeCall(path, {})), "edit");
    }

    void aListOfRulesSplitsOutsideParentheses()
    {
        QCOMPARE(splitRuleList(u"Read, Bash(git log -1, x) Edit"_s),
                 QStringList({u"Read"_s, u"Bash(git log -1, x)"_s, u"Edit"_s}));
    }
};

SYSTOLE_TEST(PermissionChainTest)

} // namespace

#include "PermissionChainTest.moc"
