#include "core/base/Json.h"
#include "core/model/ChatAdapter.h"
#include "core/transcript/Projection.h"
#include "tests/support/Calls.h"
#include "tests/support/TestMain.h"
#include "tests/support/Wire.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QSet>

using namespace systole;
using namespace systole::testing;

namespace {

/// Decodes the deltas as a Chat Completions stream. A backtick stands for a quote inside a JSON string.
Decoded decodeChat(const QByteArrayList &deltas, const QByteArray &finish = "stop",
                   const QByteArray &usage = "null")
{
    QByteArrayList chunks;
    for (QByteArray delta : deltas)
        chunks.append("{'choices': [{'delta': " + delta.replace('`', "\\\"") + "}]}");
    chunks.append("{'choices': [{'delta': {}, 'finish_reason': '" + finish + "'}], 'usage': " + usage + '}');
    return Decoded::from(Api::ChatCompletions, {eventsOf(chunks)});
}

QByteArrayList fragments(QByteArrayList calls)
{
    for (QByteArray &call : calls)
        call = "{'tool_calls': [" + call + "]}";
    return calls;
}

/// Returns the assistant's message as it is sent back to the server, after a boundary if one is given.
QJsonObject replayed(Message message, const QString &model = u"m"_s,
                     std::optional<Boundary::Cause> boundary = {})
{
    message.author = Author::Model;
    Projection projection;
    projection.add({.content = std::make_shared<const Message>(message)});
    const QByteArray body = ChatAdapter().encode(
        {.model = modelOn(Provider::named(u"deepseek"_s), model),
         .messages = (boundary ? projection.after({*boundary}) : projection).messages()});
    return QJsonDocument::fromJson(body)[u"messages"][0].toObject();
}

class ChatTest : public QObject
{
    Q_OBJECT

private slots:
    void callsAreToldApart_data()
    {
        QTest::addColumn<QByteArrayList>("stream");
        const QByteArray a = "'function': {'name': 'A', 'arguments': '{`x`:1}'}}";
        const QByteArray b = "'function': {'name': 'B', 'arguments': '{`y`:2}'}}";
        QTest::newRow("no index") << fragments({"{'id': 'a', " + a, "{'id': 'b', " + b});
        QTest::newRow("each numbered 0")
            << fragments({"{'index': 0, 'id': 'a', " + a, "{'index': 0, 'id': 'b', " + b});
        QTest::newRow("no ids") << fragments({"{'index': 0, " + a, "{'index': 1, " + b});
        QTest::newRow("neither") << fragments({"{'id': '', " + a + ", {" + b});
        QTest::newRow("one id") << fragments(
            {"{'index': 0, 'id': 'a', " + a, "{'index': 1, 'id': 'a', " + b});
        QTest::newRow("one id and one index")
            << fragments({"{'index': 0, 'id': 'a', " + a, "{'index': 0, 'id': 'a', " + b});
        QTest::newRow("objects") << fragments(
            {"{'id': 'a', 'function': {'name': 'A', 'arguments': {'x': 1}}}", "{'id': 'b', " + b});
        QTest::newRow("interleaved") << fragments(
            {"{'index': 0, 'id': 'a', 'function': {'name': 'A', 'arguments': '{`x`'}}",
             "{'index': 1, 'id': 'b', " + b, "{'index': 0, 'function': {'arguments': ':1}'}}"});
        QTest::newRow("the name with each fragment")
            << fragments({"{'index': 0, 'id': 'a', 'function': {'name': 'A', 'arguments': '{`x`'}}",
                          "{'index': 0, 'id': 'a', 'function': {'name': 'A', 'arguments': ':1}'}}",
                          "{'index': 0, 'id': 'a', 'function': {'name': 'A', 'arguments': ''}}",
                          "{'index': 1, 'id': 'b', " + b});
        QTest::newRow("a new id with each fragment") << fragments(
            {"{'index': 0, 'id': 'a', 'function': {'name': 'A', 'arguments': '{`x`'}}",
             "{'index': 0, 'id': 'a2', 'function': {'arguments': ':1}'}}",
             "{'index': 0, 'id': 'a3', 'function': {'arguments': ''}}", "{'index': 1, 'id': 'b', " + b});
        QTest::newRow("the name once more at the end")
            << fragments({"{'index': 0, 'id': 'a', " + a, "{'index': 1, 'id': 'b', " + b,
                          "{'index': 1, 'id': '', 'function': {'name': 'B'}}"});
        QTest::newRow("a signature ahead")
            << fragments({"{'extra_content': {}}", "{'id': 'a', " + a, "{'id': 'b', " + b});
        QTest::newRow("the name comes late")
            << fragments({"{'index': 0, 'id': 'a'}", "{'index': 0, " + a, "{'index': 1, 'id': 'b', " + b});
    }

    void callsAreToldApart()
    {
        QFETCH(QByteArrayList, stream);
        const Decoded decoded = decodeChat(stream);
        QVERIFY(decoded.reply);
        QStringList seen;
        QSet<QString> ids;
        for (const ToolCall &call : decoded.startedCalls) {
            seen.append(call.name + QString::fromUtf8(toJson(call.input)));
            ids.insert(call.id);
        }
        QCOMPARE(seen.join(u' '), u"A{\"x\":1} B{\"y\":2}"_s);
        QVERIFY(ids.size() == 2 && !ids.contains(QString()));
        QCOMPARE(decoded.reply->message.toolCalls(), decoded.startedCalls);
        QCOMPARE(decoded.reply->stop, StopReason::ToolUse);
    }

    void aCallStartsOnceTheNextBeginsAndNoneAfterTheLimit()
    {
        const Decoded decoded =
            decodeChat(fragments({"{'id': 'a', 'function': {'name': 'A', 'arguments': '{}'}}",
                                  "{'id': 'b', 'function': {'name': 'B', 'arguments': '{}'}}"}),
                       "length");
        QCOMPARE(decoded.startedCalls.size(), 1);
        QCOMPARE(decoded.reply->stop, StopReason::OutputLimit);
    }

    void emptyArgumentsAreNoneAndBrokenOnesDoNotGoBack()
    {
        const Message message =
            decodeChat(fragments({"{'id': 'a', 'function': {'name': 'A'}}",
                                  "{'id': 'b', 'function': {'name': 'B', 'arguments': '{`x'}}"}))
                .reply->message;
        QVERIFY(!message.toolCalls().at(0).malformed && message.toolCalls().at(1).malformed);
        for (const QJsonValue call : replayed(message)[u"tool_calls"].toArray())
            QCOMPARE(call[u"function"][u"arguments"].toString(), u"{}"_s);
    }

    void aStreamFailsByAnErrorOrWithoutAFinish()
    {
        const auto kind = [](const QByteArray &chunk) {
            return Decoded::from(Api::ChatCompletions,
                                 {eventsOf({"{'choices': [{'delta': {'content': 'x'}}]}", chunk})})
                .reply.error()
                .kind;
        };
        using enum ModelError::Kind;
        QCOMPARE(kind("[DONE]"), MalformedStream);
        QCOMPARE(kind("{'error': 'out of memory'}"), Server);
        QCOMPARE(kind("[{'error': {'code': 429}}]"), RateLimited);
        QCOMPARE(kind("{'choices': [{'finish_reason': 'error'}]}"), Server);
        QCOMPARE(kind("{'choices': [{'error': {'message': 'beyond the context length'}}]}"), PromptTooLong);
    }

    void reasoningGoesBackUnderItsOwnName()
    {
        for (const QByteArray &field : {"reasoning"_ba, "reasoning_content"_ba}) {
            const Decoded decoded =
                decodeChat({"{'" + field + "': 'a'}", "{'" + field + "': 'b', 'content': 'c'}"});
            QCOMPARE(decoded.shownThinking, u"ab"_s);
            QCOMPARE(replayed(decoded.reply->message),
                     json("{'role': 'assistant', 'content': 'c', '" + field + "': 'ab'}"));
        }
    }

    void deepSeekAlwaysGetsReasoning()
    {
        const Message own = decodeChat({"{'reasoning_content': 'why', 'content': 'so'}"}).reply->message;
        const QString model = u"deepseek-flash"_s;
        QCOMPARE(replayed(own, model, Boundary::Cause::Microcompact)[u"reasoning_content"].toString(),
                 u"why"_s);
        QCOMPARE(replayed(own, model, Boundary::Cause::ModelChanged)[u"reasoning_content"].toString(),
                 u" "_s);
        QVERIFY(!replayed(own, u"other"_s, Boundary::Cause::ModelChanged).contains(u"reasoning_content"));
    }

    void openRoutersDetailsAreJoinedAndEndAtABoundary()
    {
        const Message message =
            decodeChat({"{'reasoning': 'a', 'reasoning_details': [{'type': 'reasoning.text', "
                        "'index': 0, 'text': 'a'}]}",
                        "{'reasoning': 'b', 'reasoning_details': [{'type': 'reasoning.text', "
                        "'index': 0, 'text': 'b', 'signature': 's'}]}",
                        "{'reasoning_details': [{'type': 'reasoning.encrypted', 'data': "
                        "'1'}, {'type': 'reasoning.encrypted', 'data': '2'}]}",
                        "{'content': 'so'}"})
                .reply->message;
        QCOMPARE(replayed(message),
                 json("{'role': 'assistant', 'content': 'so', 'reasoning': 'ab', 'reasoning_details': ["
                      "{'type': 'reasoning.text', 'index': 0, 'text': 'ab', 'signature': 's'},"
                      "{'type': 'reasoning.encrypted', 'data': '1'}, {'type': 'reasoning.encrypted', 'data': "
                      "'2'}]}"));
        QCOMPARE(replayed(message, u"m"_s, Boundary::Cause::Snip),
                 json("{'role': 'assistant', 'content': 'so'}"));
    }

    void geminisSignatureGoesBackOrHasAStandIn()
    {
        const Message message =
            decodeChat(fragments({"{'id': 'a', 'function': {'name': 'A', 'arguments': '{}'}}",
                                  "{'extra_content': {'google': {'thought_signature': 'sealed'}}}"}))
                .reply->message;
        const auto signature = [&message](const QString &model, std::optional<Boundary::Cause> boundary) {
            const QJsonObject json = replayed(message, model, boundary);
            return json[u"tool_calls"][0][u"extra_content"][u"google"][u"thought_signature"].toString();
        };
        QCOMPARE(signature(u"gemini-3"_s, {}), u"sealed"_s);
        QCOMPARE(signature(u"gemini-4"_s, Boundary::Cause::ModelChanged),
                 u"skip_thought_signature_validator"_s);
        QCOMPARE(signature(u"other"_s, Boundary::Cause::ModelChanged), QString());
    }

    void thinkTagsAreThinkingWhereverTheySplit()
    {
        const QByteArray answer = " <think>a < b </thin></think>It is <think>.";
        for (qsizetype at = 0; at <= answer.size(); ++at) {
            const Decoded decoded = decodeChat(
                {"{'content': '" + answer.first(at) + "'}", "{'content': '" + answer.sliced(at) + "'}"});
            QCOMPARE(decoded.shownThinking, u"a < b </thin>"_s);
            QCOMPARE(decoded.shownText, u"It is <think>."_s);
            QCOMPARE(replayed(decoded.reply->message),
                     json("{'role': 'assistant', 'content': 'It is <think>.'}"));
        }
        QCOMPARE(decodeChat({"{'content': '<th'}"}).shownText, u"<th"_s);
    }

    void usageIsReadInEachDialect()
    {
        const auto usage = [](const QByteArray &given) {
            return decodeChat({}, "stop", given).reply->message.usage;
        };
        const Usage expected{.uncachedInput = 6, .cacheRead = 4, .output = 5};
        QCOMPARE(usage("{'prompt_tokens': 10, 'completion_tokens': 5, 'prompt_cache_hit_tokens': 4}"),
                 expected);
        QCOMPARE(usage("{'prompt_tokens': 10, 'completion_tokens': 1, 'total_tokens': 15, "
                       "'prompt_tokens_details': {'cached_tokens': 4}}"),
                 expected);
    }

    void theUsersTurnIsOneStringAndNothingOptionalIsSent()
    {
        const auto user = [](const QString &text) {
            return std::make_shared<const Message>(Message{.blocks = {{Text{text}}}});
        };
        const QByteArray body = ChatAdapter().encode({.model = modelInfo(u"m"_s),
                                                      .prefix = {{u"A"_s, u"B"_s}},
                                                      .messages = {user(u"say \"x\\"_s), user(u"two"_s)},
                                                      .maxOutputTokens = 9,
                                                      .effort = Effort::Max});
        const QJsonObject sent = QJsonDocument::fromJson(body).object();
        QCOMPARE(sent.keys().join(u' '),
                 u"max_tokens messages model reasoning_effort stream stream_options"_s);
        QCOMPARE(sent[u"reasoning_effort"].toString(), u"high"_s);
        QCOMPARE(sent[u"messages"][0].toObject(), json("{'role': 'system', 'content': 'A\\n\\nB'}"));
        QCOMPARE(sent[u"messages"][1][u"content"].toString(), u"say \"x\\\n\ntwo"_s);
    }
};

SYSTOLE_TEST(ChatTest)

} // namespace

#include "ChatTest.moc"
