#include "core/base/Addresses.h"
#include "core/tools/WebFetchTool.h"
#include "core/web/PageText.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"
#include "tests/support/ToolFixture.h"
#include "tests/support/Waiting.h"
#include "tests/support/Wire.h"

using namespace systole;
using namespace systole::testing;
using namespace std::chrono_literals;

namespace {

ToolCall fetchCall(const QString &url, int offset = 0)
{
    return call(u"WebFetch"_s, {{u"url"_s, url}, {u"prompt"_s, u"?"_s}, {u"offset"_s, offset}});
}

/// Resolves every host name to the test's own server on loopback.
struct WebFixture : ToolFixture {
    explicit WebFixture(const QByteArray &rules = "{'allow': ['WebFetch(domain:127.0.0.1)']}")
    {
        setRules(rules);
        registry.removeIf([](const QString &name, ToolKind) { return name == u"WebFetch"; });
        registry.add(std::make_shared<WebFetchTool>([this](const QUrl &, const std::stop_token &, QObject *) {
            ++lookUps;
            return readyFuture<Result<QList<QHostAddress>>>(QList{QHostAddress(QHostAddress::LocalHost)});
        }));
        site.route = [this](const SseServer::Request &request) {
            heads.append(QString::fromUtf8(request.head));
            return answers.isEmpty() ? SseServer::Answer{"Pecans"} : answers.takeFirst();
        };
    }

    QString url(const QString &host = u"127.0.0.1"_s) const
    {
        return u"http://%1:%2/a"_s.arg(host).arg(site.url().port());
    }
    QString fetch(int offset = 0) { return run(fetchCall(url(), offset)).text; }

    SseServer site;
    QList<SseServer::Answer> answers;
    QStringList heads;
    int lookUps = 0;
};

class WebToolsTest : public QObject
{
    Q_OBJECT

private slots:
    void htmlBecomesText()
    {
        const QByteArray html =
            "<!DOCTYPE html><title>Nuts</title><script>if (a</b) no()</script><style>p{}</style>"
            "<main><h2>Sorts &amp;\n more</h2><p>See <a href='../b?x=1'>this</a> <b>and</b> <code>f()</code>."
            "<ul><li><p>One<li>Two</ul><p hidden>no<pre>a\n  "
            "<i>b</i></pre><table><tr><td>1<td>2</table></main>";
        QCOMPARE(
            pageText(html, u"text/html"_s, QUrl(u"https://x.invalid/a/"_s)).value(),
            u"Nuts\n\n## Sorts & more\n\nSee [this](https://x.invalid/b?x=1) and `f()`.\n\n- One\n\n- Two\n\n```\na\n  b\n```\n\n1 | 2 |"_s);
        QCOMPARE(pageText("<meta charset=gbk><p>\xc4\xe3\xba\xc3", u"text/html"_s, {}).value(), u"你好"_s);
        QCOMPARE(pageText("caf\xe9 <b>", u"text/plain; charset=ISO-8859-1"_s, {}).value(), u"café <b>"_s);
        QCOMPARE(pageText("x" + "<div>"_ba.repeated(200'000), u"text/html"_s, {}).value(),
                 u"x\n[The rest is nested too deeply to be read.]"_s);
        QCOMPARE(pageText("<base href='/d/'><a href=e>f</a>", u"text/html"_s, QUrl(u"https://x.invalid"_s))
                     .value(),
                 u"[f](https://x.invalid/d/e)"_s);
        QVERIFY(!pageText(QByteArray("\x89PNG\0", 5), u"image/png"_s, {}));
    }

    void aDownloadWithNeitherAddressNorProxyFails()
    {
        WebFixture fixture;
        QObject owner;
        const auto page = waitFor(Download::from(QUrl(fixture.url()), {}, fixture.clock, {}, &owner));
        QVERIFY(!page && page.error().kind == ErrorKind::NotFound);
        QVERIFY(fixture.heads.isEmpty());
    }

    /// This test only evaluates permissions. Nothing is fetched.
    void aHostNeedsApprovalAndAPrivateOneItsOwnName_data()
    {
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QString>("host");
        QTest::addColumn<Permission>("verdict");
        const auto row = [](const char *rules, const char *host, Permission verdict) {
            QTest::addRow("%s %s", rules, host) << QByteArray(rules) << QString::fromUtf8(host) << verdict;
        };
        using enum Permission;
        row("{}", "a.invalid", Ask);
        row("{'allow': ['WebFetch(domain:a.invalid)']}", "A.invalid.:81", Allow);
        row("{'allow': ['WebFetch(domain:a.invalid)']}", "a.invalid.b.invalid", Ask);
        row("{'allow': ['WebFetch(domain:*.a.invalid)']}", "www.a.invalid", Allow);
        row("{'allow': ['WebFetch(domain:*.a.invalid)']}", "a.invalid", Ask);
        row("{'allow': ['WebFetch'], 'deny': ['WebFetch(domain:bücher.invalid)']}", "xn--bcher-kva.invalid.",
            Deny);
        for (const char *host :
             {"localhost", "0x7f.1", "2130706433", "[::1]", "[::ffff:10.0.0.1]", "[fe80::1]", "0.0.0.0"})
            row("{'allow': ['WebFetch', 'WebFetch(domain:*)'], 'defaultMode': 'bypassPermissions'}", host,
                Ask);
        row("{'allow': ['WebFetch(domain:::1)']}", "[::1]", Allow);
    }

    void aHostNeedsApprovalAndAPrivateOneItsOwnName()
    {
        QFETCH(QByteArray, rules);
        QFETCH(QString, host);
        QFETCH(Permission, verdict);
        WebFixture fixture(rules);
        QCOMPARE(fixture.checkPermission(fetchCall(u"http://%1/"_s.arg(host))).verdict.outcome, verdict);
        QCOMPARE(fixture.lookUps, 0);
    }

    void privateAddressesAreKnownInEveryForm()
    {
        for (const char *address :
             {"169.254.1.1", "172.31.0.1", "100.64.0.1", "fd00::1", "::", "64:ff9b::a00:1"})
            QVERIFY2(isPrivateHost(QString::fromLatin1(address)), address);
        for (const char *address : {"172.32.0.1", "2001:db8::1", "::ffff:192.0.2.1", "a.invalid"})
            QVERIFY2(!isPrivateHost(QString::fromLatin1(address)), address);
    }

    void aNameThatLeadsToAPrivateAddressAsksAgain()
    {
        WebFixture fixture("{'allow': ['WebFetch(domain:a.invalid)']}");
        for (const bool approved : {false, true}) {
            fixture.begin({fetchCall(fixture.url(u"a.invalid"_s))});
            const ApprovalRequest question = fixture.nextQuestion();
            QCOMPARE(std::get<CallRequest>(question.subject).rules, {u"WebFetch(domain:127.0.0.1)"_s});
            fixture.decide({question.id, approved});
            QCOMPARE(fixture.finish().first().isError, !approved);
        }
        QCOMPARE(fixture.heads.size(), 1);
        VERIFY_CONTAINS(fixture.heads.first().toLower(), u"host: a.invalid:"_s);
    }

    void aRedirectIsFollowedOnlyOnTheSameServer()
    {
        WebFixture fixture;
        const SseServer other;
        fixture.answers = {{{}, 302, "Location: /b\r\n"}};
        VERIFY_CONTAINS(fixture.fetch(), u"Pecans"_s);
        for (const QByteArray &target : {fixture.url(u"localhost"_s).toUtf8(), other.url().toEncoded()}) {
            fixture.answers = {{{}, 301, "Location: " + target + "\r\n"}};
            VERIFY_CONTAINS(fixture.fetch(), u"To follow, fetch "_s + QString::fromUtf8(target));
        }
        fixture.answers = {{{}, 301, "Location: file:///etc/passwd\r\n"}};
        VERIFY_CONTAINS(fixture.fetch(), u"no web page"_s);
        QCOMPARE(fixture.heads.size(), 5);
        QVERIFY(other.visits().isEmpty());
    }

    void sizeAndTimeAreLimited()
    {
        WebFixture fixture;
        const QByteArray page = QByteArray(50'000, 'x') + "end";
        fixture.answers = {
            {page}, {page}, {QByteArray(11 << 20, 'x')}, {"Gone", 404}, {.body = "slow", .holdAt = 1}};
        VERIFY_CONTAINS(fixture.fetch(), u"character 40000 of 50003"_s);
        VERIFY_CONTAINS(fixture.fetch(40'000), u"xend"_s);
        VERIFY_CONTAINS(fixture.fetch(), u"larger than 10 MiB"_s);
        VERIFY_CONTAINS(fixture.fetch(), u"404"_s);
        fixture.begin({fetchCall(fixture.url())});
        waitUntil([&fixture] { return fixture.answers.isEmpty(); });
        fixture.clock.advance(60s);
        VERIFY_CONTAINS(fixture.finish().first().text, u"longer than 60 s"_s);
        QVERIFY(fixture.run(fetchCall(u"file:///etc/passwd"_s)).isError);
    }

    void theProviderSearchesInARequestOfItsOwn()
    {
        Program run;
        const QByteArray results =
            "{'type':'content_block_start','index':0,'content_block':{'type':'web_search_tool_result',"
            "'content':[{'title':'Nuts','url':'https://nuts.invalid','encrypted_content':'sealed'}]}}";
        run.server.sideAnswers[u"search"_s] = {eventsOf(
            {"{'type':'message_start','message':{'usage':{}}}", results,
             "{'type':'content_block_stop','index':0}",
             "{'type':'content_block_start','index':1,'content_block':{'type':'text','text':'Version 7.'}}",
             "{'type':'content_block_stop','index':1}",
             "{'type':'message_delta','delta':{'stop_reason':'end_turn'}}", "{'type':'message_stop'}"})};
        const ToolCall search =
            call(u"WebSearch"_s, json("{'query': 'nuts', 'allowed_domains': ['nuts.invalid']}"));
        QCOMPARE(run.ask(u"Go"_s, {search}), 0);
        QVERIFY(run.server.sideRequests().isEmpty());
        QCOMPARE(run.ask(u"Go"_s, {search}, {u"--allowedTools"_s, u"WebSearch"_s}), 0);
        QCOMPARE(run.server.sideRequests().first().body[u"tools"][0][u"allowed_domains"][0].toString(),
                 u"nuts.invalid"_s);
        VERIFY_CONTAINS(run.results().first(), u"Version 7.\n\nSources:\nNuts: https://nuts.invalid"_s);
        VERIFY_LACKS(run.sent(), u"sealed"_s);
        QCOMPARE(run.ask(u"Go"_s, {}, {u"--model"_s, u"my-own"_s}), 0);
        VERIFY_LACKS(run.sent(), u"WebSearch"_s);
    }
};

SYSTOLE_TEST(WebToolsTest)

} // namespace

#include "WebToolsTest.moc"
