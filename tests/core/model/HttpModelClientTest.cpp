#include "core/model/HttpModelClient.h"
#include "core/model/RetryPolicy.h"
#include "tests/support/Calls.h"
#include "tests/support/FakeClock.h"
#include "tests/support/Scratch.h"
#include "tests/support/SseServer.h"
#include "tests/support/TestMain.h"
#include "tests/support/Waiting.h"
#include "tests/support/Wire.h"

using namespace systole;
using namespace systole::testing;
using namespace std::chrono_literals;

namespace {

using Kind = ModelError::Kind;

struct Fixture {
    explicit Fixture(const QString &key = u"sk-secret-key"_s)
        : keys(key)
    {
    }

    SseServer server;
    FakeClock clock;
    SingleKey keys;
    ModelInfo model = modelOn({.baseUrl = server.url()}, u"claude-sonnet-5-6"_s);
    HttpModelClient client{keys, clock};
    LaterPtr<ModelStream> stream;
    std::optional<std::expected<Reply, ModelError>> outcome;
    int events = 0;

    void start()
    {
        outcome.reset();
        stream = client.stream({.model = model});
        QObject::connect(stream.get(), &ModelStream::received, [this] { ++events; });
        QObject::connect(stream.get(), &ModelStream::completed,
                         [this](const Reply &reply) { outcome = reply; });
        QObject::connect(stream.get(), &ModelStream::failed,
                         [this](const ModelError &error) { outcome = std::unexpected(error); });
    }

    std::expected<Reply, ModelError> ask()
    {
        start();
        waitUntil([this] { return outcome.has_value(); });
        return *outcome;
    }
};

class HttpModelClientTest : public QObject
{
    Q_OBJECT

private slots:
    void sendsWhatTheApiNeeds()
    {
        Fixture f(u" sk-a\r\nX-Injected: 1\n"_s);
        f.model.provider.baseUrl = QUrl(f.server.url().toString() + u"/gateway/v1"_s);
        f.server.say(u"Hello"_s);
        QCOMPARE(f.ask()->message.text(), u"Hello"_s);
        const QString head = QString::fromLatin1(f.server.requests().first().head).toLower();
        for (const QString &part : {u"post /gateway/v1/messages "_s, u"\nx-api-key: sk-a"_s,
                                    u"\nx-query-source: main"_s, u"\nanthropic-version: 2026-10-21"_s})
            VERIFY_CONTAINS(head, part);
        VERIFY_LACKS(head, u"\nx-injected"_s);
    }

    void errorsHaveAKind_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<bool>("retryable");
        QTest::newRow("prompt is too long: 9 tokens > 8 maximum") << 400 << Kind::PromptTooLong << false;
        QTest::newRow("Could not process image") << 400 << Kind::MediaRejected << false;
        QTest::newRow("Invalid `signature` in `thinking` block") << 400 << Kind::ThinkingRejected << false;
        QTest::newRow("thinking.type: not supported") << 400 << Kind::InvalidRequest << false;
        QTest::newRow("bad") << 400 << Kind::InvalidRequest << false;
        QTest::newRow("invalid key sk-secret-key") << 401 << Kind::Authentication << false;
        QTest::newRow("credit") << 402 << Kind::Billing << false;
        QTest::newRow("model") << 404 << Kind::NotFound << false;
        QTest::newRow("slow down") << 429 << Kind::RateLimited << true;
        QTest::newRow("oops") << 503 << Kind::Server << true;
        QTest::newRow("busy") << 529 << Kind::Overloaded << true;
        QTest::newRow("Please pass a valid API key") << 400 << Kind::Authentication << false;
        QTest::newRow("You exceeded your quota: insufficient_quota") << 429 << Kind::Billing << false;
        QTest::newRow("Too many tokens for this context window a minute") << 429 << Kind::RateLimited << true;
        QTest::newRow("x/y is not a valid model ID") << 400 << Kind::NotFound << false;
        QTest::newRow("No endpoints found that support image input") << 404 << Kind::MediaRejected << false;
        QTest::newRow("unknown variant `image_url`") << 422 << Kind::MediaRejected << false;
        QTest::newRow("The encrypted content could not be verified")
            << 400 << Kind::ThinkingRejected << false;
        QTest::newRow("prompt too long; exceeded max context length") << 500 << Kind::PromptTooLong << false;
        for (const char *text :
             {"Input is too long for requested model", "capability_rejected: prompt_too_long",
              "Please reduce the length of the messages"})
            QTest::newRow(text) << 400 << Kind::PromptTooLong << false;
        QTest::newRow("Request too large for gpt (TPM): Limit 30000, Requested 31000")
            << 429 << Kind::PromptTooLong << false;
        QTest::newRow("Insufficient balance or no resource package") << 429 << Kind::Billing << false;
        QTest::newRow("Quota exceeded for metric: requests, limit: 0") << 429 << Kind::Billing << false;
        QTest::newRow("Quota exceeded for metric: requests, limit: 10") << 429 << Kind::RateLimited << true;
        QTest::newRow("Your input was flagged by moderation") << 403 << Kind::Forbidden << false;
        QTest::newRow("This model is not available in your region") << 403 << Kind::Forbidden << false;
        QTest::newRow("This key lacks the permission") << 403 << Kind::Authentication << false;
    }

    void errorsHaveAKind()
    {
        QFETCH(int, status);
        Fixture f;
        const QString message = QString::fromLatin1(QTest::currentDataTag());
        f.server.refuse(status, message);
        const ModelError error = f.ask().error();
        QTEST(error.kind, "kind");
        QTEST(error.isRetryable(), "retryable");
        VERIFY_CONTAINS(error.explanation(), message.left(10));
        VERIFY_LACKS(error.explanation(), u"sk-secret-key"_s);
    }

    void eachServersOverflowNamesItsLimit()
    {
        Fixture f;
        for (
            const QString &message :
            {u"prompt is too long: 99999 tokens > 32768 maximum"_s,
             u"This model's maximum context length is 32768 tokens. However, you requested 99999 tokens"_s,
             u"The decoder prompt (length 99999) is longer than the maximum model length of 32768."_s,
             u"request (99999 tokens) exceeds the available context size (32768 tokens)"_s,
             u"Trying to keep the first 99999 tokens. The model is loaded with context length of only 32768 tokens"_s,
             u"This model's maximum prompt length is 32768 but the request contains 99999 tokens."_s,
             u"prompt token count of 99999 exceeds the limit of 32768"_s,
             u"Your request exceeded model token limit: 32768"_s,
             u"Range of input length should be [1, 32768]"_s,
             u"Input length 99999 exceeds the maximum allowed input length of 32768 tokens."_s,
             u"The input token count (99999) exceeds the maximum number of tokens allowed (32768)."_s}) {
            f.server.refuse(400, message);
            QCOMPARE(f.ask().error().namedLimit, 32'768);
        }
    }

    void theServerDecidesOnTheWait()
    {
        Fixture f;
        const QString inAMinute =
            QLocale::c().toString(QDateTime::fromMSecsSinceEpoch((f.clock.now() + 1min).count()).toUTC(),
                                  u"ddd, dd MMM yyyy hh:mm:ss 'GMT'");
        f.server.refuse(429, {}, "retry-after: 3\r\n");
        f.server.refuse(429, {}, "retry-after: 3\r\nretry-after-ms: 750\r\n");
        f.server.refuse(429, {}, "retry-after: 0\r\n");
        f.server.refuse(429, {}, "retry-after: " + inAMinute.toLatin1() + "\r\n");
        f.server.refuse(500, {}, "x-should-retry: false\r\n");
        f.server.refuse(429, {}, "retry-after: 86400\r\nx-should-retry: true\r\n");
        for (const Milliseconds expected : {3000ms, 750ms, 500ms, 60'000ms})
            QCOMPARE(planRetry(f.ask().error(), 1, 10, 0)->delay, expected);
        QVERIFY(!planRetry(f.ask().error(), 1, 10, 0));
        const ModelError quota = f.ask().error();
        QVERIFY(!planRetry(quota, 1, 10, 0));
        VERIFY_CONTAINS(quota.explanation(), u"wait 1440 minute"_s);
    }

    void aFinalFailureInsideAStreamIsNotRetried()
    {
        Fixture f;
        f.model.provider.api = Api::Responses;
        for (const auto &[code, kind] : {std::pair{"bio_policy", Kind::Refused},
                                         {"cyber_policy", Kind::Refused},
                                         {"image_too_large", Kind::MediaRejected},
                                         {"data_residency_mismatch", Kind::Forbidden},
                                         {"server_error", Kind::Server}}) {
            f.server.add(
                {eventsOf({"{'type': 'response.failed', 'response': {'error': {'message': 'No.', 'code': '"
                           + QByteArray(code) + "'}}}"})});
            QCOMPARE(f.ask().error().kind, kind);
        }
    }

    void anAnswerThatIsNotStreamedIsTaken_data()
    {
        QTest::addColumn<Api>("api");
        QTest::addColumn<QByteArray>("body");
        QTest::newRow("Messages")
            << Api::Messages
            << "{'stop_reason':'tool_use','usage':{'output_tokens':7},'content':[{'type':'text','text':'Well."
               "'},"
               "{'type':'tool_use','id':'a','name':'Read','input':{'n':1}},{'type':'tool_use','id':'b','name':'Read','input':{'n':2}}]}"_ba;
        QTest::newRow("Responses")
            << Api::Responses
            << "{'error':null,'usage':{'output_tokens':7},'output':[{'type':'message','content':[{'text':'"
               "Well.'}]},"
               "{'type':'function_call','call_id':'a','name':'Read','arguments':'{}'},{'type':'function_call','call_id':'b','name':'Read','arguments':'{\\'n\\':2}'}]}"_ba;
        QTest::newRow("Chat")
            << Api::ChatCompletions
            << "\n{'usage':{'completion_tokens':7},'choices':[{'finish_reason':'tool_calls','message':{'"
               "content':'Well.','tool_calls':["
               "{'id':'a','function':{'name':'Read','arguments':'{}'}},{'id':'b','function':{'name':'Read','arguments':'{\\'n\\':2}'}}]}}]}"_ba;
    }

    void anAnswerThatIsNotStreamedIsTaken()
    {
        QFETCH(Api, api);
        QFETCH(QByteArray, body);
        Fixture f;
        f.model.provider.api = api;
        f.server.add({body.replace('\'', '"')});
        const Reply reply = f.ask().value();
        QCOMPARE(reply.stop, StopReason::ToolUse);
        QCOMPARE(reply.message.text(), u"Well."_s);
        QCOMPARE(reply.message.toolCalls().value(1).input.value(u"n"), 2);
        QCOMPARE(reply.message.usage.output, 7);
    }

    void fastModePausesAfterARefusal()
    {
        Fixture f;
        f.model = modelOn({.baseUrl = f.server.url(), .isFast = true}, u"claude-opus-5"_s);
        const auto askedForSpeed = [&f] {
            f.server.say(u"Hello"_s);
            return f.ask() && f.server.requests().last().body[u"speed"] == u"fast"_s;
        };
        QVERIFY(askedForSpeed());
        QVERIFY(f.server.requests().last().head.contains("fast-mode-2026-02-01"));
        f.server.refuse(429, {}, "retry-after: 20\r\n");
        QVERIFY(f.ask().error().optionWasDropped);
        QVERIFY(!askedForSpeed());
        f.server.refuse(429, {});
        QVERIFY(!f.ask().error().optionWasDropped);
        f.clock.advance(10min);
        QVERIFY(askedForSpeed());
        f.model = modelOn(f.model.provider, u"claude-sonnet-5-6"_s);
        QVERIFY(!askedForSpeed());
    }

    void theIdsOfBedrockAndVertexAreKnown()
    {
        for (const QString &id :
             {u"us.anthropic.claude-opus-4-8"_s, u"anthropic.claude-opus-4-8-v1:0"_s,
              u"global.anthropic.claude-opus-4-8-20260501-v1"_s, u"claude-opus-4-8@20260501"_s}) {
            QCOMPARE(modelInfo(id).name, u"Opus 4.8"_s);
            QCOMPARE(modelInfo(id).id, id);
        }
    }

    void waitsDoubleUpToALimit()
    {
        const ModelError error{Kind::Network};
        QCOMPARE(planRetry(error, 1, 10, 0)->delay, 500ms);
        QCOMPARE(planRetry(error, 4, 10, 1)->delay, 3000ms);
        QCOMPARE(planRetry(error, 10, 10, 0)->delay, 32'000ms);
        QVERIFY(!planRetry(error, 11, 10, 0));
    }

    void aStreamWithoutItsEndFails()
    {
        Fixture f;
        const QByteArray whole = sse({{Text{u"x"_s}}});
        f.server.add({whole.first(whole.indexOf("event: message_stop"))});
        f.server.add({"<html>A captive portal</html>"});
        QVERIFY(f.ask().error().isRetryable());
        QVERIFY(f.ask().error().isRetryable());
    }

    void noServerIsExplained()
    {
        Fixture f;
        f.model.provider.baseUrl = SseServer().url();
        VERIFY_CONTAINS(f.ask().error().explanation(), u"could not be reached"_s);
    }

    void aRedirectIsNotFollowed()
    {
        Fixture f;
        const SseServer other;
        f.server.refuse(307, {}, "Location: " + other.url().toEncoded() + "/v1/messages\r\n");
        QCOMPARE(f.ask().error().kind, Kind::Redirected);
        QVERIFY(other.requests().isEmpty());
    }

    void silenceEndsAStream_data()
    {
        QTest::addColumn<bool>("inToolCall");
        QTest::addColumn<int>("seconds");
        QTest::addColumn<QString>("model");
        QTest::newRow("in text") << false << 300 << "claude-sonnet-5-6";
        QTest::newRow("in a call's arguments") << true << 300 << "claude-sonnet-5-6";
        QTest::newRow("of the user's own server") << false << 300 << "my-own";
    }

    void silenceEndsAStream()
    {
        QFETCH(bool, inToolCall);
        QFETCH(int, seconds);
        QFETCH(QString, model);
        Fixture f;
        f.model = modelOn(f.model.provider, model);
        const QByteArray whole = sse({inToolCall ? Block{readCall(u"a"_s)} : Block{Text{u"x"_s}}});
        f.server.add({.body = whole, .holdAt = whole.indexOf("event: content_block_delta")});
        f.start();
        waitUntil([&f] { return f.events >= 4; });
        f.clock.advance(std::chrono::seconds(seconds - 1));
        QVERIFY(!f.outcome);
        f.clock.advance(1s);
        QCOMPARE(f.outcome->error().kind, Kind::Stalled);
    }
};

SYSTOLE_TEST(HttpModelClientTest)

} // namespace

#include "HttpModelClientTest.moc"
