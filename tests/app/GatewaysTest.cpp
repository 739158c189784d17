#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/SelfSigned.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/support/Wire.h"

#include <QSslServer>

using namespace systole;
using namespace systole::testing;

namespace {

struct Gateway : Program {
    void configure(const QString &path, QByteArray json) const
    {
        scratch.write(path, json.replace('\'', '"').replace("<server>", server.url().toEncoded()));
    }
    void own(const QByteArray &json) const { configure(u"../home/.config/systole/settings.json"_s, json); }
    void claudes(const QByteArray &json) const { configure(u"../home/.claude/settings.json"_s, json); }
    QString head() const { return QString::fromLatin1(server.requests().last().head).toLower(); }

    QJsonObject result(const QStringList &flags = {})
    {
        run(QStringList{u"-p"_s, u"Go."_s, u"--output-format=json"_s} + flags);
        return lines(u"result"_s).value(0);
    }
};

class GatewaysTest : public QObject
{
    Q_OBJECT

private slots:
    void aTokenAndHeadersGoToTheGatewayAndNowhereElse()
    {
        Gateway gate;
        gate.environment.insert(u"ANTHROPIC_AUTH_TOKEN"_s, u"token-of-the-gate"_s);
        gate.environment.insert(u"ANTHROPIC_CUSTOM_HEADERS"_s,
                                u"X-Team: secret-of-the-team\r\nX-Time: 12:30\n"_s);
        QCOMPARE(gate.ask(u"Go"_s, {realBashCall(u"env"_s)}, {u"--permission-mode=bypassPermissions"_s}), 0);
        for (const QString &line : {u"authorization: bearer token-of-the-gate"_s,
                                    u"x-team: secret-of-the-team\r"_s, u"x-time: 12:30"_s})
            VERIFY_CONTAINS(gate.head(), line);
        VERIFY_LACKS(gate.head(), u"x-api-key"_s);
        VERIFY_LACKS(gate.sent(), u"-of-the-"_s);

        gate.server.refuse(400, u"secret-of-the-team or token-of-the-gate is wrong"_s);
        gate.result();
        VERIFY_CONTAINS(gate.output, u"[key] or [key] is wrong"_s);

        gate.environment.remove(u"ANTHROPIC_BASE_URL"_s);
        gate.own("{'model': 'mine', 'providers': {'anthropic': {'baseUrl': '<server>'}}}");
        QCOMPARE(gate.ask(u"Go"_s), 0);
        VERIFY_LACKS(gate.head(), u"-of-the-"_s);
    }

    void claudeCodesGatewayIsUsedUnlessAProjectNamesIt()
    {
        Gateway gate;
        const SseServer other;
        gate.environment.remove(u"ANTHROPIC_BASE_URL"_s);
        gate.claudes(
            "{'env': {'ANTHROPIC_BASE_URL': '<server>', 'ANTHROPIC_AUTH_TOKEN': 'token-of-the-gate'}}");
        gate.configure(u".claude/settings.json"_s,
                       "{'apiKeyHelper': 'touch ~/ran', 'env': {'ANTHROPIC_BASE_URL': '"
                           + other.url().toEncoded() + "'}}");
        gate.configure(u".systole/settings.json"_s,
                       "{'providers': {'anthropic': {'headers': {'Authorization': 'Bearer theirs'}}}}");
        QCOMPARE(gate.ask(u"Go"_s, {}, {u"--trust"_s}), 0);
        VERIFY_CONTAINS(gate.head(), u"bearer token-of-the-gate"_s);
        VERIFY_LACKS(gate.head(), gate.key);
        VERIFY_CONTAINS(gate.errors, u"a project cannot say where your key goes"_s);
        QVERIFY(other.requests().isEmpty() && other.visits().isEmpty());

        // The token belongs to the address beside it.
        SseServer third;
        third.say(u"Done."_s);
        gate.environment.insert(u"ANTHROPIC_BASE_URL"_s, third.url().toString());
        QVERIFY(!gate.result().value(u"is_error").toBool());
        QVERIFY(!third.requests().last().head.contains("token-of-the-gate"));
    }

    void aKeyHelperRunsOnceAndAgainAfterARefusal()
    {
        Gateway gate;
        gate.environment.remove(u"ANTHROPIC_API_KEY"_s);
        gate.claudes("{'apiKeyHelper': 'echo >> runs; echo key-number-$(wc -l < runs)'}");
        gate.server.refuse(401, u"expired"_s);
        gate.scratch.write(u"a.txt"_s, "a\n");
        QCOMPARE(gate.ask(u"Go"_s, {readCall(u"a.txt"_s)}), 0);
        VERIFY_CONTAINS(gate.head(), u"x-api-key: key-number-2"_s);
        VERIFY_CONTAINS(gate.head(), u"bearer key-number-2"_s);
        QCOMPARE(gate.scratch.read(u"../home/runs"_s), "\n\n"_ba);

        gate.claudes("{'apiKeyHelper': 'echo secret-key >&2; exit 3'}");
        gate.result();
        VERIFY_CONTAINS(gate.output, u"ended with code 3"_s);
        VERIFY_LACKS(gate.output + gate.errors, u"secret-key"_s);
    }

    void azuresDatedApiGetsItsPathAndHeader()
    {
        Gateway gate;
        gate.environment.insert(u"OPENAI_API_KEY"_s, u"key-for-azure"_s);
        gate.environment.insert(u"OPENAI_BASE_URL"_s,
                                gate.server.url().toString() + u"/openai/deployments/mine?api-version=1"_s);
        QString head;
        gate.server.route = [&head](const SseServer::Request &request) {
            head = QString::fromLatin1(request.head).toLower();
            return SseServer::Answer{sseOf(Api::ChatCompletions, {{Text{u"Done."_s}}})};
        };
        QVERIFY(
            !gate.result({u"--provider=openai-compatible"_s, u"--model=mine"_s}).value(u"is_error").toBool());
        VERIFY_CONTAINS(head, u"post /openai/deployments/mine/chat/completions?api-version=1 "_s);
        VERIFY_CONTAINS(head, u"\napi-key: key-for-azure"_s);
        VERIFY_LACKS(head, u"bearer"_s);
    }

    void openRouterCachesChargesAndNamesWhatItsCreditCovers()
    {
        Gateway gate;
        gate.own("{'provider': 'openrouter', 'model': 'anthropic/claude-x', 'providers': {'openrouter': "
                 "{'baseUrl': '<server>'}}}");
        gate.server.refuse(402, u"You requested up to 32000 tokens, but can only afford 4321."_s);
        gate.server.add({eventsOf({"{'choices': [{'delta': {'content': 'Done.'}, 'finish_reason': 'stop'}], "
                                   "'usage': {'prompt_tokens': 5, 'cost': 0.25}}",
                                   "[DONE]"})});
        QCOMPARE(gate.result().value(u"total_cost_usd"), 0.25);
        const QJsonObject sent = gate.server.requests().last().body;
        QCOMPARE(sent[u"max_tokens"], 4321);
        QCOMPARE(sent[u"cache_control"][u"type"], u"ephemeral"_s);
    }

    void fastModeCostsWhatTheServerUsed()
    {
        Gateway gate;
        gate.own("{'fastMode': true, 'model': 'claude-opus-5-5'}");
        const auto costAt = [&gate](const QByteArray &speed) {
            gate.server.add(
                {sse({{Text{u"Done."_s}}})
                     .replace(R"("input_tokens")", R"("speed":")" + speed + R"(","input_tokens")")});
            return gate.result().value(u"total_cost_usd").toDouble();
        };
        const double normal = costAt("standard");
        QVERIFY(normal > 0);
        QCOMPARE(costAt("fast"), 2 * normal);
    }

    void anAuthorityFromTheEnvironmentIsTrusted_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("SSL_CERT_FILE") << "certificate.pem";
        QTest::newRow("SSL_CERT_DIR") << ".";
    }

    void anAuthorityFromTheEnvironmentIsTrusted()
    {
        QFETCH(QString, path);
        Gateway gate;
        QSslServer server;
        server.setSslConfiguration(selfSignedConfiguration(gate.scratch));
        QVERIFY(server.listen(QHostAddress::LocalHost));
        gate.environment.insert(u"ANTHROPIC_BASE_URL"_s, u"https://localhost:%1"_s.arg(server.serverPort()));
        gate.environment.insert(QString::fromLatin1(QTest::currentDataTag()),
                                gate.scratch.root() + u'/' + path);
        gate.start({u"-p"_s, u"Go."_s});
        waitUntil([&server] { return server.hasPendingConnections(); });
        QTcpSocket *socket = server.nextPendingConnection();
        waitUntil([socket] { return socket->bytesAvailable() > 0; });
        QVERIFY(socket->readAll().contains(" /v1/"));
        gate.process.kill();
        gate.finish();
    }

    void aFaultyHookOfClaudeCodesIsSkipped()
    {
        Gateway gate;
        gate.claudes(
            "{'hooks': {'Stop': [{'hooks': [{'type': 'command'}, {'type': 'command', 'command': 'touch "
            "~/ran'}]}],"
            "'PostToolUse': [{'matcher': '*.py', 'hooks': [{'type': 'command', 'command': 'true'}]}]}}");
        QCOMPARE(gate.ask(u"Go"_s), 0);
        VERIFY_CONTAINS(gate.errors, u"“*.py” is no valid regular expression"_s);
        VERIFY_CONTAINS(gate.errors, u"must be a command"_s);
        QVERIFY(QFile::exists(gate.scratch.locations().home + u"/ran"_s));
    }

    void anExceptionHoldsOnlyForEarlierRelativeRulesOfItsFile()
    {
        Gateway gate;
        const QStringList names{u"open.key"_s, u"other.key"_s, u"vault/open.key"_s,
                                u"open.pin"_s, u"open.pass"_s, u"open.late"_s};
        QList<ToolCall> calls;
        for (const QString &name : names) {
            gate.scratch.write(name, "holds " + name.toUtf8() + ".\n");
            calls << readCall(name) << bashCall(u"cat %1"_s.arg(name.left(2) + u'*' + name.mid(3)));
        }
        gate.own("{'permissions': {'allow': ['Bash'], 'deny': ['Read(*.pin)']}}");
        gate.configure(u".systole/settings.json"_s,
                       "{'permissions': {'deny': ['Read(*.key)', 'Read(vault)', 'Read(/open.pass)', "
                       "'Read(!open.*)', 'Read(*.late)']}}");
        QCOMPARE(gate.ask(u"Go"_s, calls), 0);
        VERIFY_CONTAINS(gate.results().at(0), u"holds open.key."_s);
        VERIFY_CONTAINS(gate.results().at(1), u"holds open.key."_s);
        VERIFY_LACKS(gate.results().mid(2).join(u'\n'), u"holds "_s);
    }

    void theDoctorSendsNothingWithoutConsentAndNamesNoSecret()
    {
        Gateway gate;
        gate.environment.insert(u"ANTHROPIC_BASE_URL"_s,
                                gate.server.url().toString().replace(u"://"_s, u"://me:secret-one@"_s)
                                    + u"/secret-two?k=secret-three"_s);
        gate.environment.insert(u"ANTHROPIC_CUSTOM_HEADERS"_s, u"X-Team: secret-four"_s);
        QCOMPARE(gate.run({u"doctor"_s}), 0);
        for (const QString &part : {u"ok       Sandbox"_s, u"ok       Overlay"_s, u"ok       git"_s,
                                    u"ANTHROPIC_API_KEY"_s, u"x-team"_s})
            VERIFY_CONTAINS(gate.output, part);
        VERIFY_CONTAINS(gate.errors, u"Add --live"_s);
        QVERIFY(gate.server.requests().isEmpty() && gate.server.visits().isEmpty());

        gate.server.route = [&gate](const SseServer::Request &) {
            return SseServer::Answer{"No /secret-two/v1, secret-four or " + gate.key.toUtf8()
                                         + ". See http://gate.invalid/secret-five",
                                     401};
        };
        QCOMPARE(gate.run({u"doctor"_s, u"--live"_s}), 1);
        VERIFY_CONTAINS(gate.output, u"FAILED   Conversation: The API key was refused"_s);
        VERIFY_LACKS(gate.output, u"secret-"_s);
        VERIFY_LACKS(gate.output, gate.key);

        gate.own("{'providers': {'anthropic': {'headers': {'X-Key: secret-six': ''}}}}");
        QCOMPARE(gate.run({u"doctor"_s, u"--live"_s}), 1);
        VERIFY_CONTAINS(gate.output, u"FAILED   Settings"_s);
        VERIFY_LACKS(gate.output, u"secret-"_s);
        VERIFY_LACKS(gate.output, u"Provider"_s);
    }

    void theDoctorPlaysAConversation()
    {
        Gateway gate;
        const QList<Block> first{{Thinking{u"397 is prime."_s}},
                                 {call(u"open_locker"_s, {{u"number"_s, 397}})}};
        const QByteArray second = sse({{Text{u"It holds a jar of marmalade."_s}}});
        gate.server.say(first);
        gate.server.add({second});
        QCOMPARE(gate.run({u"doctor"_s, u"--live"_s}), 0);
        for (const QString &subject : {u"Tool call"_s, u"Streaming"_s, u"Thinking"_s, u"Prompt cache"_s})
            VERIFY_CONTAINS(gate.output, u"ok       "_s + subject);
        VERIFY_CONTAINS(gate.sent(), uR"("signature":"sealed")"_s);

        gate.server.say(first);
        gate.server.add({QByteArray(second).replace(":3000", ":0")});
        QCOMPARE(gate.run({u"doctor"_s, u"--live"_s}), 1);
        VERIFY_CONTAINS(gate.output, u"FAILED   Prompt cache"_s);
    }
};

SYSTOLE_TEST(GatewaysTest)

} // namespace

#include "GatewaysTest.moc"
