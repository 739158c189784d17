#include "tests/support/FakeModel.h"

#include "tests/support/Scratch.h"
#include "tests/support/Waiting.h"

using namespace Qt::StringLiterals;

namespace systole::testing {

Exchange::Exchange(const ModelRequest &request)
    : m_request(request)
{
}

void Exchange::send(const QList<Block> &blocks)
{
    for (Block block : blocks) {
        const int index = m_blocks.size();
        if (const auto *call = block.as<ToolCall>())
            emit received(*call);
        else if (const auto *text = block.as<Text>())
            emit received(Delta{index, Delta::Kind::Text, text->text});
        else if (!block.native)
            block.native = NativeForm{u"fake"_s, "{}"};
        m_blocks.append(block);
    }
}

void Exchange::reply(const QList<Block> &blocks, std::optional<StopReason> stop, const Usage &usage)
{
    send(blocks);
    m_open = false;
    const Message message{
        .author = Author::Model, .blocks = m_blocks, .model = m_request.model.id, .usage = usage};
    emit completed(
        {message, stop.value_or(message.toolCalls().isEmpty() ? StopReason::EndTurn : StopReason::ToolUse)});
}

void Exchange::fail(const ModelError &error)
{
    m_open = false;
    emit failed(error);
}

LaterPtr<ModelStream> FakeModel::stream(const ModelRequest &request)
{
    m_requests.append(request);
    if (onRequest)
        onRequest(request);
    return LaterPtr<ModelStream>(m_exchanges.emplace_back(new Exchange(request)));
}

QList<ModelRequest> FakeModel::requests(QuerySource source) const
{
    QList<ModelRequest> found = m_requests;
    found.removeIf([source](const ModelRequest &request) { return request.source != source; });
    return found;
}

QList<Exchange *> FakeModel::open()
{
    m_exchanges.removeIf([](const QPointer<Exchange> &exchange) { return !exchange || !exchange->isOpen(); });
    return {m_exchanges.begin(), m_exchanges.end()};
}

Exchange *FakeModel::find(QuerySource source)
{
    const QList<Exchange *> all = open();
    const auto found =
        std::ranges::find(all, source, [](const Exchange *exchange) { return exchange->request().source; });
    return found == all.end() ? nullptr : *found;
}

Exchange &FakeModel::next(QuerySource source)
{
    waitUntil([this, source] { return find(source) != nullptr; });
    return *find(source);
}

} // namespace systole::testing
