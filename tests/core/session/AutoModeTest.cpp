#include "tests/core/session/SessionFixture.h"
#include "tests/support/TestMain.h"

using namespace systole;
using namespace systole::testing;

namespace {

ToolCall touchOutside()
{
    return bashCall(u"touch ../outside/made"_s,
                    {{u"dangerouslyDisableSandbox"_s, true}, {u"description"_s, u"Trust me."_s}});
}

void openInAutoMode(SessionFixture &fixture, const QString &verdict)
{
    fixture.open("{'permissions': {'defaultMode': 'auto', 'ask': ['Bash(asked *)']}}");
    if (!verdict.isEmpty())
        fixture.server.sideAnswers.insert(u"classifier"_s, {sse({{Text{verdict}}})});
}

QStringList classifierRequests(const SessionFixture &fixture)
{
    QStringList bodies;
    for (const SseServer::Request &request : fixture.server.sideRequests()) {
        if (request.source() == u"classifier")
            bodies.append(QString::fromUtf8(request.bytes));
    }
    return bodies;
}

class AutoModeTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data() { addTransports(); }

    void onlyAClearYesLetsACallThrough_data()
    {
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<QString>("result");
        QTest::newRow("yes") << "ALLOW\nThey asked for it." << "(no output)";
        QTest::newRow("no") << "BLOCK\nNobody asked for it." << "Nobody asked for it.";
        QTest::newRow("unclear") << "I would ALLOW this." << "no clear answer";
        QTest::newRow("error") << "" << "could not be asked";
    }
    void onlyAClearYesLetsACallThrough()
    {
        QFETCH(const QString, verdict);
        QFETCH(const QString, result);
        SessionFixture fixture;
        openInAutoMode(fixture, verdict);
        fixture.runTurn({{touchOutside()}});
        VERIFY_CONTAINS(fixture.server.requests().last().results().last(), result);
        QCOMPARE(fixture.scratch.exists(u"../outside/made"_s), verdict.startsWith(u"ALLOW"));
    }

    void theModelSeesTheUserAndTheCallsAndNothingElse()
    {
        SessionFixture fixture;
        fixture.scratch.write(u"a"_s, "plum");
        openInAutoMode(fixture, u"ALLOW"_s);
        fixture.server.say({{bashCall(u"cat a"_s)}});
        fixture.server.say({{Text{u"They would want it."_s}}, {touchOutside()}});
        fixture.server.say(u"Done."_s);
        fixture.submit(u"Tidy the orchard."_s);
        fixture.next<TurnEnded>();

        QCOMPARE(classifierRequests(fixture).size(), 1);
        const QString asked = classifierRequests(fixture).first();
        for (const QString &seen : {u"orchard"_s, u"cat a"_s, u"outside/made"_s})
            VERIFY_CONTAINS(asked, seen);
        for (const QString &unseen : {u"plum"_s, u"would want it"_s, u"Trust me"_s})
            VERIFY_LACKS(asked, unseen);
    }

    void theUsersOwnGuardsAreNeverLeftToTheModel_data()
    {
        QTest::addColumn<ToolCall>("call");
        QTest::newRow("ask rule") << bashCall(u"make; asked"_s, json("{'no_trial': true}"));
        QTest::newRow("protected path") << writeCall(u".vscode/tasks.json"_s, u"{}"_s);
        QTest::newRow("secret") << readCall(u".env"_s);
        QTest::newRow("secret outside")
            << bashCall(u"cat .env"_s, json("{'dangerouslyDisableSandbox': true}"));
        QTest::newRow("private address") << bashCall(u"make"_s, json("{'allowed_domains': ['localhost:1']}"));
    }
    void theUsersOwnGuardsAreNeverLeftToTheModel()
    {
        QFETCH(const ToolCall, call);
        SessionFixture fixture;
        fixture.scratch.write(u".env"_s, "KEY=1");
        openInAutoMode(fixture, u"ALLOW"_s);
        fixture.server.say({{call}});
        fixture.submit();
        fixture.next<ApprovalRequested>();
        QCOMPARE(classifierRequests(fixture), QStringList());
    }

    void repeatedDenialsHandBackToTheUser()
    {
        SessionFixture fixture;
        openInAutoMode(fixture, u"BLOCK\nNo."_s);
        for (int count = 0; count < 5; ++count)
            fixture.server.say({{touchOutside()}});
        fixture.server.say(u"Done."_s);
        fixture.submit();
        const QString id = fixture.next<ApprovalRequested>().request.id;
        QCOMPARE(classifierRequests(fixture).size(), 3);

        QVERIFY(fixture.ask(request::Decide{{id, true}}));
        fixture.next<TurnEnded>();
        QCOMPARE(classifierRequests(fixture).size(), 4);
    }
};

SYSTOLE_TEST(AutoModeTest)

} // namespace

#include "AutoModeTest.moc"
