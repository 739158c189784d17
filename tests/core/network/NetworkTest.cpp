#include "core/permissions/HostRules.h"
#include "tests/support/Calls.h"
#include "tests/support/SseServer.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/Waiting.h"

#include <QTcpServer>
#include <QTcpSocket>

using namespace systole;
using namespace systole::testing;

namespace {

/// Returns a command that fetches `url` through the command's proxy, even if it is on loopback.
QString fetch(const QString &url)
{
    return u"no_proxy= NO_PROXY= python3 -c 'import urllib.request as r; print(r.urlopen(\"%1\").read().decode())'"_s
        .arg(url);
}

QJsonObject reaching(const QStringList &hosts)
{
    return {{u"allowed_domains"_s, QJsonArray::fromStringList(hosts)}};
}

class NetworkTest : public QObject
{
    Q_OBJECT

private slots:
    void cleanup() { qunsetenv("all_proxy"); }

    void whichHostsACommandReaches_data()
    {
        using enum HostRules::Access;
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QString>("host");
        QTest::addColumn<HostRules::Access>("access");
        const auto row = [](const char *entry, const QByteArray &rules, const char *host,
                            HostRules::Access access) {
            QTest::addRow("%s %s %s", entry, rules.constData(), host)
                << QString::fromUtf8(entry) << rules << QString::fromUtf8(host) << access;
        };
        row("PyPI.org", "{}", "pypi.org.", PublicOnly);
        row("https://pypi.org/simple", "{}", "pypi.org", PublicOnly);
        row("pypi.org", "{}", "pypi.org.evil.example", None);
        row("pypi.org:80", "{}", "pypi.org", None);
        row("*.npmjs.org", "{}", "registry.npmjs.org", PublicOnly);
        row("*.npmjs.org", "{}", "evilnpmjs.org", None);
        row("a.example", "{'allow': ['Network(domain:*.b.example)']}", "x.b.example", PublicOnly);
        row("*", "{'deny': ['Network(domain:a.example)']}", "a.example", None);
        row("*", "{}", "169.254.169.254", None);
        row("*", "{}", "::ffff:10.0.0.1", None);
        row("*", "{'allow': ['Network(domain:*)']}", "10.0.0.1", None);
        row("*", "{'allow': ['Network(domain:localhost)']}", "127.0.0.1", None);
        row("localhost:5432", "{}", "127.0.0.1", None);
        row("127.0.0.1:443", "{}", "localhost", Any);
        row("10.0.0.1", "{}", "10.0.0.1", Any);
        row("repo.corp", "{'allow': ['Network(domain:repo.corp)']}", "repo.corp", PrivateNetwork);
    }
    void whichHostsACommandReaches()
    {
        QFETCH(const QString, entry);
        QFETCH(const QByteArray, rules);
        QFETCH(const QString, host);
        ToolFixture fixture;
        fixture.setRules(rules);
        QTEST((HostRules{{*parseHostEntry(entry)}, fixture.policy.allow, fixture.policy.deny}.accessTo(host,
                                                                                                       443)),
              "access");
    }

    void aNameNeverLeadsToThisMachineOrToMetadata()
    {
        using enum HostRules::Access;
        for (const QString &address :
             u"127.0.0.1 0.0.0.0 :: ::1 ::ffff:127.0.0.1 169.254.169.254 fd00:ec2::254"_s.split(u' '))
            QVERIFY2(!HostRules::admits(PrivateNetwork, QHostAddress(address)), qPrintable(address));
        QVERIFY(HostRules::admits(PrivateNetwork, QHostAddress(u"10.1.2.3"_s)));
        QVERIFY(!HostRules::admits(PublicOnly, QHostAddress(u"10.1.2.3"_s)));
        QVERIFY(HostRules::admits(PublicOnly, QHostAddress(u"203.0.113.1"_s)));
    }

    void aPrivateAddressAsksInEveryMode_data()
    {
        QTest::addColumn<QString>("entry");
        for (const char *entry :
             {"169.254.169.254", "0xa9fea9fe", "[fd00:ec2::254]", "192.168.1.1:80", "localhost:22"})
            QTest::newRow(entry) << QString::fromLatin1(entry);
    }
    void aPrivateAddressAsksInEveryMode()
    {
        QFETCH(const QString, entry);
        ToolFixture fixture;
        fixture.setRules("{'defaultMode': 'bypassPermissions', 'allow': ['Network', 'Network(domain:*)']}");
        QCOMPARE(fixture.checkPermission(bashCall(u"make"_s, reaching({entry}))).verdict.step,
                 Verdict::Step::PrivateAddress);
    }

    void theAnswerForAHostCanBeRemembered()
    {
        ToolFixture fixture;
        fixture.setRules("{}");
        const ToolCall install = bashCall(u"npm install left"_s, reaching({u"registry.npmjs.org"_s}));
        const auto asked =
            std::get<CommandRequest>(fixture.checkPermission(install).question(fixture.environment()));
        QCOMPARE(asked.hosts, QStringList{u"registry.npmjs.org"_s});
        QCOMPARE(asked.rules,
                 (QStringList{u"Network(domain:registry.npmjs.org)"_s, u"Bash(npm install *)"_s}));

        fixture.policy = fixture.policy.allowing(asked.rules);
        QCOMPARE(fixture.checkPermission(install).verdict.outcome, Permission::Allow);
        QCOMPARE(fixture.checkPermission(bashCall(u"npm install left"_s, reaching({u"evil.example"_s})))
                     .verdict.step,
                 Verdict::Step::UsesNetwork);
    }

    void onlyTheGrantedPortOfThisMachineIsReached()
    {
        SseServer granted;
        SseServer other;
        granted.setPage("/x", "'pecan'");
        const QString entry = u"localhost:%1"_s.arg(granted.url().port());
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Bash', 'Network(domain:" + entry.toUtf8() + ")']}");
        const auto run = [&](const QString &command) {
            return fixture.run(bashCall(command, reaching({entry}))).text;
        };

        const QString throughProxy = fetch(granted.url().toString() + u"/x"_s);
        VERIFY_CONTAINS(run(throughProxy), u"pecan"_s);
        VERIFY_CONTAINS(run(throughProxy.section(u' ', 2)), u"pecan"_s);
        VERIFY_CONTAINS(run(fetch(other.url().toString() + u"/x"_s)), u"The sandbox refused 127.0.0.1"_s);
        VERIFY_CONTAINS(run(fetch(other.url().toString() + u"/x"_s).section(u' ', 2)), u"refused"_s);
        QVERIFY(other.visits().isEmpty());
    }

    void aLargeTransferPassesATunnelWhole()
    {
        SseServer server;
        server.setPage("/x", QByteArray(20'000'000, 'x'));
        const QString entry = u"localhost:%1"_s.arg(server.url().port());
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Bash', 'Network(domain:" + entry.toUtf8() + ")']}");
        fixture.scratch.write(
            u"get.py"_s,
            "import http.client, os, sys\n"
            "c = http.client.HTTPConnection(os.environ['https_proxy'][7:])\n"
            "c.set_tunnel(sys.argv[1])\nc.request('GET', '/x')\nprint(len(c.getresponse().read()))");
        QCOMPARE(fixture.run(bashCall(u"python3 get.py "_s + entry, reaching({entry}))).text,
                 u"20000000\n"_s);
    }

    void theUsersProxyGetsOnlyGrantedHostsAndItsPasswordStaysOutside()
    {
        SseServer proxy;
        proxy.route = [](const SseServer::Request &request) { return SseServer::Answer{request.head}; };
        qputenv("all_proxy", "http://me:hush@" + proxy.url().authority().toUtf8());
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Bash', 'Network(domain:a.example)']}");
        const auto run = [&](const QString &command) {
            return fixture.run(bashCall(command, reaching({u"a.example"_s}))).text;
        };

        const QString seen = run(fetch(u"http://a.example/x?y"_s));
        VERIFY_CONTAINS(seen, u"GET http://a.example/x?y HTTP/1.1"_s);
        VERIFY_CONTAINS(seen, u"Proxy-Authorization: Basic bWU6aHVzaA=="_s);
        VERIFY_CONTAINS(run(fetch(u"http://b.example/"_s)), u"refused b.example"_s);
        VERIFY_LACKS(run(u"env"_s), u"hush"_s);
    }

    void aForwardedPortLeadsToTheCommandsServer()
    {
        QTcpServer finder;
        QVERIFY(finder.listen(QHostAddress::LocalHost));
        const quint16 port = finder.serverPort();
        ToolFixture fixture;
        fixture.setRules("{'allow': ['Bash', 'Network(port:" + QByteArray::number(port) + ")']}");
        fixture.scratch.write(
            u"serve.py"_s,
            "import socket, sys\ns = socket.create_server(('127.0.0.1', int(sys.argv[1])))\n"
            "open('ready', 'w')\ns.accept()[0].send(b'hello')\ns.accept()");
        const ToolCall serve = bashCall(u"python3 serve.py %1"_s.arg(port),
                                        {{u"forward_port"_s, port}, {u"run_in_background"_s, true}});
        VERIFY_CONTAINS(fixture.run(serve).text, u"cannot be forwarded"_s);

        finder.close();
        fixture.run(serve);
        waitUntil([&fixture] { return fixture.scratch.exists(u"ready"_s); });
        QTcpSocket browser;
        browser.connectToHost(QHostAddress::LocalHost, port);
        waitUntil([&browser] { return browser.bytesAvailable() == 5; });
        QCOMPARE(browser.readAll(), "hello");
    }
};

SYSTOLE_TEST(NetworkTest)

} // namespace

#include "NetworkTest.moc"
