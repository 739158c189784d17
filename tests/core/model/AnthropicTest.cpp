#include "core/model/AnthropicAdapter.h"
#include "core/model/SseParser.h"
#include "tests/support/Calls.h"
#include "tests/support/SseServer.h"
#include "tests/support/TestMain.h"
#include "tests/support/Wire.h"

#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

std::expected<Reply, ModelError> decode(const QByteArrayList &chunks)
{
    return Decoded::from(Api::Messages, chunks).reply;
}

QByteArray events(const QByteArrayList &data)
{
    return "data: " + data.join("\n\ndata: ") + "\n\ndata: {\"type\":\"message_stop\"}\n\n";
}

MessagePtr message(Author author, const QList<Block> &blocks)
{
    return std::make_shared<Message>(Message{.author = author, .blocks = blocks});
}

QByteArray encode(const QList<MessagePtr> &messages, const QString &model = u"claude-sonnet-5-6"_s)
{
    return AnthropicAdapter().encode({.model = modelInfo(model),
                                      .prefix = {{u"System"_s}, {{u"T"_s, u"A tool"_s, R"({"z":1,"a":2})"}}},
                                      .messages = messages,
                                      .maxOutputTokens = 100,
                                      .effort = Effort::ExtraHigh,
                                      .cacheLifetime = CacheLifetime::Long});
}

class AnthropicTest : public QObject
{
    Q_OBJECT

private slots:
    void anEndlessEventIsRefused()
    {
        QVERIFY(!SseParser().feed("data: " + QByteArray(SseParser::maxEventBytes, 'x')));
    }

    void blocksGoBackAsTheyCame()
    {
        const auto reply = decode({events({
            R"({"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"","novel":7}})",
            R"({"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"sig"}})",
            R"({"type":"content_block_stop","index":0})",
            R"({"type":"novel_event"})",
            R"({"type":"content_block_start","index":1,"content_block":{"type":"novel_block","data":"x"}})",
            R"({"type":"content_block_stop","index":1})",
            R"({"type":"content_block_start","index":2,"content_block":{"type":"tool_use","id":"t","name":"T","input":{}}})",
            R"({"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"{\"z\": 1, \"a\": 2}"}})",
            R"({"type":"content_block_stop","index":2})",
        })});
        const QString body = QString::fromUtf8(encode({message(Author::Model, reply->message.blocks)}));
        VERIFY_CONTAINS(
            body,
            uR"({"novel":7,"signature":"sig","thinking":"","type":"thinking"},{"data":"x","type":"novel_block"})"_s);
        VERIFY_CONTAINS(body, uR"("input":{"z": 1, "a": 2})"_s);
        VERIFY_CONTAINS(body, uR"("input_schema":{"z":1,"a":2})"_s);
    }

    void argumentsThatAreNoJsonMarkTheCall()
    {
        const auto reply = decode({sse({{readCall(u"a"_s)}}).replace(R"(\"file_)", "file_")});
        QVERIFY(reply->message.toolCalls().first().malformed);
        QVERIFY(QJsonDocument::fromJson(encode({message(Author::Model, reply->message.blocks)})).isObject());
    }

    void stopReasons_data()
    {
        QTest::addColumn<std::optional<StopReason>>("stop");
        const QList<std::pair<const char *, std::optional<StopReason>>> rows{
            {"end_turn", StopReason::EndTurn},
            {"stop_sequence", StopReason::EndTurn},
            {"tool_use", StopReason::ToolUse},
            {"max_tokens", StopReason::OutputLimit},
            {"pause_turn", StopReason::Paused},
            {"compaction", StopReason::Paused},
            {"refusal", StopReason::Refusal},
            {"model_context_window_exceeded", StopReason::ContextFull},
            {"server_timeout", std::nullopt},
            {"schema_enforcement_failed", std::nullopt},
            {"not_invented_yet", StopReason::EndTurn}};
        for (const auto &[name, stop] : rows)
            QTest::newRow(name) << stop;
    }

    void stopReasons()
    {
        QFETCH(std::optional<StopReason>, stop);
        const auto reply = decode({sse({{Text{u"x"_s}}}, QString::fromLatin1(QTest::currentDataTag()))});
        QCOMPARE(reply ? std::optional(reply->stop) : std::nullopt, stop);
        QVERIFY(reply || reply.error().isRetryable());
    }

    void aMalformedStreamFails_data()
    {
        QTest::addColumn<QByteArray>("stream");
        const ToolCall twice = readCall(u"a"_s);
        QTest::newRow("no JSON") << events({"<html>"});
        QTest::newRow("a stray delta") << events({R"({"type":"content_block_delta","index":3,"delta":{}})"});
        QTest::newRow("an open block")
            << events({R"({"type":"content_block_start","index":0,"content_block":{"type":"text"}})"});
        QTest::newRow("one id twice") << sse({{twice}, {twice}});
    }

    void aMalformedStreamFails()
    {
        QFETCH(QByteArray, stream);
        QCOMPARE(decode({stream}).error().kind, ModelError::Kind::MalformedStream);
    }

    void resultsShareOneTurnAndTheLastTwoAreMarked()
    {
        const auto result = [](const QString &id) {
            return message(Author::Tool, {{ToolResult{id, u" "_s}}});
        };
        const MessagePtr said = message(Author::Model, {{Text{u"x"_s}}});
        const MessagePtr asked = message(Author::User, {{Text{u"y"_s}}});
        const QByteArray body = encode({asked, said, asked, said, result(u"a"_s), result(u"b"_s), asked});
        const QJsonArray turns = QJsonDocument::fromJson(body)[u"messages"].toArray();

        QCOMPARE(turns.size(), 5);
        QCOMPARE(turns[4][u"content"][1][u"content"].toString(), u"(no output)"_s);
        QCOMPARE(turns[4][u"content"][2][u"cache_control"][u"ttl"].toString(), u"1h"_s);
        QVERIFY(turns[2][u"content"][0][u"cache_control"].isObject());
        QCOMPARE(body.count("cache_control"), 3);
    }

    void parametersSuitTheModel()
    {
        const auto body = [](const QString &model) {
            return QJsonDocument::fromJson(encode({}, model)).object();
        };
        QCOMPARE(body(u"claude-opus-5-6"_s)[u"thinking"].toObject(),
                 json("{'type': 'adaptive', 'display': 'summarized'}"));
        QCOMPARE(body(u"claude-opus-5-6"_s)[u"output_config"].toObject(), json("{'effort': 'xhigh'}"));
        QCOMPARE(body(u"claude-opus-4-6"_s)[u"output_config"].toObject(), json("{'effort': 'high'}"));
        QCOMPARE(
            body(u"claude-haiku-4-5-20251001"_s).keys(),
            QStringList({u"max_tokens"_s, u"messages"_s, u"model"_s, u"stream"_s, u"system"_s, u"tools"_s}));
    }

    void halfASurrogatePairNeverReachesTheServer()
    {
        const QString text = u"a\\ud83d "_s + QChar(0xd83d) + u" 🙂"_s;
        const QJsonDocument body = QJsonDocument::fromJson(encode({message(Author::User, {{Text{text}}})}));
        QCOMPARE(body[u"messages"][0][u"content"][0][u"text"].toString(), u"a\\ud83d \ufffd 🙂"_s);
    }

    void usageIsPricedFromTheCatalogue()
    {
        const auto reply = decode({events({
            R"({"type":"message_start","message":{"usage":{"input_tokens":1000,"cache_read_input_tokens":200000,)"
            R"("cache_creation_input_tokens":3000,"cache_creation":{"ephemeral_1h_input_tokens":2000},"output_tokens":1}}})",
            R"({"type":"message_delta","delta":{},"usage":{"input_tokens":null,"output_tokens":500}})",
        })});
        const Usage usage = reply->message.usage;
        QCOMPARE(usage, (Usage{1000, 200'000, 1000, 2000, 500}));
        QCOMPARE(modelInfo(u"claude-sonnet-5-6"_s).prices->costOf(usage),
                 0.002 + 0.02 + 0.0025 + 0.008 + 0.005);
        QCOMPARE(modelInfo(u"claude-haiku-5-5"_s).prices->costOf(usage),
                 5 * (0.0001 + 0.002 + 0.000125 + 0.0004 + 0.00025));
        QVERIFY(!modelInfo(u"some-other-model"_s).prices);
    }
};

SYSTOLE_TEST(AnthropicTest)

} // namespace

#include "AnthropicTest.moc"
