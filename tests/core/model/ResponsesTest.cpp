#include "core/model/ResponsesAdapter.h"
#include "core/transcript/Projection.h"
#include "tests/support/Calls.h"
#include "tests/support/TestMain.h"
#include "tests/support/Wire.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace systole;
using namespace systole::testing;

namespace {

Decoded decodeResponses(const QByteArrayList &events)
{
    return Decoded::from(Api::Responses, {eventsOf(events)});
}

Projection after(const QByteArrayList &items)
{
    QByteArrayList events;
    for (const QByteArray &item : items)
        events.append("{'type': 'response.output_item.done', 'item': " + item + '}');
    Projection projection;
    projection.add({.content = std::make_shared<const Message>(
                        decodeResponses(events << "{'type': 'response.completed'}").reply->message)});
    return projection;
}

QJsonObject encodeResponses(const Projection &projection)
{
    return QJsonDocument::fromJson(
               ResponsesAdapter().encode({.model = modelInfo(u"gpt-6.2-sol"_s),
                                          .prefix = {{u"System"_s}, {{u"T"_s, u"A tool"_s, "{}"}}},
                                          .messages = projection.messages(),
                                          .maxOutputTokens = 9,
                                          .effort = Effort::ExtraHigh}))
        .object();
}

class ResponsesTest : public QObject
{
    Q_OBJECT

private slots:
    void theRequestStoresNothingAndCachesTheSystemPrompt()
    {
        QCOMPARE(encodeResponses({}),
                 json("{'model': 'gpt-6.2-sol', 'stream': true, 'store': false, 'max_output_tokens': 9,"
                      " 'reasoning': {'effort': 'xhigh', 'summary': 'auto'},"
                      " 'tools': [{'type': 'function', 'name': 'T', 'description': 'A tool', 'parameters': "
                      "{}, 'strict': false}],"
                      " 'input': [{'type': 'message', 'role': 'developer', 'content': 'System'}]}"));
    }

    void itemsGoBackAsTheyCame()
    {
        const QByteArrayList items{m_reasoning, m_message, "{'type': 'novel', 'x': [1]}", m_call};
        const QJsonObject body = encodeResponses(after(items));
        for (int index = 0; index < items.size(); ++index)
            QCOMPARE(body[u"input"][index + 1].toObject(), json(items[index]));
    }

    void itemsLoseTheirIdsWithTheirReasoning()
    {
        const QByteArray unsealed = "{'type': 'reasoning', 'id': 'rs', 'summary': []}";
        for (const Projection &projection :
             {after({m_reasoning, m_message, m_call}).after({Boundary::Cause::Snip}),
              after({unsealed, m_message, m_call})}) {
            const QJsonObject body = encodeResponses(projection);
            int index = 0;
            for (const QByteArray &item : {m_message, m_call}) {
                QJsonObject expected = json(item);
                expected.remove(u"id");
                QCOMPARE(body[u"input"][++index].toObject(), expected);
            }
        }
    }

    void aResponseThatComesOnlyAtTheEndIsShown()
    {
        const Decoded decoded = decodeResponses(
            {"{'type': 'response.completed', 'response': {'output': [" + m_message + ',' + m_call + "]}}"});
        QCOMPARE(decoded.shownText, u"Hi"_s);
        QCOMPARE(decoded.startedCalls.size(), 1);
    }

    void textThatIsCutShortIsKept()
    {
        const Reply reply =
            decodeResponses({"{'type': 'response.output_text.delta', 'delta': 'Half'}",
                             "{'type': 'response.incomplete', 'response': {'status': 'incomplete'}}"})
                .reply.value();
        QCOMPARE(reply.stop, StopReason::OutputLimit);
        QCOMPARE(reply.message.text(), u"Half"_s);
    }

    void aRefusalGivesItsReason()
    {
        const Reply reply =
            decodeResponses({"{'type': 'response.output_item.done', 'item': {'type': 'message', "
                             "'content': [{'refusal': 'No.'}]}}",
                             "{'type': 'response.completed'}"})
                .reply.value();
        QCOMPARE(reply.stop, StopReason::Refusal);
        QCOMPARE(reply.stopDetail, u"No."_s);
    }

    void errorsInTheStreamHaveAKind()
    {
        using enum ModelError::Kind;
        const auto kind = [](const QByteArray &event) { return decodeResponses({event}).reply.error().kind; };
        QCOMPARE(kind("{'type': 'error', 'code': 'context_length_exceeded'}"), PromptTooLong);
        QCOMPARE(kind("{'type': 'error', 'error': {'code': 'insufficient_quota'}}"), Billing);
        QCOMPARE(kind("{'type': 'response.failed', 'response': {'error': {'code': 'rate_limit_exceeded'}}}"),
                 RateLimited);
        QCOMPARE(kind("{'type': 'response.failed', 'response': {'error': {'code': 'server_error'}}}"),
                 Server);
    }

private:
    const QByteArray m_reasoning =
        "{'type': 'reasoning', 'id': 'rs', 'summary': [], 'encrypted_content': 'sealed'}";
    const QByteArray m_message =
        "{'type': 'message', 'id': 'msg', 'role': 'assistant', 'phase': 'commentary',"
        " 'content': [{'type': 'output_text', 'text': 'Hi'}]}";
    const QByteArray m_call = "{'type': 'function_call', 'id': 'fc', 'call_id': 'c', 'name': 'T', "
                              "'arguments': '{ }', 'status': 'completed'}";
};

SYSTOLE_TEST(ResponsesTest)

} // namespace

#include "ResponsesTest.moc"
