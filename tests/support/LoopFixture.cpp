#include "tests/support/LoopFixture.h"

#include "core/base/Overloaded.h"
#include "tests/support/Waiting.h"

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

LoopFixture::LoopFixture(const QByteArray &settings)
    : ToolFixture(settings)
{
    startWith(TranscriptFile::forNewSession(transcriptPath(), scratch.root()));
}

LoopFixture::~LoopFixture()
{
    crash();
}

void LoopFixture::crash()
{
    loop.reset();
    compactor.reset();
    transcript.reset();
}

void LoopFixture::reload()
{
    crash();
    startWith(QFile::exists(transcriptPath())
                  ? TranscriptFile::open(transcriptPath()).value()
                  : TranscriptFile::forNewSession(transcriptPath(), scratch.root()));
    transcript->noteDamage();
}

QString LoopFixture::transcriptPath() const
{
    return scratch.path(u"../home/transcript.jsonl"_s);
}

void LoopFixture::startWith(TranscriptFile file)
{
    const auto newId = [this] { return QString::number(++m_ids); };
    transcript = std::make_unique<Transcript>(std::move(file), clock, newId);
    compactor =
        std::make_unique<LayeredCompactor>(SideRequest::Parts{model, clock, *transcript}, environment());
    loop = std::make_unique<TurnRunner>(
        *transcript,
        QueryDeps{
            .model = model,
            .compactor = *compactor,
            .clock = clock,
            .tools = environment(),
            .usageTotals = transcript->usageTotals(),
            .outputFolder = scratch.path(u"../home/output"_s),
            .newId = newId,
            .buildContext = [this](const std::stop_token &) { return readyFuture(TurnContext{prefix}); },
            .collectReminders = [this] { return reminders; }});
    QObject::connect(loop.get(), &TurnRunner::eventEmitted,
                     [this](const EventData &event) { events.append(event); });
}

void LoopFixture::submit(const QString &prompt, Delivery delivery) const
{
    loop->submit({prompt}, config, delivery);
}

EndReason LoopFixture::end()
{
    waitUntil([this] { return emitted<TurnEnded>().size() > m_endsSeen; });
    return emitted<TurnEnded>()[m_endsSeen++].turnResult.end;
}

QString LoopFixture::history(QuerySource source)
{
    QStringList messages;
    for (const MessagePtr &message : model.next(source).request().messages)
        messages.append(outline(*message));
    return messages.join(u' ');
}

QString LoopFixture::sentText(QuerySource source)
{
    return textOf(model.next(source).request());
}

std::optional<ContinueReason> LoopFixture::reason()
{
    model.next();
    return loop->state().reason;
}

QList<Boundary::Cause> LoopFixture::boundaries() const
{
    QList<Boundary::Cause> causes;
    for (const Record &record : transcript->records()) {
        if (const auto *boundary = record.as<Boundary>())
            causes.append(boundary->cause);
    }
    return causes;
}

QString textOf(const ModelRequest &request)
{
    QString text;
    for (const MessagePtr &message : request.messages)
        text += (message->result() ? message->result()->text : message->text()) + u'\n';
    return text;
}

} // namespace systole::testing
