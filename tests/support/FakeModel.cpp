#include "tests/support/FakeModel.h"

#include "tests/support/Scratch.h"

using namespace Qt::StringLiterals;

namespace systole::testing {

class FakeModel::Stream final : public ModelStream
{
public:
    explicit Stream(FakeModel &model)
        : m_model(model)
    {
    }

    void abort() override
    {
        if (m_model.m_stream == this)
            m_model.m_stream.clear();
    }

private:
    FakeModel &m_model;
};

LaterPtr<ModelStream> FakeModel::stream(const ModelRequest &request)
{
    m_requests.append(request);
    m_blocks.clear();
    m_stream = new Stream(*this);
    return LaterPtr<ModelStream>(m_stream);
}

void FakeModel::send(const QList<Block> &blocks)
{
    waitUntil([this] { return isStreaming(); });
    for (Block block : blocks) {
        const int index = m_blocks.size();
        if (const auto *call = block.as<ToolCall>()) {
            emit m_stream->received(*call);
        } else if (const auto *text = block.as<Text>()) {
            emit m_stream->received(Delta{index, Delta::Kind::Text, text->text});
        } else if (const auto *thinking = block.as<Thinking>()) {
            emit m_stream->received(Delta{index, Delta::Kind::Thinking, thinking->text});
            block.native = NativeForm{u"fake"_s, "{}"};
        }
        m_blocks.append(block);
    }
}

void FakeModel::reply(const QList<Block> &blocks, std::optional<StopReason> stop, const Usage &usage)
{
    send(blocks);
    const Message message{
        .author = Author::Model, .blocks = m_blocks, .model = m_requests.last().model.id, .usage = usage};
    emit std::exchange(m_stream, nullptr)
        ->completed(
            {message,
             stop.value_or(message.toolCalls().isEmpty() ? StopReason::EndTurn : StopReason::ToolUse)});
}

void FakeModel::fail(const ModelError &error)
{
    send({});
    emit std::exchange(m_stream, nullptr)->failed(error);
}

} // namespace systole::testing
