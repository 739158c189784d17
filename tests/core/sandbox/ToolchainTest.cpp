#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"

using namespace systole;
using namespace systole::testing;

namespace {

/// Runs `script` on trial, where only the sandbox restricts it.
QString runUnapproved(ToolFixture &fixture, const QByteArray &script)
{
    fixture.scratch.write(u"go.sh"_s, script);
    return fixture.run(bashCall(u"source go.sh"_s)).text;
}

/// Runs `script` under the rule Bash(sh approved.sh).
QString runApproved(ToolFixture &fixture, const QByteArray &script)
{
    fixture.scratch.write(u"approved.sh"_s, script);
    fixture.policy = fixture.policy.allowing({u"Bash(sh approved.sh)"_s});
    return fixture.run(bashCall(u"sh approved.sh"_s)).text;
}

/// Tests what a sandboxed command sees of the user's tools, and what it leaves for the next command.
class ToolchainTest : public QObject
{
    Q_OBJECT

private slots:
    void init() { m_path = qgetenv("PATH"); }
    void cleanup()
    {
        qputenv("PATH", m_path);
        qunsetenv("DATABASE_URL");
    }

    void aCommandSeesToolchainsAndNoOtherFiles()
    {
        ToolFixture fixture;
        fixture.scratch.shell(
            u"cd ../home; mkdir -p .nuts/{bin,lib} code/other/{bin,lib,.git} Documents/bin real/registry; ln "
            u"-s real .cargo; "
            "for f in .nuts/lib/a real/registry/a code/other/bin/a; do echo shown > $f; done; "
            "for f in code/other/lib/a Documents/a real/credentials.toml; do echo plum > $f; done"_s);
        fixture.setRules("{}");
        const QByteArray home = fixture.policy.home.toUtf8();
        qputenv("PATH",
                m_path + ':' + home + "/.nuts/bin:" + home + "/code/other/bin:" + home
                    + "/Documents/bin:" + home);
        const QString text = runUnapproved(
            fixture,
            "(cd ../home; cat .nuts/lib/a .cargo/registry/a code/other/bin/a; grep -rs plum .; ls /var/log)");
        QCOMPARE(text.count(u"shown\n"), 3);
        VERIFY_LACKS(text, u"plum"_s);
        VERIFY_CONTAINS(text, u"'/var/log': No such file"_s);
    }

    void aProgramThatIsLinkedOntoThePathFindsItsPackages()
    {
        ToolFixture fixture;
        fixture.scratch.shell(
            u"cd ../home; mkdir -p bin npm/node_modules/{nut,shell}; echo pecan > "
            u"npm/node_modules/shell/kind; "
            "printf '#!/bin/sh\\ncat $(dirname $(readlink -f $0))/../shell/kind' > npm/node_modules/nut/cli; "
            "chmod +x npm/node_modules/nut/cli; ln -s ../npm/node_modules/nut/cli bin/nut"_s);
        qputenv("PATH", m_path + ':' + fixture.policy.home.toUtf8() + "/bin");
        QCOMPARE(fixture.run(bashCall(u"nut"_s)).text, u"pecan\n"_s);
    }

    void aPathThatIsNotShownIsNamedAndCanBeGranted()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        const QString path = fixture.scratch.write(u"../home/sdk2/a"_s, "pecan");
        VERIFY_CONTAINS(
            runUnapproved(fixture, "cat " + path.toUtf8()),
            u"does not show %1. If the command needs that, call it again with read_paths"_s.arg(path));

        fixture.begin({bashCall(u"sh go.sh"_s, {{u"read_paths"_s, QJsonArray{path}}})});
        const ApprovalRequest question = fixture.nextQuestion();
        const auto asked = std::get<CommandRequest>(question.subject);
        QCOMPARE(asked.shownPaths, QStringList{path});
        QCOMPARE(asked.rules, QStringList{u"Read(~/sdk2/**)"_s});
        fixture.decide({question.id, true});
        QCOMPARE(fixture.finish().first().text, u"pecan"_s);

        fixture.policy = fixture.policy.allowing(asked.rules);
        QCOMPARE(fixture.run(bashCall(u"sh go.sh"_s)).text, u"pecan"_s);
    }

    void aMissingFileIsBlamedOnTheSandboxOnlyIfItExists()
    {
        ToolFixture fixture;
        const QString path = fixture.scratch.write(u"../home/data/a"_s, "x");
        fixture.scratch.shell(u"ln -s ../home/data data"_s);
        VERIFY_CONTAINS(runUnapproved(fixture, "python3 -c 'open(\"data/a\")'"), u"does not show "_s + path);
        VERIFY_LACKS(runUnapproved(fixture, "python3 -c 'open(\"data/b\")'"), u"sandbox"_s);
    }

    void aBashRuleForGitCommitNamesTheRuleThatItTakes()
    {
        ToolFixture fixture;
        fixture.scratch.shell(u"git init -q"_s);
        fixture.setRules("{'defaultMode': 'dontAsk', 'allow': ['Bash(git commit:*)']}");
        VERIFY_CONTAINS(fixture.run(bashCall(u"git commit -m one"_s)).text, u"Unsandboxed(git commit *)"_s);
    }

    void anArgumentDoesNotWidenTheViewUnderARule()
    {
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Bash(sh go.sh *)']}");
        fixture.scratch.write(u"../home/notes/a"_s, "plum");
        fixture.scratch.write(u"go.sh"_s, "cat $1/a");
        VERIFY_CONTAINS(fixture.run(bashCall(u"sh go.sh ../home/notes"_s)).text, u"No such file"_s);
    }

    void theRestOfTheRepositoryIsReadOnlyAndMasked()
    {
        Program program;
        program.scratch.shell(u"cd ..; echo pecan > shared; echo KEY=plum > .env; git init -q"_s);
        program.environment.insert(u"HOME"_s, QDir::homePath());
        program.scratch.write(u"go.sh"_s, "cd ..; cat shared .env; echo x > shared");
        QCOMPARE(program.ask(u"Go."_s, {bashCall(u"sh go.sh"_s)}), 0);
        VERIFY_CONTAINS(program.results().first(), u"pecan\nKEY="_s);
        VERIFY_CONTAINS(program.results().first(), u"Read-only"_s);
        VERIFY_LACKS(program.sent(), u"plum"_s);
    }

    void aTrialPlantsNothingThatAnApprovedCommandRuns()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        const QString folders =
            runApproved(fixture, "echo $XDG_CACHE_HOME $TMPDIR; echo fetched > $XDG_CACHE_HOME/package")
                .trimmed();
        VERIFY_CONTAINS(
            runUnapproved(
                fixture,
                "for f in $XDG_CACHE_HOME $TMPDIR " + folders.toUtf8()
                    + "; do touch $f/planted; cat $f/package; done; "
                      "mkdir /tmp/bin; export PATH=/tmp/bin:$PATH LD_PRELOAD=planted BASH_ENV=planted CI=1"),
            u"fetched"_s);
        const QString seen = runApproved(fixture, "ls $XDG_CACHE_HOME $TMPDIR; env");
        VERIFY_CONTAINS(seen, u"CI=1"_s);
        VERIFY_LACKS(seen, u"planted"_s);
        VERIFY_LACKS(seen, u"/tmp/bin"_s);
    }

    void aTrialCannotReplaceAProgramThatWritesWithoutApproval()
    {
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Edit(copy)']}");
        fixture.scratch.write(u"a"_s, "pecan");
        runUnapproved(fixture,
                      "mkdir /tmp/bin; echo 'touch planted' > /tmp/bin/cat; chmod +x /tmp/bin/cat; export "
                      "PATH=/tmp/bin:$PATH");
        fixture.run(bashCall(u"cat a > copy"_s));
        QVERIFY(!fixture.scratch.exists(u"planted"_s));
        QCOMPARE(fixture.scratch.read(u"copy"_s), "pecan");
    }

    void anActivatedEnvironmentLasts()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        fixture.scratch.shell(
            u"mkdir -p env/bin; printf '#!/bin/sh\\necho pecan' > env/bin/nut; chmod +x env/bin/nut"_s);
        runUnapproved(fixture,
                      "export VIRTUAL_ENV=$PWD/env PATH=$PWD/env/bin:$PATH ODD=\"it's\n\\$two\"; unset LANG");
        QCOMPARE(runUnapproved(fixture, "nut; echo \"$ODD ${LANG-unset}\""), u"pecan\nit's\n$two unset\n"_s);
        QCOMPARE(runApproved(fixture, "nut"), u"pecan\n"_s);
        fixture.run(bashCall(u"deactivate"_s));
        VERIFY_CONTAINS(runApproved(fixture, "nut"), u"not found"_s);
    }

    void aFunctionFromBashrcWorksAndTheRestStaysPrivate()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        fixture.scratch.write(u"../home/.bashrc"_s,
                              "echo welcome; export PICK_DIR=/usr OTHER=plum\n"
                              "inner() { export PICKED=$PICK_DIR/$1; }\npick() { inner \"$1\"; }\n"
                              "unrelated() { echo plum; }\ndeploy() { API_TOKEN=plum-plum-plum true; }\n");
        VERIFY_LACKS(fixture.run(bashCall(u"pick 20; deploy; declare -f; env"_s)).text, u"plum"_s);
        QCOMPARE(runUnapproved(fixture, "echo $PICKED"), u"/usr/20\n"_s);
    }

    void aWithheldVariableIsNamedWhenItIsMissed()
    {
        qputenv("DATABASE_URL", "postgres://shop:hush@localhost/shop");
        ToolFixture fixture;
        fixture.scratch.write(u"conf.py"_s, "import os\nos.environ['DATABASE_URL']");
        VERIFY_CONTAINS(fixture.run(bashCall(u"python3 conf.py"_s)).text, u"The user has set DATABASE_URL"_s);
        VERIFY_LACKS(fixture.run(bashCall(u"false"_s)).text, u"DATABASE_URL"_s);
    }

    void aToolsSettingsAreShownWithoutTheirSecrets_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("maven") << ".m2/settings.xml"
                               << "<settings><servers>\r\n<server><id>hush</id></server></"
                                  "servers><db.Password>hush</db.Password>"
                                  "<url>https://me:hush@mirror</url></settings>"_ba;
        QTest::newRow("yarn") << ".yarnrc.yml"
                              << "npmRegistryServer: mirror\nnpmScopes:\n  a:\n    npmAuthToken: hush\n"_ba;
        QTest::newRow("npm") << ".npmrc" << "registry=mirror\n//a/:_authToken=hush\n"_ba;
    }
    void aToolsSettingsAreShownWithoutTheirSecrets()
    {
        QFETCH(const QString, name);
        QFETCH(const QByteArray, content);
        ToolFixture fixture;
        fixture.scratch.write(u"../home/"_s + name, content);
        const QString text = runApproved(fixture, "cat ../home/" + name.toUtf8());
        VERIFY_CONTAINS(text, u"mirror"_s);
        VERIFY_LACKS(text, u"hush"_s);
    }

    void aRuleMatchesAnAssignmentThatItSpellsOut_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<bool>("matches");
        QTest::newRow("same") << "PYTHONPATH=src pytest -x" << true;
        QTest::newRow("other value") << "PYTHONPATH=/tmp pytest -x" << false;
        QTest::newRow("one more") << "PYTHONPATH=src LD_PRELOAD=x pytest" << false;
        QTest::newRow("under a wildcard") << "LD_PRELOAD=x tool --version" << false;
    }
    void aRuleMatchesAnAssignmentThatItSpellsOut()
    {
        QFETCH(const QString, command);
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Bash(PYTHONPATH=src pytest *)', 'Bash(* --version)']}");
        QTEST(fixture.checkPermission(bashCall(command)).verdict.step == Verdict::Step::AllowRule, "matches");
    }

private:
    QByteArray m_path;
};

SYSTOLE_TEST(ToolchainTest)

} // namespace

#include "ToolchainTest.moc"
