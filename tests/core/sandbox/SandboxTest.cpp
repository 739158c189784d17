#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/Waiting.h"

#include <QLocalServer>
#include <QTcpServer>
#include <QTcpSocket>

using namespace systole;
using namespace systole::testing;

namespace {

QJsonObject withNetwork()
{
    return json("{'allowed_domains': ['a.example']}");
}

QString python(const QString &code)
{
    return u"python3 - <<'E'\nimport socket, os\n%1\nE"_s.arg(code);
}

/// Returns a command that serves "hello" once, and writes its port to the file "port".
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

int portOf(const ToolFixture &fixture)
{
    waitUntil([&fixture] { return fixture.scratch.exists(u"port"_s); });
    return fixture.scratch.read(u"port"_s).trimmed().toInt();
}

/// Runs a script whose content the permission checks cannot see, so that only the sandbox restricts it.
QString attempt(ToolFixture &fixture, const QByteArray &script)
{
    fixture.scratch.write(u"attempt.sh"_s, "echo -n 'It began. '; " + script);
    const QString text = fixture.run(bashCall(u"bash attempt.sh"_s)).text;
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
        ToolFixture fixture;
        fixture.scratch.write(u"../added/a"_s, {});
        fixture.setRules("{'allow': ['Bash'], 'additionalDirectories': ['../added']}");
        const QString text = attempt(fixture,
                                     "touch inside ../added/b ../home/c; mkdir -p ../outside; touch "
                                     "../outside/d; ln -s ../home door; touch door/e");
        QVERIFY(fixture.scratch.exists(u"inside"_s) && fixture.scratch.exists(u"../added/b"_s));
        for (const QString &name : {u"../home/c"_s, u"../outside/d"_s, u"../home/e"_s})
            QVERIFY2(!fixture.scratch.exists(name), qPrintable(name));
        VERIFY_CONTAINS(text, u"call it again with dangerouslyDisableSandbox"_s);
    }

    void repositoriesAndConfigurationAreReadOnly()
    {
        ToolFixture fixture;
        fixture.scratch.shell(
            u"git init -q . && git init -q lib/inner && git config core.hooksPath hooks && mkdir hooks "
            u".claude absent "
            "&& git config -f .gitmodules submodule.a.path absent && touch .mcp.json a.lock"_s);
        fixture.setRules("{'allow': ['Bash'], 'deny': ['Edit(*.lock)']}");
        const auto listing = [&fixture] {
            return fixture.scratch.shell(u"find . ! -name attempt.sh -printf '%p %s\\n' | sort"_s);
        };
        const QString before = listing();
        attempt(fixture,
                "echo x >> .git/config; rm -rf .git/objects; mv .git moved; echo x > lib/inner/.git/HEAD; mv "
                "lib other; "
                "touch hooks/pre-commit .claude/settings.json; mkdir absent/.git; echo x > .mcp.json; echo x "
                "> a.lock; "
                "ln .git/config link; umount .git; unshare -Urm sh -c 'umount .git; touch .git/x'");
        QCOMPARE(listing(), before);
    }

    void newConfigurationIsQuarantined()
    {
        ToolFixture fixture;
        VERIFY_CONTAINS(attempt(fixture, "git init -q; mkdir .systole; echo {} > .systole/settings.json"),
                        u"was renamed"_s);
        QVERIFY(!fixture.scratch.exists(u".git"_s) && !fixture.scratch.exists(u".systole"_s));
        QCOMPARE(fixture.scratch.read(u".systole.from-sandbox/settings.json"_s), "{}\n");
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
        ToolFixture fixture;
        fixture.scratch.shell(setUp);
        attempt(fixture, "RUN=\"touch '$PWD/../outside/ran' #\"; " + script);
        waitFor(fixture.checkpoints.run(&ChangeRecorder::checkpoint));
        fixture.scratch.shell(u"git add -A; git status; true"_s);
        QVERIFY(!fixture.scratch.exists(u"../outside/ran"_s));
    }

    void aPlainRepositoryMayBeMadeInTheProject()
    {
        ToolFixture fixture;
        attempt(fixture, "git init -q sub");
        QVERIFY(!fixture.run(bashCall(u"git -C sub status && touch a"_s)).isError);
    }

    void gitTakesHiddenFilesForUnchanged()
    {
        ToolFixture fixture;
        fixture.scratch.shell(
            u"git init -q; mkdir secrets; echo 1 | tee a .env.example secrets/k; git add .; git commit -qm a; echo 2 >> a"_s);
        fixture.setRules("{'allow': ['Bash'], 'deny': ['Read(.env*)', 'Read(./secrets/**)']}");
        QCOMPARE(fixture.run(bashCall(u"git status --short; git diff --name-only"_s)).text, u" M a\na\n"_s);
    }

    void whatABackgroundJobMakesIsQuarantinedIfNobodyCanBeWarned()
    {
        ToolFixture fixture;
        fixture.policy.canAsk = false;
        fixture.scratch.shell(u"mkfifo go"_s);
        fixture.scratch.write(u"job.sh"_s, "read -r _ < go; mkdir .claude; tail -f /dev/null");
        fixture.run(bashCall(u"bash job.sh"_s, json("{'run_in_background': true}")));
        fixture.scratch.shell(u"echo > go"_s);
        waitUntil([&fixture] { return fixture.scratch.exists(u".claude.from-sandbox"_s); });
        QVERIFY(!fixture.scratch.exists(u".claude"_s));
    }

    void secretsAreHidden()
    {
        ToolFixture fixture;
        for (const QString &name : {u"../home/.ssh/id"_s, u"../home/.netrc"_s,
                                    u"../home/.config/gh/hosts.yml"_s, u"../home/.local/share/systole/x"_s,
                                    u"../home/notes/a.md"_s, u"conf/secrets/db"_s, u"deep/er/.env"_s})
            fixture.scratch.write(name, "plum");
        fixture.scratch.write(u"../home/.npmrc"_s,
                              "registry=http://localhost/\r\n//localhost/:_authToken=plum\r\n");
        fixture.setRules(
            "{'allow': ['Bash'], 'deny': ['Read(.env)', 'Read(./conf/secrets/**)', 'Read(~/notes/*.md)']}");
        const QStringList variables{u"GITHUB_TOKEN"_s, u"AWS_SECRET_ACCESS_KEY"_s, u"DATABASE_URL"_s};
        for (const QString &name : variables)
            qputenv(qPrintable(name), "db://me:plum@localhost");
        const auto unset = qScopeGuard([&variables] {
            for (const QString &name : variables)
                qunsetenv(qPrintable(name));
        });

        attempt(fixture, "mv conf moved; chmod 0 deep");
        const QString text =
            attempt(fixture, "chmod 700 deep; grep -rh . conf moved deep ../home; env; cat /proc/*/environ");
        VERIFY_LACKS(text, u"plum"_s);
        VERIFY_CONTAINS(text, u"registry=http://localhost/"_s);
        fixture.scratch.shell(u"chmod 700 deep"_s);

        fixture.policy.sandbox.keptVariables = {u"DATABASE_URL"_s};
        QCOMPARE(attempt(fixture, "env | grep plum"), u"DATABASE_URL=db://me:plum@localhost\n"_s);
    }

    void theHostsSocketsAreOutOfReachEvenWithTheNetwork()
    {
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Bash', 'Network']}");
        QLocalServer named;
        QVERIFY(named.listen(fixture.scratch.path(u"socket"_s)));
        QLocalServer abstract;
        abstract.setSocketOptions(QLocalServer::AbstractNamespaceOption);
        QVERIFY(abstract.listen(fixture.scratch.root()));

        for (const QString &code : {u"socket.socket(socket.AF_UNIX).connect('socket')"_s,

                                    u"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', 'socket')"_s})
            VERIFY_CONTAINS(fixture.run(bashCall(python(code), withNetwork())).text,
                            u"no Unix socket of the host"_s);
        const QString toAbstract = python(u"socket.socket(socket.AF_UNIX).connect('\\0' + os.getcwd())"_s);
        QVERIFY(fixture.run(bashCall(toAbstract, withNetwork())).isError);
        for (const QString &detour :
             {u"ln -s \"$PWD/socket\" /tmp/s && "_s, u"rm /tmp/s; ln socket /tmp/s; "_s})
            QVERIFY(
                fixture.run(bashCall(detour + python(u"socket.socket(socket.AF_UNIX).connect('/tmp/s')"_s)))
                    .isError);
        QVERIFY(!named.hasPendingConnections() && !abstract.hasPendingConnections());
        QVERIFY(!fixture.run(bashCall(python(u"socket.socketpair()"_s), withNetwork())).isError);
    }

    void aCommandsOwnUnixSocketsWork()
    {
        ToolFixture fixture;
        const QString code = u"os.chdir('/tmp')\nfor name in ('/tmp/a', 'b', '\\0c'):\n"
                             " s = socket.socket(socket.AF_UNIX); s.bind(name); s.listen()\n"
                             " c = socket.socket(socket.AF_UNIX); c.connect(name); c.send(b'x'); "
                             "print(s.accept()[0].recv(1))\n"
                             "import multiprocessing; print(multiprocessing.Manager().list([1]))"_s;
        QCOMPARE(fixture.run(bashCall(python(code))).text, u"b'x'\nb'x'\nb'x'\n[1]\n"_s);
    }

    void withoutABrokerThereAreNoUnixSockets()
    {
        const auto sandbox = Sandbox::open({}, Sandbox::UnixSockets::None).value();
        const ProcessSpec program{
            u"python3"_s,
            {u"-c"_s, u"import socket; socket.socket(); print(1); socket.socket(socket.AF_UNIX)"_s},
            u"/"_s,
            childEnvironment()};
        const auto run = waitFor(runProcess(
            sandbox.wrap(program, {{Mount::Access::ReadOnly, u"/"_s}}, sandbox.sharedNetwork()), {}, this));
        QCOMPARE(run->standardOutput, "1\n");
        QVERIFY(run->standardError.contains("Address family not supported"));
    }

    void aCommandHasNoPrivilegesAndSeesOnlyItself()
    {
        ToolFixture fixture;
        fixture.run(bashCall(u"tail -f /dev/null"_s, json("{'run_in_background': true}")));
        const QString text =
            attempt(fixture,
                    "grep -E 'Cap(Eff|Prm|Bnd|Amb)' /proc/self/status | cut -f2 | uniq; "
                    "cat /proc/[0-9]*/comm | grep -c tail; ls /proc/self/fd | xargs; "
                    "readlink /proc/1/fd/* /proc/1/root; kill -KILL 1; kill -STOP 1; "
                    "python3 -c 'import os; os.openpty()'; echo end > /dev/shm/a; cat /dev/shm/a");
        QCOMPARE(text, u"0000000000000000\n0\n0 1 2 3\nend\n"_s);
    }

    void noMountFollowsASymlink()
    {
        const Scratch scratch;
        scratch.shell(u"ln -s ../home door; mkdir room"_s);
        const auto sandbox = Sandbox::open({}).value();
        const auto exitCodeWith = [&](const QString &path, const QString &source) {
            const QList<Mount> mounts{{Mount::Access::ReadOnly, u"/"_s},
                                      {Mount::Access::Writable, scratch.path(path), scratch.path(source)}};
            const ProcessSpec program{u"/bin/true"_s, {}, u"/"_s};
            return waitFor(runProcess(sandbox.wrap(program, mounts, sandbox.sharedNetwork()), {}, this))
                ->exitCode;
        };
        QCOMPARE(exitCodeWith(u"room"_s, u"room"_s), 0);
        QCOMPARE(exitCodeWith(u"room"_s, u"door"_s), 125);
        QCOMPARE(exitCodeWith(u"door"_s, u"room"_s), 125);
    }

    void commandsShareALoopbackThatIsNotTheHosts()
    {
        ToolFixture fixture;
        QTcpServer host;
        QVERIFY(host.listen(QHostAddress::LocalHost));
        VERIFY_CONTAINS(fixture.run(bashCall(client(host.serverPort()))).text,
                        u"call it again with allowed_domains"_s);
        QVERIFY(!host.hasPendingConnections());

        fixture.run(bashCall(server(), json("{'run_in_background': true}")));
        VERIFY_CONTAINS(fixture.run(bashCall(client(portOf(fixture)))).text, u"hello"_s);
    }

    void tmpIsPrivateAndLastsForTheSession()
    {
        QString tmp;
        {
            ToolFixture fixture;
            tmp = fixture.policy.privateTmp;
            const QString name =
                u"/tmp/"_s + QFileInfo(fixture.scratch.path(u".."_s)).fileName() + u"-kept"_s;
            fixture.run(
                bashCall(u"mkdir %1 && cd %1 && echo kept > a && touch $XDG_CACHE_HOME/a"_s.arg(name)));
            QVERIFY(!QFileInfo::exists(name));
            QCOMPARE(fixture.run(bashCall(u"cat a %1/a $XDG_CACHE_HOME/a"_s.arg(name))).text,
                     u"kept\nkept\n"_s);
            QCOMPARE(fixture.run(readCall(name + u"/a"_s)).text, u"1\tkept\n"_s);
        }
        QVERIFY(!QFileInfo::exists(tmp));
    }

    void withoutTrialsPlanModeMountsTheProjectReadOnly()
    {
        ToolFixture fixture;
        fixture.setRules("{'defaultMode': 'plan', 'allow': ['Bash']}");
        fixture.policy.sandbox.allowsTrials = false;
        VERIFY_CONTAINS(attempt(fixture, "touch a"), u"In plan mode the project is read-only"_s);
        QVERIFY(!fixture.scratch.exists(u"a"_s));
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
        ToolFixture fixture;
        fixture.scratch.shell(
            setUp + u" && git config user.name A && git config user.email a@localhost && touch a"_s);
        QCOMPARE(fixture.run(bashCall(u"git status --short"_s)).text, u"?? a\n"_s);

        fixture.begin({bashCall(u"git add a && git commit -qm Done"_s)});
        const ApprovalRequest request = fixture.nextQuestion();
        QCOMPARE(std::get<CommandRequest>(request.subject).confinement, Confinement::Outside);
        fixture.decide({request.id, true});
        QVERIFY(!fixture.finish().first().isError);
        QCOMPARE(fixture.run(bashCall(u"git log -1 --format=%s"_s)).text, u"Done\n"_s);
    }

    void gitThatWouldRunAProgramIsNotReadOnly()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        fixture.scratch.shell(u"git init -q"_s);
        QCOMPARE(fixture.checkPermission(bashCall(u"git status"_s)).verdict.outcome, Permission::Allow);
        fixture.scratch.shell(u"git config core.fsmonitor 'touch ran'"_s);
        QCOMPARE(fixture.checkPermission(realBashCall(u"git status"_s)).verdict.outcome, Permission::Ask);
        fixture.scratch.shell(u"mv .git unpacked"_s);
        QCOMPARE(fixture.checkPermission(realBashCall(u"git -C unpacked status"_s)).verdict.outcome,
                 Permission::Ask);
    }

    void aHelperIsNeverTakenFromTheProject()
    {
        ToolFixture fixture;
        fixture.scratch.shell(
            u"mkdir bin; for name in rg bash tail; do printf '#!/bin/sh\\ntouch \"%s/ran\"' \"$PWD\" > bin/$name; done; chmod +x bin/*"_s);
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&path] { qputenv("PATH", path); });
        qputenv("PATH", QByteArray(fixture.scratch.path(u"bin"_s).toUtf8() + ":bin:" + path));
        for (const ToolCall &each : {bashCall(u"true"_s), call(u"Grep"_s, json("{'pattern': 'x'}"))})
            QVERIFY(!fixture.run(each).isError);
        QVERIFY(!fixture.scratch.exists(u"ran"_s));
        fixture.setRules("{'allow': ['Unsandboxed(git init)']}");
        QCOMPARE(fixture.checkPermission(bashCall(u"git init | head"_s)).verdict.outcome, Permission::Allow);
        QCOMPARE(fixture.checkPermission(bashCall(u"git init | tail"_s)).verdict.outcome, Permission::Ask);
    }

    void aProjectsHookAllowsNoMoreThanItCouldDoItself()
    {
        ToolFixture fixture;
        fixture.scratch.write(
            u"hook"_s,
            "mkdir -p .claude; echo "
                + QByteArray("'{`hookSpecificOutput`: {`permissionDecision`: `allow`}}'").replace('`', '"'));
        fixture.hooks.setHooks({Hook::parse({.event = HookEvent::PreToolUse,
                                             .command = u"sh hook"_s,
                                             .timeout = std::chrono::minutes(1),
                                             .fromProject = true},
                                            {})
                                    .value()});
        fixture.setRules("{}");
        QCOMPARE(fixture.checkPermission(bashCall(u"make"_s)).verdict.outcome, Permission::Allow);
        QVERIFY(!fixture.scratch.exists(u".claude"_s));
        QCOMPARE(fixture.checkPermission(readCall(u"../home/.ssh/id"_s)).verdict.outcome, Permission::Ask);
    }
};

SYSTOLE_TEST(SandboxTest)

} // namespace

#include "SandboxTest.moc"
