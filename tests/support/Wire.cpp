#include "tests/support/Wire.h"

#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/model/ApiAdapter.h"
#include "core/model/SseParser.h"
#include "tests/support/Calls.h"
#include "tests/support/SseServer.h"

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

QByteArray event(const QJsonObject &data)
{
    return "data: " + toJson(data) + "\n\n";
}

QString bodyOf(const Block &block)
{
    if (const auto *call = block.as<ToolCall>())
        return QString::fromUtf8(toJson(call->input));
    return block.as<Text>() ? block.as<Text>()->text : block.as<Thinking>()->text;
}

QStringList piecesOf(QString text)
{
    QStringList pieces;
    for (; !text.isEmpty(); text.remove(0, pieces.last().size()))
        pieces.append(leftKeepingSurrogates(text, 7).toString());
    return pieces;
}

QByteArray chatSse(const QList<Block> &blocks, StopReason stop)
{
    QByteArray events = ": keep-alive\n\n";
    const auto add = [&events](const QJsonObject &delta, const QJsonValue &finish = {}) {
        events += event(
            {{u"choices"_s, QJsonArray{QJsonObject{{u"delta"_s, delta}, {u"finish_reason"_s, finish}}}}});
    };
    int calls = 0;
    for (const Block &block : blocks) {
        const auto *call = block.as<ToolCall>();
        const auto addFragment = [&](const QString &id, const QJsonObject &function) {
            add({{u"tool_calls"_s,
                  QJsonArray{QJsonObject{{u"index"_s, calls}, {u"id"_s, id}, {u"function"_s, function}}}}});
        };
        if (call)
            addFragment(call->id, {{u"name"_s, call->name}});
        for (const QString &piece : piecesOf(bodyOf(block))) {
            if (call)
                addFragment({}, {{u"arguments"_s, piece}});
            else
                add({{block.as<Text>() ? u"content"_s : u"reasoning_content"_s, piece}});
        }
        calls += call ? 1 : 0;
    }
    add({},
        stop == StopReason::OutputLimit   ? u"length"_s
            : stop == StopReason::Refusal ? u"content_filter"_s
                                          : u"stop"_s);
    return events
        + event(json("{'choices': [], 'usage': {'prompt_tokens': 4000, 'completion_tokens': 1000,"
                     " 'prompt_tokens_details': {'cached_tokens': 3000}}}"))
        + "data: [DONE]\n\n";
}

QJsonObject itemOf(const Block &block)
{
    const QString body = bodyOf(block);
    if (const auto *call = block.as<ToolCall>())
        return {{u"type"_s, u"function_call"_s}, {u"id"_s, u"fc_1"_s},   {u"call_id"_s, call->id},
                {u"name"_s, call->name},         {u"arguments"_s, body}, {u"status"_s, u"completed"_s}};
    const QJsonArray parts{QJsonObject{{u"type"_s, u"output_text"_s}, {u"text"_s, body}}};
    if (block.as<Text>())
        return {{u"type"_s, u"message"_s},
                {u"id"_s, u"msg_1"_s},
                {u"role"_s, u"assistant"_s},
                {u"phase"_s, u"commentary"_s},
                {u"content"_s, parts}};
    return {{u"type"_s, u"reasoning"_s},
            {u"id"_s, u"rs_1"_s},
            {u"summary"_s, parts},
            {u"encrypted_content"_s, u"sealed"_s}};
}

QByteArray responsesSse(const QList<Block> &blocks, StopReason stop)
{
    QByteArray events = event(json("{'type': 'keepalive'}"));
    for (const Block &block : blocks) {
        const QJsonObject item = itemOf(block);
        const QString kind = block.as<Text>() ? u"output_text"_s
            : block.as<Thinking>()            ? u"reasoning_summary_text"_s
                                              : u"function_call_arguments"_s;
        events += event({{u"type"_s, u"response.output_item.added"_s},
                         {u"item"_s, QJsonObject{{u"type"_s, item[u"type"]}}}});
        for (const QString &piece : piecesOf(bodyOf(block)))
            events += event({{u"type"_s, u"response.%1.delta"_s.arg(kind)}, {u"delta"_s, piece}});
        events += event({{u"type"_s, u"response.output_item.done"_s}, {u"item"_s, item}});
    }
    QJsonObject response = json("{'usage': {'input_tokens': 4000, 'output_tokens': 1000, "
                                "'input_tokens_details': {'cached_tokens': 3000}}}");
    if (stop != StopReason::EndTurn)
        response.insert(
            u"incomplete_details",
            QJsonObject{
                {u"reason"_s, stop == StopReason::Refusal ? u"content_filter"_s : u"max_output_tokens"_s}});
    return events
        + event(
               {{u"type"_s, stop == StopReason::EndTurn ? u"response.completed"_s : u"response.incomplete"_s},
                {u"response"_s, response}});
}

class HistoryReader
{
public:
    /// Reads a message, an item or a block. One function handles all three APIs, as their names do not
    /// collide.
    void read(const QJsonValue &json, QString role)
    {
        const QString type = json[u"type"].toString();
        role = json[u"role"].toString(role);
        if (type == u"thinking" || type == u"reasoning" || json[u"reasoning_content"].isString())
            words.append(u"thinking"_s);
        if (type == u"tool_use" || type == u"function_call" || type == u"function")
            openCall(json[u"call_id"].toString(json[u"id"].toString()),
                     json[u"name"].toString(json[u"function"][u"name"].toString()));
        if (type.contains(u"image"))
            words.append(u"image"_s);
        for (const QStringView key : {u"tool_use_id", u"tool_call_id"})
            role = json[key].isString() ? closeCall(json[key].toString()) : role;
        role = type == u"function_call_output" ? closeCall(json[u"call_id"].toString()) : role;

        for (const QStringView key : {u"text", u"content", u"output", u"tool_calls"}) {
            addText(role, json[key].toString());
            for (const QJsonValue part : json[key].toArray())
                read(part, role);
        }
    }

    QStringList words;
    QStringList openCalls;

private:
    void openCall(const QString &id, const QString &name)
    {
        words.append(u"call:"_s + name);
        openCalls.append(id);
    }

    QString closeCall(const QString &id)
    {
        if (!openCalls.removeOne(id))
            qFatal("A result has no call: %s", qPrintable(id));
        return u"result"_s;
    }

    void addText(const QString &role, QString text)
    {
        static const QRegularExpression notes(u"<systole-note>.*?</systole-note>"_s,
                                              QRegularExpression::DotMatchesEverythingOption);
        if (role == u"system" || role == u"developer" || isBlank(text.remove(notes)))
            return;
        if (role == u"user" && !openCalls.isEmpty())
            qFatal("A call has no result: %s", qPrintable(openCalls.first()));
        words.append((role == u"assistant" ? u"model"_s : role) + u':' + text.simplified());
    }
};

} // namespace

QByteArray sseOf(Api api, const QList<Block> &blocks, StopReason stop)
{
    if (api == Api::Messages)
        return sse(blocks, stop == StopReason::EndTurn ? QString() : stopReasonNames.name(stop));
    return api == Api::Responses ? responsesSse(blocks, stop) : chatSse(blocks, stop);
}

QByteArray eventsOf(const QByteArrayList &data)
{
    return QByteArray("data: " + data.join("\n\ndata: ") + "\n\n").replace('\'', '"');
}

Decoded Decoded::from(Api api, const QByteArrayList &pieces)
{
    const auto decoder = makeAdapter(api)->decoder({});
    SseParser parser;
    QByteArrayList frames;
    for (const QByteArray &piece : pieces)
        frames += parser.feed(piece).value();

    Decoded decoded;
    for (const QByteArray &data : std::as_const(frames)) {
        const auto events = decoder->decode(data);
        if (!events)
            return {std::unexpected(events.error())};
        for (const StreamEvent &each : *events) {
            if (const auto *delta = std::get_if<Delta>(&each))
                (delta->kind == Delta::Kind::Text ? decoded.shownText : decoded.shownThinking) += delta->text;
            else if (const auto *call = std::get_if<ToolCall>(&each))
                decoded.startedCalls.append(*call);
        }
    }
    if (const auto reply = decoder->reply() ? decoder->reply() : decoder->replyAtEnd())
        decoded.reply = *reply;
    else
        decoded.reply = std::unexpected(ModelError{ModelError::Kind::MalformedStream});
    return decoded;
}

QStringList historyOf(const QJsonObject &body)
{
    HistoryReader reader;
    for (const QJsonValue message : body[body.contains(u"input") ? u"input" : u"messages"].toArray())
        reader.read(message, {});
    if (!reader.openCalls.isEmpty())
        qFatal("A call has no result: %s", qPrintable(reader.openCalls.first()));
    return reader.words;
}

} // namespace systole::testing
