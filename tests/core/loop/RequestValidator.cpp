#include "tests/core/loop/RequestValidator.h"

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

QByteArray signatureOf(qulonglong hash)
{
    return R"({"signature":")" + QByteArray::number(hash) + R"("})";
}

} // namespace

RequestValidator::RequestValidator(const ModelRequest &request)
{
    absorb(request.model.id);
    absorb(request.prefix.system.join(u'\n'));
    for (const MessagePtr &message : request.messages) {
        const QByteArray history = signatureOf(m_hash);
        if (message->author != Author::Tool && !std::exchange(m_openCalls, {}).isEmpty())
            problems.append(u"a call has no result"_s);
        if (message->blocks.isEmpty() || message->blocks.last().as<Thinking>())
            problems.append(u"a message is empty, or ends in thinking"_s);
        for (const Block &block : message->blocks)
            judgeBlock(block, history);
    }
    if (request.messages.isEmpty() || request.messages.last()->author == Author::Model
        || !m_openCalls.isEmpty())
        problems.append(u"it does not end with the user's turn"_s);
    if (request.maxOutputTokens < 1 || request.maxOutputTokens > request.model.maxOutput)
        problems.append(u"the output limit is out of range"_s);
    signature = signatureOf(m_hash);
}

void RequestValidator::judgeBlock(const Block &block, const QByteArray &historySignature)
{
    if (block.as<Thinking>() && (!block.native || block.native->json != historySignature)) {
        problems.append(u"thinking is bound to another history"_s);
    } else if (const auto *text = block.as<Text>()) {
        if (text->text.trimmed().isEmpty())
            problems.append(u"a text is blank"_s);
        absorb(text->text);
    } else if (const auto *call = block.as<ToolCall>()) {
        if (m_allCalls.contains(call->id))
            problems.append(u"a call is there twice"_s);
        m_allCalls.append(call->id);
        m_openCalls.append(call->id);
        absorb(call->id);
    } else if (const auto *result = block.as<ToolResult>()) {
        if (!m_openCalls.removeOne(result->callId))
            problems.append(u"a result has no call"_s);
        absorb(result->text + QString::number(result->images.size()));
    }
}

void RequestValidator::absorb(const QString &text)
{
    // This counts more tokens than Systole expects, so that Systole's estimates start out wrong.
    tokens += 5 + text.size() * 3 / 10;
    m_hash = qHash(text, m_hash);
}

} // namespace systole::testing
