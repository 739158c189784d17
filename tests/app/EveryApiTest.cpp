#include "core/conversation/TokenEstimate.h"
#include "tests/support/Calls.h"
#include "tests/support/Program.h"
#include "tests/support/TestMain.h"
#include "tests/support/Wire.h"

#include <QImage>
#include <QJsonDocument>
#include <QRandomGenerator>

using namespace systole;
using namespace systole::testing;

namespace {

Api currentApi()
{
    QFETCH_GLOBAL(Api, api);
    return api;
}

/// Runs the program against one API, with models that have equal prices and a large context window.
struct ApiRun : Program {
    ApiRun()
    {
        environment.insert(u"OPENAI_API_KEY"_s, key);
        environment.insert(u"OPENAI_BASE_URL"_s, server.url().toString());
        scratch.write(u"a.txt"_s, "apple\n");
    }

    void say(const QList<Block> &blocks, StopReason stop = StopReason::EndTurn)
    {
        server.add({sseOf(api, blocks, stop)});
    }
    void say(const QString &text) { say({{Text{text}}}); }
    /// Scripts an error response. `answers` holds the status and the error JSON for each API.
    void refuse(const std::array<std::pair<int, QByteArray>, 3> &answers)
    {
        const auto &[status, error] = answers.at(std::to_underlying(api));
        server.add({QByteArray("{'error': " + error + '}').replace('\'', '"'), status, "retry-after: 0\r\n"});
    }

    QJsonObject ask(const QString &prompt = u"Go."_s, const QStringList &more = {})
    {
        run(QStringList{u"-p"_s, prompt, u"--provider"_s, apiNames.name(api), u"--output-format"_s,
                        u"stream-json"_s, u"--permission-mode"_s, u"acceptEdits"_s, u"--model"_s,
                        api == Api::Messages ? u"claude-sonnet-5-6"_s : u"gpt-6.2-sol"_s}
            + more);
        return lines(u"result"_s).value(0);
    }

    QString answer(const QString &prompt = u"Go."_s, const QStringList &more = {})
    {
        return ask(prompt, more)[u"result"].toString();
    }
    QString history() const { return historyOf(server.requests().last().body).join(u" | "); }

    int outputLimit(qsizetype request) const
    {
        const QJsonObject body = server.requests().at(request).body;
        return body[u"max_tokens"].toInt() + body[u"max_output_tokens"].toInt()
            + body[u"max_completion_tokens"].toInt();
    }

    Api api = currentApi();
};

/// Runs each of its tests once for each API adapter.
class EveryApiTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<Api>("api");
        for (const auto &[api, name] : apiNames.entries)
            QTest::newRow(name.toLatin1().constData()) << api;
    }

    void aStreamMaySplitAnywhere()
    {
        const QList<Block> blocks{{Thinking{u"hm, 思考"_s}},
                                  {Text{u"héllo 世界 🙂🙂🙂🙂\n\ndata: x"_s}},
                                  {writeCall(u"a"_s, u"\"🙂\"}\n"_s)},
                                  {readCall(u"b"_s)}};
        const Reply whole = Decoded::from(currentApi(), {sseOf(currentApi(), blocks)}).reply.value();
        QCOMPARE(whole.stop, StopReason::ToolUse);
        QCOMPARE(whole.message.text(), blocks[1].as<Text>()->text);
        QCOMPARE(whole.message.toolCalls(), QList({*blocks[2].as<ToolCall>(), *blocks[3].as<ToolCall>()}));
        QCOMPARE(whole.message.usage, Usage({.uncachedInput = 1000, .cacheRead = 3000, .output = 1000}));

        QRandomGenerator random(2);
        for (int round = 0; round < 150; ++round) {
            QByteArray stream = ": comment\n" + sseOf(currentApi(), blocks);
            stream.replace('\n', QByteArrayList{"\n", "\r\n", "\r"}[round % 3]);
            QByteArrayList pieces;
            for (qsizetype at = 0; at < stream.size(); at += pieces.last().size())
                pieces.append(stream.mid(at, 1 + random.bounded(round + 1)));
            const Decoded decoded = Decoded::from(currentApi(), pieces);
            QCOMPARE(decoded.reply->message, whole.message);
            QCOMPARE(decoded.shownText, whole.message.text());
            QCOMPARE(decoded.shownThinking, u"hm, 思考"_s);
            QCOMPARE(decoded.startedCalls, whole.message.toolCalls());
        }
    }

    void aStreamThatIsCutAnywhereIsWholeOrRetried()
    {
        const QByteArray stream = sseOf(currentApi(), {{Text{u"Reading."_s}}, {readCall(u"a"_s)}});
        const QList<Block> blocks = Decoded::from(currentApi(), {stream}).reply->message.blocks;
        for (qsizetype length = 0; length < stream.size(); length += 3) {
            const auto reply = Decoded::from(currentApi(), {stream.first(length)}).reply;
            QVERIFY(reply ? reply->message.blocks == blocks : reply.error().isRetryable());
        }
    }

    void toolsRunAndEachRequestExtendsTheLast()
    {
        ApiRun run;
        run.say({{Thinking{u"Look first."_s}},
                 {Text{u"Reading."_s}},
                 {readCall(u"a.txt"_s)},
                 {readCall(u"none"_s)}});
        run.say({{editCall(u"a.txt"_s, u"apple"_s, u"äpfel"_s)}});
        run.say(u"Done."_s);
        const QJsonObject result = run.ask();

        QCOMPARE(result[u"result"].toString(), u"Done."_s);
        QCOMPARE(run.scratch.read(u"a.txt"_s), "äpfel\n");
        VERIFY_CONTAINS(
            run.history(),
            u"user:Go. | thinking | model:Reading. | call:Read | call:Read | result:1 apple | result:"_s);
        const QStringList earlier = historyOf(run.server.requests().at(1).body);
        QCOMPARE(historyOf(run.server.requests().last().body).first(earlier.size()), earlier);
        QVERIFY(run.server.requests().last().head.contains(run.key.toLatin1()));
        QCOMPARE(result[u"total_cost_usd"].toDouble(), 3 * (1000 * 2 + 3000 * 0.1 + 1000 * 10) / 1e6);
        VERIFY_CONTAINS(run.output, u"\"thinking\":\"Look first.\""_s);
    }

    void thePromptAndToolsLeaveRoomInASmallContextWindow()
    {
        ApiRun run;
        run.say(u"Done."_s);
        QCOMPARE(run.answer(
                     u"Go."_s,
                     {u"--settings"_s, run.scratch.write(u"../small.json"_s, R"({"contextWindow": 16384})")}),
                 u"Done."_s);
        QVERIFY(run.server.requests().last().bytes.size() / bytesPerToken < 16'384 / 3);
        QVERIFY(run.outputLimit(0) > 10'000);
        QVERIFY(run.outputLimit(0) + run.server.requests().last().bytes.size() / 3 < 16'384);
    }

    void aFailedAttemptIsRetriedAndLeavesNoTrace()
    {
        ApiRun run;
        const QByteArray broken = sseOf(
            run.api, {{Text{u"Half an answer"_s}}, {writeCall(u"b.txt"_s, u"x"_s)}, {readCall(u"last"_s)}});
        run.refuse({{{429, "{'type': 'rate_limit_error'}"},
                     {429, "{'code': 'rate_limit_exceeded'}"},
                     {503, "'loading model'"}}});
        run.server.add({broken.first(broken.lastIndexOf("Read"))});
        run.say({{readCall(u"a.txt"_s)}});
        run.say(u"Whole."_s);
        QCOMPARE(run.answer(), u"Whole."_s);
        QCOMPARE(run.history(), u"user:Go. | call:Read | result:1 apple"_s);
        QVERIFY(!run.scratch.exists(u"b.txt"_s));
    }

    void threeOverloadsBringTheFallback()
    {
        ApiRun run;
        for (int attempt = 0; attempt < 3; ++attempt)
            run.refuse({{{529, "{'type': 'overloaded_error'}"},
                         {503, "{'code': 'server_is_overloaded'}"},
                         {503, "{'code': 503, 'message': 'The model is overloaded.'}"}}});
        run.say(u"Here."_s);
        QCOMPARE(run.answer(u"Go."_s, {u"--fallback-model"_s, u"spare"_s}), u"Here."_s);
        QCOMPARE(run.server.requests().last().body[u"model"].toString(), u"spare"_s);
    }

    void anOverflowIsCompactedAndItsLimitKept()
    {
        ApiRun run;
        run.say({{readCall(u"a.txt"_s)}});
        run.refuse({{{400, "{'message': 'prompt is too long: 50000 tokens > 20000 maximum'}"},
                     {400,
                      "{'code': 'context_length_exceeded', 'message': 'The maximum context length is 20000 "
                      "tokens'}"},
                     {400, "{'type': 'exceed_context_size_error', 'n_ctx': 20000}"}}});
        run.say(u"<summary>It read a file.</summary>"_s);
        run.say(u"Done."_s);
        QCOMPARE(run.answer(), u"Done."_s);
        QVERIFY(run.server.requests().last().bytes.contains("It read a file."));
        QVERIFY(run.outputLimit(3) < 20'000);
    }

    void theOutputLimitIsRaisedAndACutCallNeverRuns()
    {
        ApiRun run;
        run.say({{writeCall(u"cut.txt"_s, u"x"_s)}}, StopReason::OutputLimit);
        run.say({{Text{u"First, "_s}}, {writeCall(u"cut.txt"_s, u"x"_s)}}, StopReason::OutputLimit);
        run.say(u"then."_s);
        QCOMPARE(run.answer(), u"First, then."_s);
        QCOMPARE(run.outputLimit(0), 32'000);
        QCOMPARE(run.outputLimit(1), 64'000);
        QCOMPARE(run.history(), u"user:Go. | model:First,"_s);
        QVERIFY(!run.scratch.exists(u"cut.txt"_s));
    }

    void anImageIsSentAndDroppedIfRefused()
    {
        ApiRun run;
        QImage image(8, 8, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(run.scratch.path(u"red.png"_s)));
        run.say({{readCall(u"red.png"_s)}, {readCall(u"a.txt"_s)}});
        run.refuse({{{400, "{'message': 'Could not process image'}"},
                     {400, "{'code': 'invalid_image'}"},
                     {500, "{'message': 'image input is not supported'}"}}});
        run.say(u"I cannot see it."_s);
        QCOMPARE(run.answer(), u"I cannot see it."_s);
        QCOMPARE(historyOf(run.server.requests().at(1).body).count(u"image"), 1);
        QVERIFY(!historyOf(run.server.requests().last().body).contains(u"image"));
    }

    void aRefusalEndsTheTurn()
    {
        ApiRun run;
        run.say({{Text{u"Sure"_s}}}, StopReason::Refusal);
        const QJsonObject result = run.ask();
        QCOMPARE(result[u"terminal_reason"].toString(), u"model_error"_s);
        VERIFY_CONTAINS(result[u"result"].toString(), u"declined"_s);
    }

    void anUnknownPriceIsNotZero()
    {
        ApiRun run;
        run.say(u"Done."_s);
        QVERIFY(run.ask(u"Go."_s, {u"--model"_s, u"unheard-of"_s})[u"total_cost_usd"].isNull());
    }

    void aConversationMovesToEachOtherProviderAndBack()
    {
        ApiRun run;
        QString expected;
        for (const Api api :
             {currentApi(), Api::Messages, Api::Responses, Api::ChatCompletions, currentApi()}) {
            const bool hasMoved = std::exchange(run.api, api) != api;
            const QString oddId =
                u"functions.Read:%1"_s.arg(run.server.requests().size()) + QString(60, u'x');
            run.say(
                {{Thinking{u"Private."_s}}, {ToolCall{oddId, u"Read"_s, json("{'file_path': 'a.txt'}")}}});
            run.say({{Thinking{u"Private."_s}}, {Text{u"Done."_s}}});
            QCOMPARE(run.answer(u"Go."_s, expected.isEmpty() ? QStringList() : QStringList{u"--continue"_s}),
                     u"Done."_s);

            const SseServer::Request first = run.server.requests().at(run.server.requests().size() - 2);
            if (hasMoved) {
                QCOMPARE(historyOf(first.body).join(u" | "), expected + u"user:Go."_s);
                for (const char *foreign : {"Private", "sealed", "functions.Read", "fc_1", "phase"})
                    QVERIFY2(!first.bytes.contains(foreign), foreign);
            }
            expected += u"user:Go. | call:Read | result:1 apple | model:Done. | "_s;
        }
    }
};

SYSTOLE_TEST(EveryApiTest)

} // namespace

#include "EveryApiTest.moc"
