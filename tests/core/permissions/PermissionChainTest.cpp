#include "tests/support/TestMain.h"
#include "tests/support/ToolBench.h"

using namespace systole;
using namespace systole::testing;

namespace {

using enum Permission;

Permission outcomeOf(ToolBench &bench, const ToolCall &call)
{
    QObject owner;
    return waitFor(
               CallGate::clear(call, bench.registry.prepare(call).value(), bench.environment(), {}, &owner))
        ->verdict.outcome;
}

class PermissionChainTest : public QObject
{
    Q_OBJECT

private slots:
    void everyPartOfACommandIsJudged_data()
    {
        QTest::addColumn<Permission>("outcome");
        for (const char *command : {"make", "make -j2 all", "make 'a b' \"c\"", "make && git diff --stat",
                                    "make 2>&1 | git diff", "(make); { make; }", "make >/dev/null",
                                    "make # ; touch x", "npm test", "if make; then make; fi"})
            QTest::newRow(command) << Allow;
        for (const char *command : {"makefile",
                                    "npm test x",
                                    "git difftool",
                                    "make; touch x",
                                    "make\ntouch x",
                                    "make & touch x",
                                    "make || touch x",
                                    "make | tee x",
                                    "make $(touch x)",
                                    "make `touch x`",
                                    "make \"$(touch x)\"",
                                    "make <(touch x)",
                                    "make $X",
                                    "make $'\\x41'",
                                    "make > x",
                                    "make >& x",
                                    "make 2>> x",
                                    "(make) > x",
                                    "> x",
                                    "make <<E\n$(touch x)\nE",
                                    "PATH=. make",
                                    "PATH=.; make",
                                    "export PATH=.; make",
                                    "make() { make; }",
                                    "for PATH in .; do make; done",
                                    "((x = 1)); make",
                                    "make 'open",
                                    "'git diff'",
                                    "make \r# ; touch x",
                                    "make deploy prod",
                                    "# make"})
            QTest::newRow(command) << Ask;
        for (const char *command : {"rm x", "make && rm x", "make $(rm x)", "r\\m x", "'rm' x", "A=1 rm x",
                                    "rm $X", "for f in a; do rm $f; done"})
            QTest::newRow(command) << Deny;
    }

    void everyPartOfACommandIsJudged()
    {
        ToolBench bench;
        bench.setRules("{'allow': ['Bash(make *)', 'Bash(git diff:*)', 'Bash(npm test)'], 'ask': ['Bash(make "
                       "deploy *)'], 'deny': ['Bash(rm *)']}");
        QTEST(outcomeOf(bench, bashCall(QString::fromUtf8(QTest::currentDataTag()))), "outcome");
    }

    void whatCannotBeParsedCannotSlipPastADenyRule()
    {
        ToolBench bench;
        const ToolCall unclosed = bashCall(u"true; rm f; cat <<E\nhi\n  E"_s);
        QCOMPARE(outcomeOf(bench, unclosed), Allow);
        bench.setRules("{'allow': ['Bash'], 'deny': ['Bash(rm *)']}");
        QCOMPARE(outcomeOf(bench, unclosed), Ask);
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
        row("{'ask': ['Read(/docs/**)']}", "docs/a", Ask, Ask);
    }

    void pathsAreJudgedWhereTheyLead()
    {
        QFETCH(QByteArray, rules);
        QFETCH(QString, path);
        ToolBench bench;
        QVERIFY(QFile::link(u"../outside"_s, bench.scratch.path(u"door"_s)));
        QVERIFY(QFile::link(u"../outside/absent"_s, bench.scratch.path(u"dangling"_s)));
        QVERIFY(QFile::link(u"secrets/key"_s, bench.scratch.path(u"alias"_s)));
        QVERIFY(QFile::link(u".git/hooks"_s, bench.scratch.path(u"hooks"_s)));
        bench.setRules(rules);
        QTEST(outcomeOf(bench, readCall(path)), "read");
        QTEST(outcomeOf(bench, writeCall(path, {})), "edit");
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
