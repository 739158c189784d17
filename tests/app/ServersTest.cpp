#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/SelfSigned.h"
#include "tests/support/TestMain.h"
#include "tests/support/Wire.h"

#include <QSslServer>

using namespace systole;
using namespace systole::testing;

namespace {

/// Runs the program with a user-configured compatible server, and other providers' keys in the environment.
struct Run : Program {
    explicit Run(const QByteArray &more = {})
    {
        environment.insert(u"OPENAI_API_KEY"_s, u"sk-for-openai-only"_s);
        configure(server.url().toEncoded(), more);
    }

    void configure(const QByteArray &url, const QByteArray &more = {}) const
    {
        scratch.write(
            u"../home/.config/systole/settings.json"_s,
            QByteArray("{'maxRetries': 0, 'providers': {'mine': {'baseUrl': '" + url + "'}}" + more + '}')
                .replace('\'', '"'));
    }

    void say(const QList<Block> &blocks = {{Text{u"Done."_s}}})
    {
        server.add({sseOf(Api::ChatCompletions, blocks)});
    }

    void playOllama(int window)
    {
        server.setPage(
            "/v1/models",
            "{'data': [{'id': 'nomic-embed-text:latest'}, {'id': 'big:120b-cloud'}, {'id': 'qwen:latest'}]}");
        server.setPage("/api/ps",
                       "{'models': [{'name': 'qwen:latest', 'context_length': " + QByteArray::number(window)
                           + "}]}");
        server.setPage("/api/generate", "{}");
        server.setPage("/api/chat", "{}");
    }

    QJsonObject ask(const QStringList &more = {})
    {
        run(QStringList{u"-p"_s, u"Go."_s, u"--provider"_s, u"mine"_s, u"--output-format"_s, u"json"_s}
            + more);
        return lines(u"result"_s).value(0);
    }

    QString failure(const QStringList &more = {})
    {
        const QJsonObject result = ask(more);
        return result[u"is_error"].toBool() ? result[u"result"].toString(result[u"errors"][0].toString())
                                            : QString();
    }

    /// Returns true if the program assumed a context window of `tokens`. The request's output limit shows
    /// this, because it is the room that is left in a small context window.
    bool assumedWindowOf(int tokens) const
    {
        const int limit = server.requests().last().body[u"max_tokens"].toInt();
        return limit < tokens - 3000 && limit > tokens - 7000;
    }
};

const QStringList qwen{u"--model"_s, u"qwen"_s};

class ServersTest : public QObject
{
    Q_OBJECT

private slots:
    void theServerReportsTheContextWindow_data()
    {
        QTest::addColumn<QByteArray>("path");
        QTest::addColumn<QByteArray>("page");
        QTest::newRow("vLLM") << "/v1/models"_ba
                              << "{'data': [{'id': 'other'}, {'id': 'qwen', 'max_model_len': 20000}]}"_ba;
        QTest::newRow("OpenRouter") << "/v1/models"_ba
                                    << "{'data': [{'id': 'qwen', 'context_length': 20000}]}"_ba;
        QTest::newRow("llama.cpp")
            << "/v1/models"_ba
            << "{'data': [{'id': 'a.gguf', 'owned_by': 'llamacpp', 'meta': {'n_ctx': 20000}}]}"_ba;
        QTest::newRow("older llama.cpp")
            << "/props"_ba << "{'default_generation_settings': {'n_ctx': 20000}}"_ba;
        QTest::newRow("Ollama") << "/api/ps"_ba
                                << "{'models': [{'name': 'qwen:latest', 'context_length': 20000}]}"_ba;
        QTest::newRow("LM Studio")
            << "/api/v1/models"_ba
            << "{'models': [{'key': 'qwen', 'loaded_instances': [{'config': {'context_length': 20000}}]}]}"_ba;
    }

    void theServerReportsTheContextWindow()
    {
        QFETCH(QByteArray, path);
        QFETCH(QByteArray, page);
        Run run;
        run.server.setPage(path, page);
        run.say();
        QCOMPARE(run.failure(qwen), QString());
        QVERIFY(run.assumedWindowOf(20'000));

        run.configure(run.server.url().toEncoded(), ", 'contextWindow': 12000");
        run.say();
        QCOMPARE(run.failure(qwen), QString());
        QVERIFY(run.assumedWindowOf(12'000));
    }

    void aLocalServerNeedsNoKeyAndNoModelAndGetsNoOnesKey()
    {
        Run run;
        run.playOllama(64'000);
        run.say();
        QCOMPARE(run.ask()[u"result"].toString(), u"Done."_s);
        QCOMPARE(run.errors, QString());
        QCOMPARE(run.server.requests().last().body[u"model"].toString(), u"qwen:latest"_s);
        for (const SseServer::Request &request : run.server.requests() + run.server.visits())
            QVERIFY(!request.head.contains("sk-") && !request.head.toLower().contains("authorization"));
    }

    void theServersPricesApplyAndMissingUsageIsEstimated()
    {
        Run run;
        run.server.setPage("/v1/models",
                           "{'data': [{'id': 'qwen', 'context_length': 90000, 'pricing': {'prompt': "
                           "'0.000001', 'completion': '0.000002'}}]}");
        run.say();
        QCOMPARE(run.ask(qwen)[u"total_cost_usd"].toDouble(), 0.006);
        run.server.add(
            {eventsOf({"{'choices': [{'delta': {'content': 'Done.'}, 'finish_reason': 'stop'}]}"})});
        const QJsonObject result = run.ask(qwen);
        QCOMPARE(result[u"result"].toString(), u"Done."_s);
        QVERIFY(result[u"total_cost_usd"].toDouble() > 0.002 && result[u"total_cost_usd"].toDouble() < 0.005);
    }

    void aContextWindowThatIsTooSmallIsReportedWithTheRemedy()
    {
        Run run;
        run.playOllama(2048);
        VERIFY_CONTAINS(run.failure(), u"window of 2048 tokens is too small"_s);
        VERIFY_CONTAINS(run.failure(), u"OLLAMA_CONTEXT_LENGTH=32768"_s);
        QVERIFY(run.server.requests().isEmpty());
    }

    void noSettingMakesMoreRoomThanOllamaGives()
    {
        Run run(", 'contextWindow': 100000");
        run.playOllama(16'000);
        run.say();
        QCOMPARE(run.failure(), QString());
        QVERIFY(run.assumedWindowOf(16'000));
        VERIFY_CONTAINS(run.errors, u"only 16000 tokens"_s);
        VERIFY_CONTAINS(run.errors, u"OLLAMA_CONTEXT_LENGTH"_s);
    }

    void whatOllamaWouldCutIsNeverSent()
    {
        Run run;
        run.playOllama(8192);
        run.server.setPage("/api/chat", "{'error': 'the input length exceeds the context length'}", 400);
        VERIFY_CONTAINS(run.failure(), u"OLLAMA_CONTEXT_LENGTH"_s);
        QVERIFY(run.server.requests().isEmpty());
        QCOMPARE(run.server.visits().last().body[u"truncate"], false);
    }

    void aServerThatCountsTooFewTokensIsSuspected()
    {
        Run run;
        run.scratch.write(u"long.txt"_s, QByteArray("some words on a line\n").repeated(1500));
        run.say({{readCall(u"long.txt"_s)}});
        run.say({{readCall(u"long.txt"_s)}});
        run.say();
        QCOMPARE(run.failure(qwen), QString());
        QCOMPARE(run.errors.count(u"seems to drop the oldest messages"), 1);
    }

    void aLimitThatWasNamedEndsWhenTheServerGrows()
    {
        Run run;
        run.server.setPage("/props", "{'default_generation_settings': {'n_ctx': 12000}}");
        for (int attempt = 0; attempt < 4; ++attempt)
            run.server.refuse(400,
                              u"request (13000 tokens) exceeds the available context size (12000 tokens)"_s);
        VERIFY_CONTAINS(run.failure(qwen), u"llama-server with -c 32768"_s);

        run.server.clearScript();
        run.server.setPage("/props", "{'default_generation_settings': {'n_ctx': 30000}}");
        run.say();
        QCOMPARE(run.failure(qwen + QStringList{u"--continue"_s}), QString());
        QVERIFY(run.assumedWindowOf(30'000));
    }

    void anOptionThatIsRefusedIsLeftOut()
    {
        Run run(", 'effort': 'high'");
        run.server.refuse(400,
                          u"Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."_s);
        run.server.refuse(400, u"\"qwen\" does not support thinking"_s);
        run.say({{readCall(u"none"_s)}});
        run.server.refuse(400, u"\"qwen\" does not support thinking"_s);
        VERIFY_CONTAINS(run.failure(qwen), u"does not support thinking"_s);
        QCOMPARE(run.server.requests().size(), 4);
        QCOMPARE(run.server.requests().last().body.keys().join(u' '),
                 u"max_completion_tokens messages model stream stream_options tools"_s);
    }

    void anOutputLimitThatIsTooHighCompactsNothing_data()
    {
        QTest::addColumn<QString>("refusal");
        QTest::newRow("for the window")
            << "This model's maximum context length is 32768 tokens. However, you requested 35500 tokens "
               "(3500 in the messages, 32000 in the completion).";
        QTest::newRow("for the model")
            << "`max_tokens` must be less than or equal to `8192`, the maximum value for `max_tokens` is "
               "less than the `context_window` for this model";
    }

    void anOutputLimitThatIsTooHighCompactsNothing()
    {
        QFETCH(QString, refusal);
        Run run;
        run.server.refuse(400, refusal);
        run.say();
        QCOMPARE(run.failure(qwen), QString());
        QCOMPARE(run.server.requests().last().source(), u"main"_s);
        QVERIFY(run.server.requests().last().body[u"max_tokens"].toInt() < 29'000);
    }

    void anOllamaThatReportsNoContextWindowYetIsStillGuarded()
    {
        Run run;
        run.playOllama(8192);
        run.server.setPage("/api/ps", "{'models': []}");
        run.server.setPage("/api/chat", "{'error': 'the input length exceeds the context length'}", 400);
        VERIFY_CONTAINS(run.failure(), u"OLLAMA_CONTEXT_LENGTH"_s);
        QVERIFY(run.server.requests().isEmpty());
    }

    void anErrorUnderStatus200IsShown()
    {
        Run run;
        run.server.add({"{'error': 'Unexpected endpoint'}"_ba.replace('\'', '"')});
        VERIFY_CONTAINS(run.failure(qwen), u"Unexpected endpoint"_s);
    }

    void aSessionIsResumedWhereItWasHeldEvenWithoutAnAnswer()
    {
        Run run;
        const auto resumedModel = [&run](const QStringList &more = {}) {
            run.say();
            run.run(QStringList{u"-p"_s, u"Again."_s, u"--continue"_s} + more);
            const SseServer::Request last = run.server.requests().last();
            return last.head.startsWith("POST /v1/chat/completions") ? last.body[u"model"].toString()
                                                                     : QString();
        };
        run.server.refuse(500, u"out of memory"_s);
        run.ask(qwen);
        QCOMPARE(resumedModel(), u"qwen"_s);
        QCOMPARE(resumedModel({u"--model"_s, u"opus"_s}), u"claude-opus-5-6"_s);

        // Nothing is sent to a provider that has been removed, or that has moved to a remote address.
        run.scratch.write(u"../home/.config/systole/settings.json"_s, "{}");
        QCOMPARE(run.run({u"-p"_s, u"Again."_s, u"--continue"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"was held at "_s + run.server.url().toString());
        run.configure("https://models.invalid");
        QCOMPARE(run.run({u"-p"_s, u"/btw what?"_s, u"--continue"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"nothing was sent"_s);
        QCOMPARE(run.server.requests().size(), 3);
    }

    void aVariableTakesNoLocalSessionElsewhere()
    {
        Program run;
        QCOMPARE(run.ask(u"Go."_s), 0);
        run.environment.insert(u"ANTHROPIC_BASE_URL"_s, u"https://models.invalid"_s);
        QCOMPARE(run.run({u"-p"_s, u"Again."_s, u"--continue"_s}), 1);
        VERIFY_CONTAINS(run.errors, u"nothing was sent"_s);
    }

    void whatIsMissingIsNamed()
    {
        Run run;
        run.environment.remove(u"OPENAI_API_KEY"_s);
        const auto errorsOf = [&run](const QString &provider) {
            return run.run({u"-p"_s, u"Go."_s, u"--provider"_s, provider}) == 1 ? run.errors : QString();
        };
        VERIFY_CONTAINS(errorsOf(u"openai"_s), u"Set OPENAI_API_KEY"_s);
        VERIFY_CONTAINS(errorsOf(u"deepseek"_s), u"Set DEEPSEEK_API_KEY"_s);
        VERIFY_CONTAINS(errorsOf(u"openai-compatible"_s), u"OPENAI_BASE_URL"_s);
        run.server.setPage("/v1/models", "{'data': null}");
        VERIFY_CONTAINS(errorsOf(u"mine"_s), u"No model is chosen"_s);
    }

    void theSystemsProxyIsUsedExceptForThisMachine()
    {
        Run run;
        SseServer proxy;
        run.environment.insert(u"http_proxy"_s, proxy.url().toString());
        run.say();
        QCOMPARE(run.failure(qwen), QString());
        QVERIFY(proxy.visits().isEmpty());

        run.configure("http://models.invalid");
        proxy.add({sseOf(Api::ChatCompletions, {{Text{u"Done."_s}}})});
        QCOMPARE(run.failure(qwen), QString());
        QVERIFY(proxy.requests().last().head.startsWith("POST http://models.invalid/v1/chat/completions"));

        run.configure("https://models.invalid");
        run.environment.insert(u"https_proxy"_s, SseServer().url().toString());
        VERIFY_CONTAINS(run.failure(qwen), u"Proxy connection refused"_s);
    }

    void aBadCertificateIsExplainedAndNothingIsSent()
    {
        Run run;
        QSslServer server;
        server.setSslConfiguration(selfSignedConfiguration(run.scratch));
        QVERIFY(server.listen(QHostAddress::LocalHost));

        run.configure("https://localhost:" + QByteArray::number(server.serverPort()), ", 'effort': 'low'");
        const QString failure = run.failure(qwen);
        VERIFY_CONTAINS(failure, u"No secure connection could be made"_s);
        VERIFY_CONTAINS(failure, u"self-signed"_s);
        while (QTcpSocket *socket = server.nextPendingConnection())
            QCOMPARE(socket->readAll(), QByteArray());
    }
};

SYSTOLE_TEST(ServersTest)

} // namespace

#include "ServersTest.moc"
