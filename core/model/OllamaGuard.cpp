#include "core/model/OllamaGuard.h"

#include "core/base/Json.h"
#include "core/model/ChatAdapter.h"
#include "core/model/OpenAiWire.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

/// Ollama refuses before it processes the prompt, so a trial request that times out must fit.
constexpr Milliseconds trialTimeout = 5min;

QJsonObject nativeMessage(const Message &message)
{
    const ToolResult *result = message.result();
    QJsonObject json{{u"role"_s,
                      result                                ? u"tool"_s
                          : message.author == Author::Model ? u"assistant"_s
                                                            : u"user"_s},
                     {u"content"_s, result ? resultText(*result) : message.text()}};
    QJsonArray calls;
    QJsonArray images;
    for (const Image &image : result ? result->images : QList<Image>())
        images.append(QString::fromLatin1(image.data.toBase64()));
    for (const Block &block : message.blocks) {
        if (const auto *call = block.as<ToolCall>())
            calls.append(QJsonObject{
                {u"id"_s, call->id},
                {u"function"_s, QJsonObject{{u"name"_s, call->name}, {u"arguments"_s, call->input}}}});
        else if (const auto *image = block.as<Image>())
            images.append(QString::fromLatin1(image->data.toBase64()));
        else if (const auto *thinking = block.as<Thinking>())
            json.insert(u"thinking", thinking->text);
    }
    json.insert(u"tool_calls", calls);
    json.insert(u"images", images);
    return json;
}

QByteArray trialBody(const ModelRequest &request)
{
    QJsonArray messages{
        QJsonObject{{u"role"_s, u"system"_s}, {u"content"_s, request.prefix.system.join(u"\n\n")}}};
    for (const MessagePtr &message : request.messages)
        messages.append(nativeMessage(*message));
    return withMember(toJson({{u"model"_s, request.model.id},
                              {u"messages"_s, messages},
                              {u"stream"_s, false},
                              {u"truncate"_s, false},
                              {u"options"_s, QJsonObject{{u"num_predict"_s, 1}}}}),
                      "tools", chatToolsJson(request.prefix.tools));
}

} // namespace

OllamaGuard::OllamaGuard(ProviderConnection &connection, const ModelRequest &request,
                         const std::function<LaterPtr<ModelStream>()> &send)
{
    const Provider &provider = request.model.provider;
    m_trial = connection.post(connection.requestTo(provider, provider.serverUrl(u"api/chat"_s)),
                              trialBody(request));
    whenFinished(connection.answerTo(m_trial, trialTimeout), this,
                 [this, send](const ProviderConnection::Answer &answer) {
                     if (m_isAborted)
                         return;
                     if (!answer && answer.error().kind == ModelError::Kind::PromptTooLong) {
                         emit failed(answer.error());
                         return;
                     }
                     m_stream = send();
                     m_stream->setParent(this);
                     connect(m_stream.get(), &ModelStream::received, this, &ModelStream::received);
                     connect(m_stream.get(), &ModelStream::completed, this, &ModelStream::completed);
                     connect(m_stream.get(), &ModelStream::failed, this, &ModelStream::failed);
                 });
}

OllamaGuard::~OllamaGuard()
{
    OllamaGuard::abort();
}

void OllamaGuard::abort()
{
    m_isAborted = true;
    if (m_trial)
        m_trial->abort();
    if (m_stream)
        m_stream->abort();
}

} // namespace systole
