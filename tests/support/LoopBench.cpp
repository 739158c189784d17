#include "tests/support/LoopBench.h"

#include "core/base/Overloaded.h"

using namespace Qt::StringLiterals;

namespace systole::testing {
namespace {

QString outline(const Message &message)
{
    if (message.author == Author::Systole)
        return u"note"_s;
    QStringList blocks;
    for (const Block &block : message.blocks)
        blocks.append(std::visit(
            Overloaded{[](const Text &text) { return text.text; },
                       [](const Thinking &) { return u"thinking"_s; },
                       [](const ToolCall &) { return u"call"_s; },
                       [](const ToolResult &result) { return result.isError ? u"error"_s : u"result"_s; },
                       [](const auto &) { return u"other"_s; }},
            block.content));
    return (message.author == Author::User        ? u"user:"_s
                : message.author == Author::Model ? u"model:"_s
                                                  : u"tool:"_s)
        + blocks.join(u'+');
}

} // namespace

LoopBench::LoopBench()
{
    const QueryDeps deps{
        .model = model,
        .clock = clock,
        .tools = environment(),
        .newId = [this] { return QString::number(++m_ids); },
        .brief =
            [](bool isFirst) { return readyFuture(isFirst ? Briefing{Prefix{{u"System"_s}}} : Briefing()); },
        .gatherNews = [this] { return news; }};
    loop = std::make_unique<QueryLoop>(transcript, deps);
    QObject::connect(loop.get(), &QueryLoop::reported,
                     [this](const EventData &event) { events.append(event); });
}

LoopBench::~LoopBench()
{
    loop.reset();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void LoopBench::submit(const QString &prompt, Delivery delivery)
{
    loop->submit(prompt, config, delivery);
}

End LoopBench::end()
{
    waitUntil([this] { return reported<TurnEnded>().size() > m_endsSeen; });
    return reported<TurnEnded>()[m_endsSeen++].ending.end;
}

QString LoopBench::history()
{
    model.send({});
    QStringList messages;
    for (const MessagePtr &message : model.requests().last().messages)
        messages.append(outline(*message));
    return messages.join(u' ');
}

} // namespace systole::testing
