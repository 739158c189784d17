#include "core/model/ChatDecoder.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/model/ApiError.h"
#include "core/model/OpenAiWire.h"

#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

bool holdsError(const QJsonValue &json)
{
    return json[u"error"].isObject() || !json[u"error"].toString().isEmpty()
        || json[u"object"].toString() == u"error";
}

Usage usageIn(const QJsonValue &json)
{
    const QJsonValue details = json[u"prompt_tokens_details"];
    const qint64 input = json[u"prompt_tokens"].toInteger();
    // Gemini charges for thinking tokens but includes them only in the total.
    const qint64 output =
        std::max(json[u"completion_tokens"].toInteger(), json[u"total_tokens"].toInteger() - input);
    return usageOf(input, details[u"cached_tokens"].toInteger(json[u"prompt_cache_hit_tokens"].toInteger()),
                   details[u"cache_write_tokens"].toInteger(), output);
}

/// Returns what OpenRouter charged. With the user's own key for the upstream provider, that one charges too.
double dollarsIn(const QJsonValue &usage)
{
    const double upstream =
        usage[u"is_byok"].toBool() ? usage[u"cost_details"][u"upstream_inference_cost"].toDouble() : 0;
    return std::max(0.0, usage[u"cost"].toDouble() + upstream);
}

QString textIn(const QJsonValue &content)
{
    QString text = content.toString();
    for (const QJsonValue part : content.toArray())
        text += part[u"text"].toString();
    return text;
}

} // namespace

ChatDecoder::ChatDecoder(const ModelInfo &model)
    : m_model(model.id)
    , m_namesDollars(model.provider.isOpenRouter())
{
}

StreamDecoder::Events ChatDecoder::decode(const QByteArray &data)
{
    if (data.trimmed() == "[DONE]") {
        m_isDone = true;
        return m_stop ? Events() : malformed(u"it ended without a finish reason"_s);
    }
    const QJsonDocument document = QJsonDocument::fromJson(data);
    const QJsonValue chunk = document.isArray() ? document[0] : QJsonValue(document.object());
    const QJsonValue choice = chunk[u"choices"][0];
    if (document.isNull())
        return malformed(u"an event is not JSON"_s);
    if (holdsError(chunk) || holdsError(choice))
        return std::unexpected(apiError(0, holdsError(chunk) ? data : toJson(choice.toObject())));

    Events events = takeDelta(choice[u"delta"].toObject());
    if (const QString reason = choice[u"finish_reason"].toString(); events && !reason.isEmpty()) {
        const Events last = takeFinish(reason);
        events = last ? Events(*events + *last) : last;
    }
    if (!events)
        return events;
    if (chunk[u"usage"].isObject())
        events->append(m_usage = usageIn(chunk[u"usage"]));
    if (m_namesDollars && chunk[u"usage"][u"cost"].isDouble())
        m_charge.dollars = dollarsIn(chunk[u"usage"]);
    events->prepend(RawEvent{data});
    return events;
}

QByteArrayList ChatDecoder::eventsFor(const QJsonObject &response) const
{
    const QJsonValue choice = response[u"choices"][0];
    if (!choice[u"message"].isObject())
        return {};
    QJsonArray calls;
    for (const QJsonValue call : choice[u"message"][u"tool_calls"].toArray()) {
        QJsonObject numbered = call.toObject();
        numbered.insert(u"index", calls.size());
        calls.append(numbered);
    }
    QJsonObject delta = choice[u"message"].toObject();
    delta.insert(u"tool_calls", calls);
    QJsonObject chunk = response;
    chunk.insert(u"choices",
                 QJsonArray{QJsonObject{{u"delta"_s, delta},
                                        {u"finish_reason"_s, choice[u"finish_reason"].toString(u"stop"_s)}}});
    return {toJson(chunk), "[DONE]"};
}

std::optional<Reply> ChatDecoder::replyAtEnd() const
{
    if (!m_stop)
        return std::nullopt;
    Reply reply{{.author = Author::Model, .model = m_model, .usage = m_usage}, *m_stop, m_refusal};
    if (const auto thinking = thinkingBlock())
        reply.message.blocks.append(*thinking);
    if (!isBlank(m_text))
        reply.message.blocks.append({Text{m_text}});
    reply.message.blocks += m_calls.blocks();
    return reply;
}

StreamDecoder::Events ChatDecoder::takeDelta(const QJsonObject &delta)
{
    QList<StreamEvent> events;
    for (const QString &field : {u"reasoning_content"_s, u"reasoning"_s}) {
        if (const QString thinking = delta[field].toString(); !thinking.isEmpty()) {
            m_reasoningField = field;
            show({Delta::Kind::Thinking, thinking}, events);
            break;
        }
    }
    for (const QJsonValue detail : delta[u"reasoning_details"].toArray())
        addReasoningDetail(detail.toObject());
    for (const ThinkTags::Piece &piece : m_tags.feed(textIn(delta[u"content"])))
        show(piece, events);
    m_refusal += delta[u"refusal"].toString();

    for (const QJsonValue fragment : delta[u"tool_calls"].toArray()) {
        if (!m_calls.add(fragment.toObject()))
            return malformed(u"a tool call goes on after its end"_s);
    }
    for (const ToolCall &call : m_calls.takeReady(false))
        events.append(call);
    return events;
}

/// Sets the stop reason. Gemini reports "stop" after tool calls too, so the presence of calls decides between
/// EndTurn and ToolUse.
StreamDecoder::Events ChatDecoder::takeFinish(const QString &reason)
{
    if (reason == u"error" || reason == u"abort" || reason == u"insufficient_system_resource"
        || reason.contains(u"malformed", Qt::CaseInsensitive))
        return std::unexpected(ModelError{ModelError::Kind::Server, u"it ended with “%1”"_s.arg(reason)});

    QList<StreamEvent> events;
    show(m_tags.flush(), events);
    if (reason == u"length" || m_stop == StopReason::OutputLimit) {
        m_stop = StopReason::OutputLimit;
    } else if (reason.startsWith(u"content_filter") || !m_refusal.isEmpty()) {
        m_stop = StopReason::Refusal;
        m_refusal = m_refusal.isEmpty() ? reason : m_refusal;
    } else {
        m_stop = m_calls.isEmpty() ? StopReason::EndTurn : StopReason::ToolUse;
        for (const ToolCall &call : m_calls.takeReady(true)) {
            if (call.name.isEmpty())
                return malformed(u"a tool call has no name"_s);
            events.append(call);
        }
    }
    return events;
}

void ChatDecoder::show(const ThinkTags::Piece &piece, QList<StreamEvent> &events)
{
    if (piece.text.isEmpty())
        return;
    const bool isText = piece.kind == Delta::Kind::Text;
    (isText ? m_text : m_thinking) += piece.text;
    events.append(Delta{isText ? 1 : 0, piece.kind, piece.text});
}

/// Merges a piece into the reasoning details. OpenRouter streams each entry in pieces, and the last piece
/// carries the signature for the entry's text.
void ChatDecoder::addReasoningDetail(const QJsonObject &detail)
{
    QJsonObject open = m_reasoningDetails.isEmpty() ? QJsonObject() : m_reasoningDetails.last().toObject();
    const bool continuesEntry = open.value(u"type") == detail[u"type"]
        && open.value(u"index") == detail[u"index"] && detail[u"type"].toString() != u"reasoning.encrypted"
        && open.value(u"signature").toString().isEmpty();
    if (!continuesEntry || open.isEmpty()) {
        m_reasoningDetails.append(detail);
        return;
    }
    for (auto field = detail.begin(); field != detail.end(); ++field) {
        if (field.key() == u"text" || field.key() == u"summary")
            open.insert(field.key(), QString(open.value(field.key()).toString() + field.value().toString()));
        else if (!field.value().isNull())
            open.insert(field.key(), field.value());
    }
    m_reasoningDetails.replace(m_reasoningDetails.size() - 1, open);
}

/// Builds the thinking block. Its native form holds the JSON members to send back in the assistant message.
std::optional<Block> ChatDecoder::thinkingBlock() const
{
    QJsonObject members;
    if (!m_reasoningField.isEmpty())
        members.insert(m_reasoningField, m_thinking);
    if (!m_reasoningDetails.isEmpty())
        members.insert(u"reasoning_details", m_reasoningDetails);
    if (members.isEmpty())
        return isBlank(m_thinking) ? std::nullopt : std::optional(Block{Thinking{m_thinking}});
    // DeepSeek refuses a tool turn without its reasoning, and Gemini refuses one without its signatures.
    const bool isRequired = members.keys() == QStringList{u"reasoning_content"_s}
        || (isGemini(m_model) && !m_reasoningDetails.isEmpty());
    return Block{Thinking{m_thinking, isRequired}, NativeForm{chatApi, toJson(members)}};
}

} // namespace systole
