#include "core/mcp/McpServer.h"
#include "tests/support/Calls.h"
#include "tests/support/GuardedMcp.h"
#include "tests/support/Scratch.h"
#include "tests/support/Waiting.h"

#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

struct SignInFixture {

    /// If `asks` is true, there is a user, who agrees to each sign-in.
    explicit SignInFixture(bool asks = false)
    {
        if (asks)
            user.ask = [this](const ElicitationRequest &request, const std::stop_token &) {
                QMetaObject::invokeMethod(
                    &remote, [this, request] { remote.agreeTo(request.url); }, Qt::QueuedConnection);
                return readyFuture(ElicitationAnswer{ElicitationAnswer::Action::Accept});
            };
        server.emplace(entry, clock, user);
        server->start();
        waitFor(server->whenStarted());
    }

    Result<void> signIn(const FormFields &changes = {})
    {
        const auto pending = waitFor(server->signIn());
        if (!pending)
            return fail(pending);
        remote.agreeTo(pending->url, changes);
        auto outcome = waitFor(pending->finished);
        waitFor(server->whenStarted());
        return outcome;
    }

    QFuture<McpAnswer> begin(const QString &tool, const QString &text = u"hi"_s)
    {
        return server->call({.name = tool}, {{u"text"_s, text}}, {});
    }

    QString call(const QString &tool, const QString &text = u"hi"_s)
    {
        const McpAnswer answer = waitFor(begin(tool, text));
        return answer ? answer->value[u"content"][0][u"text"].toString() : answer.error().message;
    }

    Scratch scratch;
    GuardedMcp remote;
    SystemClock clock;
    CredentialStore store{scratch.locations().signInLock()};
    McpEntry entry{.name = u"nuts"_s, .url = remote.url()};
    McpServer::UserAccess user{&store};
    std::optional<McpServer> server;
};

/// Tests OAuth for MCP servers. The conformance suite, as in docs/mcp.md, covers more kinds of server.
class McpSignInTest : public QObject
{
    Q_OBJECT

private slots:
    void aSignInStartsEveryServerThatWaitsForIt()
    {
        SignInFixture f;
        McpServer other(f.entry, f.clock, f.user);
        other.start();
        waitFor(other.whenStarted());
        QCOMPARE(other.state(), McpStatus::State::NeedsSignIn);
        VERIFY_CONTAINS(other.status().problem, u"systole mcp login nuts"_s);
        QCOMPARE(f.remote.registrations, 0);

        QVERIFY(f.signIn());
        QCOMPARE(f.remote.authorizations.first()[u"scope"_s], u"read"_s);
        QCOMPARE(f.call(u"echo"_s), u"HI"_s);
        waitUntil([&other] { return other.state() == McpStatus::State::Ready; });
        VERIFY_CONTAINS(other.status().problem, u"for this run only"_s);
    }

    void callsThatMeetAnExpiredTokenShareOneRefresh()
    {
        SignInFixture f;
        QVERIFY(f.signIn());
        f.remote.expireTokens();
        const QList calls{f.begin(u"echo"_s), f.begin(u"echo"_s), f.begin(u"echo"_s)};
        for (const QFuture<McpAnswer> &call : calls)
            QVERIFY(waitFor(call));
        QCOMPARE(f.remote.tokenRequests.size(), 2);
    }

    void aRevokedSignInIsReportedInTheServersWordsWithoutTheToken()
    {
        SignInFixture f;
        QVERIFY(f.signIn());
        f.remote.revokeEverything();
        const QString message = f.call(u"echo"_s);
        VERIFY_CONTAINS(message, u"We never gave out [hidden]."_s);
        QCOMPARE(f.server->state(), McpStatus::State::NeedsSignIn);
    }

    void aTokenThatTheServerRepeatsIsHidden()
    {
        SignInFixture f;
        QVERIFY(f.signIn());
        VERIFY_CONTAINS(f.call(u"echo"_s, u"headers"_s), u"Bearer [hidden]"_s);
    }

    void aCallThatNeedsMoreScopeAsksForBoth()
    {
        SignInFixture f(true);
        QVERIFY(f.signIn());

        const QString before = QDir::currentPath();
        QDir::setCurrent(f.scratch.root());
        QCOMPARE(f.call(u"touch"_s), u"Made"_s);
        QDir::setCurrent(before);
        QCOMPARE(f.remote.authorizations.last()[u"scope"_s], u"read write"_s);
        QCOMPARE(f.remote.registrations, 1);
    }

    void withNobodyToAskTheOtherToolsGoOnWorking()
    {
        SignInFixture f;
        QVERIFY(f.signIn());
        VERIFY_CONTAINS(f.call(u"touch"_s), u"allow more"_s);
        QCOMPARE(f.call(u"echo"_s), u"HI"_s);
        QCOMPARE(f.store.cached(McpSignIn::credentialsName(f.entry)).scope, u"read write"_s);
    }

    void aRedirectWithTheWrongStateIsIgnored()
    {
        SignInFixture f;
        const auto pending = waitFor(f.server->signIn());
        f.remote.agreeTo(pending->url, {{u"state"_s, u"forged"_s}});
        f.remote.agreeTo(pending->url);
        QVERIFY(waitFor(pending->finished));
        QCOMPARE(f.remote.tokenRequests.size(), 1);
        QCOMPARE(f.remote.tokenRequests.first()[u"code"_s], u"code-2"_s);
    }

    void anUnsafeServerGetsNoCode_data()
    {
        QTest::addColumn<QByteArray>("metadata");
        QTest::addColumn<FormFields>("callback");
        QTest::addColumn<QString>("message");
        QTest::newRow("no PKCE") << "{'code_challenge_methods_supported': ['plain']}"_ba << FormFields()
                                 << u"PKCE"_s;
        QTest::newRow("other issuer")
            << "{'issuer': 'https://other.invalid'}"_ba << FormFields() << u"calls itself"_s;
        QTest::newRow("not a web page")
            << "{'authorization_endpoint': 'file:///bin/sh'}"_ba << FormFields() << u"not an https"_s;
        QTest::newRow("plain http") << "{'token_endpoint': 'http://other.invalid/token'}"_ba << FormFields()
                                    << u"not an https"_s;
        QTest::newRow("no registration")
            << "{'registration_endpoint': ''}"_ba << FormFields() << u"oauth.clientId"_s;
        QTest::newRow("answer of another")
            << "{}"_ba << FormFields{{u"iss"_s, u"https://other.invalid"_s}} << u"does not come from"_s;
        QTest::newRow("refused") << "{}"_ba
                                 << FormFields{{u"error"_s, u"access_denied"_s},
                                               {u"error_description"_s, u"Ask + wait"_s}}
                                 << u"access_denied Ask + wait"_s;
    }

    void anUnsafeServerGetsNoCode()
    {
        QFETCH(const QByteArray, metadata);
        QFETCH(const FormFields, callback);
        QFETCH(const QString, message);
        SignInFixture f;
        f.remote.metadataChanges = json(metadata);
        VERIFY_CONTAINS(f.signIn(callback).error().message, message);
        QVERIFY(f.remote.tokenRequests.isEmpty());
        waitUntil([&] { return f.server->status().problem.contains(message); });
    }

    void signingOutRevokesTheTokenAndClosesTheServer()
    {
        SignInFixture f;
        QVERIFY(f.signIn());
        QVERIFY(waitFor(f.server->signOut()));
        QCOMPARE(f.remote.revokedTokens, QStringList{f.remote.issuedTokens.last()});
        waitUntil([&f] { return f.server->state() == McpStatus::State::NeedsSignIn; });
    }
};

SYSTOLE_TEST(McpSignInTest)

} // namespace

#include "McpSignInTest.moc"
