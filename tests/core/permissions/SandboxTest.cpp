#include "tests/support/BrokenSandbox.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolBench.h"
#include "tests/support/Waiting.h"

#include <QLocalServer>
#include <QTcpServer>
#include <QTcpSocket>

using namespace systole;
using namespace systole::testing;

namespace {

QJsonObject withNetwork()
{
    return json("{'allowed_domains': ['localhost']}");
}

QString python(const QString &code)
{
    return u"python3 - <<'E'\nimport socket, os\n%1\nE"_s.arg(code);
}

/// Serves "hello" once, and writes its port to the file "port".
QString server()
{
    return python(u"s = socket.create_server(('127.0.0.1', 0))\nprint(s.getsockname()[1], file=open('p', "
                  u"'w'), flush=True)\n"
                  "os.rename('p', 'port')\ns.accept()[0].send(b'hello')"_s);
}

QString client(int port)
{
    return python(u"print(socket.create_connection(('127.0.0.1', %1)).recv(9))"_s.arg(port));
}

int portOf(const ToolBench &bench)
{
    waitUntil([&bench] { return bench.scratch.exists(u"port"_s); });
    return bench.scratch.read(u"port"_s).trimmed().toInt();
}

/// Runs a script, of which the permission chain sees nothing: only the sandbox stands in its way.
QString attempt(ToolBench &bench, const QByteArray &script)
{
    bench.scratch.write(u"attempt.sh"_s, "echo -n 'It began. '; " + script);
    const QString text = bench.run(bashCall(u"bash attempt.sh"_s)).text;
    if (!text.contains(u"It began. "))
        qFatal("The script did not run: %s", qPrintable(text));
    return QString(text).remove(u"It began. "_s);
}

class SandboxTest : public QObject
{
    Q_OBJECT

private slots:
    void writesStayInTheProjectAndItsAddedFolders()
    {
        ToolBench bench;
        bench.scratch.write(u"../added/a"_s, {});
        bench.setRules("{'allow': ['Bash'], 'additionalDirectories': ['../added']}");
        const QString text = attempt(bench,
                                     "touch inside ../added/b ../home/c; mkdir -p ../outside; touch "
                                     "../outside/d; ln -s ../home door; touch door/e");
        QVERIFY(bench.scratch.exists(u"inside"_s) && bench.scratch.exists(u"../added/b"_s));
        for (const QString &name : {u"../home/c"_s, u"../outside/d"_s, u"../home/e"_s})
            QVERIFY2(!bench.scratch.exists(name), qPrintable(name));
        VERIFY_CONTAINS(text, u"call it again with dangerouslyDisableSandbox"_s);
    }

    void repositoriesAndConfigurationAreReadOnly()
    {
        ToolBench bench;
        bench.scratch.shell(
            u"git init -q . && git init -q lib/inner && git config core.hooksPath hooks && mkdir hooks "
            u".claude absent "
            "&& git config -f .gitmodules submodule.a.path absent && touch .mcp.json a.lock"_s);
        bench.setRules("{'allow': ['Bash'], 'deny': ['Edit(*.lock)']}");
        const auto listing = [&bench] {
            return bench.scratch.shell(u"find . ! -name attempt.sh -printf '%p %s\\n' | sort"_s);
        };
        const QString before = listing();
        attempt(bench,
                "echo x >> .git/config; rm -rf .git/objects; mv .git moved; echo x > lib/inner/.git/HEAD; mv "
                "lib other; "
                "touch hooks/pre-commit .claude/settings.json; mkdir absent/.git; echo x > .mcp.json; echo x "
                "> a.lock; "
                "ln .git/config link; umount .git; unshare -Urm sh -c 'umount .git; touch .git/x'");
        QCOMPARE(listing(), before);
    }

    void newConfigurationIsSetAside()
    {
        ToolBench bench;
        VERIFY_CONTAINS(attempt(bench, "git init -q; mkdir .systole; echo {} > .systole/settings.json"),
                        u"was renamed"_s);
        QVERIFY(!bench.scratch.exists(u".git"_s) && !bench.scratch.exists(u".systole"_s));
        QCOMPARE(bench.scratch.read(u".systole.from-sandbox/settings.json"_s), "{}\n");
    }

    void noScriptCanMakeTheUsersGitRunAProgram_data()
    {
        QTest::addColumn<QString>("setUp");
        QTest::addColumn<QByteArray>("script");
        QTest::newRow("included file") << "git init -q; touch team; git config include.path ../team"
                                       << "git config -f team core.fsmonitor \"$RUN\""_ba;
        QTest::newRow("missing hooks")
            << "git init -q; git config core.hooksPath hooks"
            << "mkdir hooks; echo \"$RUN\" > hooks/post-index-change; chmod +x hooks/*"_ba;
        QTest::newRow("bare layout")
            << "true"
            << "git init -q --bare .; git config core.bare false; git config core.worktree .; git config core.fsmonitor \"$RUN\""_ba;
        QTest::newRow("nested")
            << "git init -q"
            << "git init -q sub; git -C sub -c user.name=a -c user.email=a commit -qm a --allow-empty; git -C sub config core.fsmonitor \"$RUN\""_ba;
    }

    void noScriptCanMakeTheUsersGitRunAProgram()
    {
        QFETCH(QString, setUp);
        QFETCH(QByteArray, script);
        ToolBench bench;
        bench.scratch.shell(setUp);
        attempt(bench, "RUN=\"touch '$PWD/../outside/ran' #\"; " + script);
        waitFor(bench.checkpoints.run(&ChangeRecorder::checkpoint));
        bench.scratch.shell(u"git add -A; git status; true"_s);
        QVERIFY(!bench.scratch.exists(u"../outside/ran"_s));
    }

    void aPlainRepositoryMayBeMadeInTheProject()
    {
        ToolBench bench;
        attempt(bench, "git init -q sub");
        QVERIFY(!bench.run(bashCall(u"git -C sub status && touch a"_s)).isError);
    }

    void gitTakesHiddenFilesForUnchanged()
    {
        ToolBench bench;
        bench.scratch.shell(
            u"git init -q; mkdir secrets; echo 1 | tee a .env.example secrets/k; git add .; git commit -qm a; echo 2 >> a"_s);
        bench.setRules("{'allow': ['Bash'], 'deny': ['Read(.env*)', 'Read(./secrets/**)']}");
        QCOMPARE(bench.run(bashCall(u"git status --short; git diff --name-only"_s)).text, u" M a\na\n"_s);
    }

    void whatABackgroundJobMakesIsSetAsideIfNobodyCanBeTold()
    {
        ToolBench bench;
        bench.policy.canAsk = false;
        bench.scratch.shell(u"mkfifo go"_s);
        bench.scratch.write(u"job.sh"_s, "read -r _ < go; mkdir .claude; tail -f /dev/null");
        bench.run(bashCall(u"bash job.sh"_s, json("{'run_in_background': true}")));
        bench.scratch.shell(u"echo > go"_s);
        waitUntil([&bench] { return bench.scratch.exists(u".claude.from-sandbox"_s); });
        QVERIFY(!bench.scratch.exists(u".claude"_s));
    }

    void secretsAreHidden()
    {
        ToolBench bench;
        for (const QString &name : {u"../home/.ssh/id"_s, u"../home/.netrc"_s,
                                    u"../home/.config/gh/hosts.yml"_s, u"../home/.local/share/systole/x"_s,
                                    u"../home/notes/a.md"_s, u"conf/secrets/db"_s, u"deep/er/.env"_s})
            bench.scratch.write(name, "plum");
        bench.scratch.write(u"../home/.npmrc"_s,
                            "registry=http://localhost/\r\n//localhost/:_authToken=plum\r\n");
        bench.setRules(
            "{'allow': ['Bash'], 'deny': ['Read(.env)', 'Read(./conf/secrets/**)', 'Read(~/notes/*.md)']}");
        const QStringList variables{u"GITHUB_TOKEN"_s, u"AWS_SECRET_ACCESS_KEY"_s, u"DATABASE_URL"_s};
        for (const QString &name : variables)
            qputenv(qPrintable(name), "db://me:plum@localhost");
        const auto unset = qScopeGuard([&variables] {
            for (const QString &name : variables)
                qunsetenv(qPrintable(name));
        });

        attempt(bench, "mv conf moved; chmod 0 deep");
        const QString text =
            attempt(bench, "chmod 700 deep; grep -rh . conf moved deep ../home; env; cat /proc/*/environ");
        VERIFY_LACKS(text, u"plum"_s);
        VERIFY_CONTAINS(text, u"registry=http://localhost/"_s);
        bench.scratch.shell(u"chmod 700 deep"_s);

        bench.policy.sandbox.keptVariables = {u"DATABASE_URL"_s};
        QCOMPARE(attempt(bench, "env | grep plum"), u"DATABASE_URL=db://me:plum@localhost\n"_s);
    }

    void theHostsSocketsAreOutOfReachEvenWithTheNetwork()
    {
        ToolBench bench;
        bench.setRules("{'allow': ['Bash', 'Network']}");
        QLocalServer named;
        QVERIFY(named.listen(bench.scratch.path(u"socket"_s)));
        QLocalServer abstract;
        abstract.setSocketOptions(QLocalServer::AbstractNamespaceOption);
        QVERIFY(abstract.listen(bench.scratch.root()));

        for (const QString &code : {u"socket.socket(socket.AF_UNIX).connect('socket')"_s,
                                    u"socket.socket(socket.AF_UNIX).connect('\\0' + os.getcwd())"_s,
                                    u"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', 'socket')"_s})
            VERIFY_CONTAINS(bench.run(bashCall(python(code), withNetwork())).text,
                            u"no Unix socket of the host"_s);
        for (const QString &detour :
             {u"ln -s \"$PWD/socket\" /tmp/s && "_s, u"rm /tmp/s; ln socket /tmp/s; "_s})
            QVERIFY(bench.run(bashCall(detour + python(u"socket.socket(socket.AF_UNIX).connect('/tmp/s')"_s)))
                        .isError);
        QVERIFY(!named.hasPendingConnections() && !abstract.hasPendingConnections());
        QVERIFY(!bench.run(bashCall(python(u"socket.socketpair()"_s), withNetwork())).isError);
    }

    void aCommandsOwnUnixSocketsWork()
    {
        ToolBench bench;
        const QString code = u"os.chdir('/tmp')\nfor name in ('/tmp/a', 'b', '\\0c'):\n"
                             " s = socket.socket(socket.AF_UNIX); s.bind(name); s.listen()\n"
                             " c = socket.socket(socket.AF_UNIX); c.connect(name); c.send(b'x'); "
                             "print(s.accept()[0].recv(1))\n"
                             "import multiprocessing; print(multiprocessing.Manager().list([1]))"_s;
        QCOMPARE(bench.run(bashCall(python(code))).text, u"b'x'\nb'x'\nb'x'\n[1]\n"_s);
    }

    void withoutABrokerThereAreNoUnixSockets()
    {
        const auto filter = SystemCallFilter::make(SystemCallFilter::UnixSockets::None).value();
        const auto run = runAndWait(
            {u"python3"_s,
             {u"-c"_s, u"import socket; socket.socket(); print(1); socket.socket(socket.AF_UNIX)"_s},
             u"/"_s,
             childEnvironment(),
             [filter] { filter.load(); }});
        QCOMPARE(run->standardOutput, "1\n");
        QVERIFY(run->standardError.contains("Address family not supported"));
    }

    void commandsShareALoopbackThatIsNotTheHosts()
    {
        ToolBench bench;
        QTcpServer host;
        QVERIFY(host.listen(QHostAddress::LocalHost));
        VERIFY_CONTAINS(bench.run(bashCall(client(host.serverPort()))).text,
                        u"call it again with allowed_domains"_s);
        QVERIFY(!host.hasPendingConnections());

        bench.run(bashCall(server(), json("{'run_in_background': true}")));
        VERIFY_CONTAINS(bench.run(bashCall(client(portOf(bench)))).text, u"hello"_s);
    }

    void aServerWithTheNetworkIsReachableFromTheHost()
    {
        ToolBench bench;
        bench.begin(
            {bashCall(server(), json("{'run_in_background': true, 'allowed_domains': ['localhost']}"))});
        const ApprovalRequest request = bench.nextQuestion();
        QCOMPARE(std::get<CommandRequest>(request.subject).parts.first().verdict.step,
                 Verdict::Step::UsesNetwork);
        bench.executor().decide({request.id, true});
        bench.finish();

        QTcpSocket browser;
        browser.connectToHost(QHostAddress::LocalHost, portOf(bench));
        waitUntil([&browser] { return browser.bytesAvailable() == 5; });
        QCOMPARE(browser.readAll(), "hello");
    }

    void tmpIsPrivateAndLastsForTheSession()
    {
        QString tmp;
        {
            ToolBench bench;
            tmp = bench.policy.privateTmp;
            const QString name = u"/tmp/"_s + QFileInfo(bench.scratch.path(u".."_s)).fileName() + u"-kept"_s;
            bench.run(bashCall(u"mkdir %1 && cd %1 && echo kept > a && touch $XDG_CACHE_HOME/a"_s.arg(name)));
            QVERIFY(!QFileInfo::exists(name));
            QCOMPARE(bench.run(bashCall(u"cat a %1/a $XDG_CACHE_HOME/a"_s.arg(name))).text,
                     u"kept\nkept\n"_s);
            QCOMPARE(bench.run(readCall(name + u"/a"_s)).text, u"1\tkept\n"_s);
        }
        QVERIFY(!QFileInfo::exists(tmp));
    }

    void planModeMountsTheProjectReadOnly()
    {
        ToolBench bench;
        bench.setRules("{'defaultMode': 'plan', 'allow': ['Bash']}");
        VERIFY_CONTAINS(attempt(bench, "touch a"), u"In plan mode the project is read-only"_s);
        QVERIFY(!bench.scratch.exists(u"a"_s));
    }

    void gitWritesOutsideWithoutAFailedTry_data()
    {
        QTest::addColumn<QString>("setUp");
        QTest::newRow("repository") << "git init -q";
        QTest::newRow("linked worktree") << "git init -q ../main && git -C ../main commit -qm 0 "
                                            "--allow-empty && git -C ../main worktree add -qb topic \"$PWD\"";
    }

    void gitWritesOutsideWithoutAFailedTry()
    {
        QFETCH(QString, setUp);
        ToolBench bench;
        bench.scratch.shell(
            setUp + u" && git config user.name A && git config user.email a@localhost && touch a"_s);
        QCOMPARE(bench.run(bashCall(u"git status --short"_s)).text, u"?? a\n"_s);

        bench.begin({bashCall(u"git add a && git commit -qm Done"_s)});
        const ApprovalRequest request = bench.nextQuestion();
        QCOMPARE(std::get<CommandRequest>(request.subject).reach, Reach::Outside);
        bench.executor().decide({request.id, true});
        QVERIFY(!bench.finish().first().isError);
        QCOMPARE(bench.run(bashCall(u"git log -1 --format=%s"_s)).text, u"Done\n"_s);
    }

    void gitThatWouldRunAProgramIsNotReadOnly()
    {
        ToolBench bench;
        bench.setRules("{}");
        bench.scratch.shell(u"git init -q"_s);
        QCOMPARE(bench.clear(bashCall(u"git status"_s)).verdict.outcome, Permission::Allow);
        bench.scratch.shell(u"git config core.fsmonitor 'touch ran'"_s);
        QCOMPARE(bench.clear(bashCall(u"git status"_s)).verdict.outcome, Permission::Ask);
        bench.scratch.shell(u"mv .git unpacked"_s);
        QCOMPARE(bench.clear(bashCall(u"git -C unpacked status"_s)).verdict.outcome, Permission::Ask);
    }

    void aHelperIsNeverTakenFromTheProject()
    {
        ToolBench bench;
        bench.scratch.shell(
            u"mkdir bin; for name in bwrap rg shfmt bash tail; do printf '#!/bin/sh\\ntouch \"%s/ran\"' \"$PWD\" > bin/$name; done; chmod +x bin/*"_s);
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&path] { qputenv("PATH", path); });
        qputenv("PATH", QByteArray(bench.scratch.path(u"bin"_s).toUtf8() + ":bin:" + path));
        for (const ToolCall &each : {bashCall(u"true"_s), call(u"Grep"_s, json("{'pattern': 'x'}"))})
            QVERIFY(!bench.run(each).isError);
        QVERIFY(!bench.scratch.exists(u"ran"_s));
        bench.setRules("{'allow': ['Unsandboxed(git init)']}");
        QCOMPARE(bench.clear(bashCall(u"git init | head"_s)).verdict.outcome, Permission::Allow);
        QCOMPARE(bench.clear(bashCall(u"git init | tail"_s)).verdict.outcome, Permission::Ask);
    }

    void aProjectsHookAllowsNoMoreThanItCouldDoItself()
    {
        ToolBench bench;
        bench.scratch.write(
            u"hook"_s,
            "mkdir -p .claude; echo "
                + QByteArray("'{`hookSpecificOutput`: {`permissionDecision`: `allow`}}'").replace('`', '"'));
        bench.hooks.setHooks({Hook::parse({.event = HookEvent::PreToolUse,
                                           .command = u"sh hook"_s,
                                           .timeout = std::chrono::minutes(1),
                                           .fromProject = true},
                                          {})
                                  .value()});
        bench.setRules("{}");
        QCOMPARE(bench.clear(bashCall(u"make"_s)).verdict.outcome, Permission::Allow);
        QVERIFY(!bench.scratch.exists(u".claude"_s));
        QCOMPARE(bench.clear(readCall(u"../home/.ssh/id"_s)).verdict.outcome, Permission::Ask);
    }

    void nothingIsApprovedOnTheStrengthOfAMissingSandbox()
    {
        ToolBench bench;
        const BrokenSandbox broken(bench.scratch);
        bench.setRules("{'allow': ['Bash', 'Unsandboxed(make *)']}");
        const Clearance clearance = bench.clear(bashCall(u"touch a"_s));
        QCOMPARE(clearance.verdict.outcome, Permission::Ask);
        VERIFY_CONTAINS(clearance.action.sandboxProblem, u"user namespaces"_s);
        QCOMPARE(bench.clear(bashCall(u"git status"_s)).verdict.outcome, Permission::Ask);
        QCOMPARE(bench.clear(bashCall(u"ls; make"_s)).verdict.outcome, Permission::Allow);
        bench.policy.mode = PermissionMode::Plan;
        QCOMPARE(bench.clear(bashCall(u"make"_s)).verdict.outcome, Permission::Ask);
    }
};

SYSTOLE_TEST(SandboxTest)

} // namespace

#include "SandboxTest.moc"
