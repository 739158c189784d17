#include "core/transcript/Projection.h"

#include "core/base/Overloaded.h"
#include "core/base/Resources.h"
#include "core/base/Text.h"
#include "core/conversation/TokenEstimate.h"

#include <QCryptographicHash>
#include <QSet>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

// The scale is clamped, so that a server that reports nonsense cannot ruin the estimates.
constexpr double lowestScale = 0.75;
constexpr double highestScale = 4;
constexpr qsizetype maxIdLength = 40;
constexpr qsizetype maxNameLength = 64;

bool isThinking(const Block &block)
{
    return block.as<Thinking>() != nullptr;
}

bool isRefusedByApis(const Block &block)
{
    if (const auto *text = block.as<Text>())
        return isBlank(text->text);
    return (isThinking(block) || block.as<Opaque>()) && !block.native;
}

/// Removes the unwanted blocks. Returns the original pointer if there are none, so that the message's
/// encoding stays cached.
template <typename Predicate>
MessagePtr without(const MessagePtr &message, Predicate unwanted)
{
    if (std::ranges::none_of(message->blocks, unwanted))
        return message;
    auto copy = std::make_shared<Message>(*message);
    copy->lostThinking |= std::ranges::any_of(
        message->blocks, [&unwanted](const Block &block) { return isThinking(block) && unwanted(block); });
    copy->blocks.removeIf(unwanted);
    return copy;
}

/// A truncated response can end in a thinking block, which the APIs reject in later requests.
MessagePtr withoutFinalThinking(const MessagePtr &message)
{
    if (message->blocks.isEmpty() || !isThinking(message->blocks.last()))
        return message;
    auto copy = std::make_shared<Message>(*message);
    while (!copy->blocks.isEmpty() && isThinking(copy->blocks.last()))
        copy->blocks.removeLast();
    return copy;
}

/// Returns an id or name that meets the rules of every API. A value that already meets them is unchanged.
QString portable(const QString &name, qsizetype maxLength)
{
    static const QRegularExpression plain = wholeMatch(uR"([A-Za-z0-9_-]+)"_s);
    if (name.size() <= maxLength && plain.match(name).hasMatch())
        return name;
    const QByteArray digest = QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha256);
    return u"call_"_s + QLatin1StringView(digest.toHex().first(24));
}

/// Returns a copy of the message without the data that only the originating server understands.
MessagePtr forAnyModel(const MessagePtr &message)
{
    auto copy = std::make_shared<Message>(*message);
    copy->blocks.removeIf([](const Block &block) { return isThinking(block) || block.as<Opaque>(); });
    for (Block &block : copy->blocks) {
        block.native.reset();
        if (auto *call = std::get_if<ToolCall>(&block.content)) {
            call->id = portable(call->id, maxIdLength);
            call->name = portable(call->name, maxNameLength);
        } else if (auto *result = std::get_if<ToolResult>(&block.content)) {
            result->callId = portable(result->callId, maxIdLength);
        }
    }
    return copy;
}

MessagePtr acrossBoundary(const MessagePtr &message, Boundary::Cause cause)
{
    const auto isDropped = [cause](const Block &block) {
        const auto *thinking = block.as<Thinking>();
        return thinking && (!thinking->isRequired || cause == Boundary::Cause::ThinkingRejected);
    };
    MessagePtr kept =
        cause == Boundary::Cause::ModelChanged ? forAnyModel(message) : without(message, isDropped);
    if (kept->author != Author::Model || kept->isBeforeBoundary)
        return kept;
    auto marked = std::make_shared<Message>(*kept);
    marked->isBeforeBoundary = true;
    return marked;
}

MessagePtr withoutImages(const MessagePtr &message)
{
    if (!message->hasImages())
        return message;
    const QString note = u"[An image stood here, but the provider refused the conversation's images.]"_s;
    auto copy = std::make_shared<Message>(*message);
    for (Block &block : copy->blocks) {
        if (block.as<Image>())
            block = {Text{note}};
        else if (const auto *result = block.as<ToolResult>())
            block = {ToolResult{result->callId, result->text + u'\n' + note, {}, result->isError}};
    }
    return copy;
}

QString noteText(const Message &result)
{
    return u"(A note that the user wrote when deciding on a tool call.) "_s + result.report.userNote;
}

/// Turns the note that the user wrote in a dialog into a message, so that the note survives the removal of
/// the result that carried it.
MessagePtr noteOnItsOwn(const Message &result)
{
    return std::make_shared<const Message>(Message{.id = result.id, .blocks = {{Text{noteText(result)}}}});
}

MessagePtr summaryMessage(const QString &id, const Boundary &boundary)
{
    Message message = noteToModel(
        promptText(boundary.isCompaction() ? u"compacted"_s : u"collapsed"_s).arg(boundary.summary));
    message.id = id;
    return std::make_shared<const Message>(message);
}

} // namespace

MessagePtr withResultCleared(const MessagePtr &message)
{
    const ToolResult *result = message->result();
    if (!result)
        return message;
    QString text =
        u"[This old result was cleared to make room. Get it again if you need it and that is safe.]"_s;
    if (!message->report.userNote.isEmpty())
        text += u'\n' + noteText(*message);
    auto copy = std::make_shared<Message>(*message);
    copy->blocks = {{ToolResult{result->callId, text, {}, result->isError}}};
    return copy;
}

void Projection::add(const Record &record)
{
    std::visit(Overloaded{[&](const PromptPrefix &prefix) {
                              m_prefix = prefix;
                              m_prefixEstimate = estimateTokens(prefix);
                          },
                          [&](const MessagePtr &message) { addMessage(message, record.time); },
                          [&](const Boundary &boundary) { addBoundary(record.id, boundary); },
                          [&](const SessionMemory &memory) {
                              m_memory = memory;
                              m_estimateSinceMemory = 0;
                          },
                          [&](const WindowLimit &limit) {
                              m_windows.insert(
                                  {limit.provider.isEmpty() ? defaultProvider : limit.provider, limit.model},
                                  limit);
                          },
                          [](const UsageRecord &) {}, [](const Rewind &) {}, [](const BatchSummary &) {},
                          [](const ModelChoice &) {}},
               record.content);
}

Projection Projection::after(const Boundary &boundary) const
{
    Projection next = *this;
    next.addBoundary(u"planned"_s, boundary);
    return next;
}

QList<MessagePtr> Projection::messages() const
{
    return m_unansweredCalls.isEmpty() ? m_messages : m_messages + missingResults();
}

QList<MessagePtr> Projection::settledMessages() const
{
    QList<MessagePtr> settled = m_messages;
    for (bool open = !m_unansweredCalls.isEmpty(); open;)
        open = settled.takeLast()->author != Author::Model;
    return settled;
}

bool Projection::hasReminder(const Message &reminders) const
{
    const MessagePtr told = m_reminders.value(reminders.topic);
    return told && told->blocks == reminders.blocks;
}

qint64 Projection::tokensOf(const QList<MessagePtr> &messages) const
{
    qint64 estimate = 0;
    for (const MessagePtr &message : messages)
        estimate += estimateTokens(*message);
    return scaled(estimate);
}

int Projection::windowOf(const ModelName &model, int nominal) const
{
    const WindowLimit named = m_windows.value({model.provider, model.id}, {model.id, nominal});
    return named.assumedTokens == 0 || named.assumedTokens == nominal ? std::min(nominal, named.tokens)
                                                                      : nominal;
}

bool Projection::memoryCovers(const Message &message) const
{
    return m_memory && m_order.value(message.id) <= m_order.value(m_memory->throughId, -1);
}

void Projection::addMessage(const MessagePtr &message, Milliseconds time)
{
    const qint64 before = m_messagesEstimate;
    if (message->author == Author::Model) {
        if (const qint64 reported = message->usage.promptSize(); reported > 0)
            m_scale = std::clamp(double(reported) / std::max<qint64>(1, m_prefixEstimate + before),
                                 lowestScale, highestScale);
        m_boundModel = message->modelName();
        m_lastResponseTime = time;
    }
    m_order.insert(message->id, m_order.size());
    // Only a damaged file has a block under the wrong author.
    const auto isInvalid = [author = message->author](const Block &block) {
        const bool isModels = block.as<ToolCall>() || block.as<Thinking>() || block.as<Opaque>();
        return isRefusedByApis(block) || (isModels && author != Author::Model)
            || (block.as<ToolResult>() && author != Author::Tool);
    };
    place(withUniqueCallIds(withoutFinalThinking(without(message, isInvalid))));
    m_estimateSinceMemory += m_messagesEstimate - before;
}

void Projection::addBoundary(const QString &id, const Boundary &boundary)
{
    const QSet removed(boundary.removed.begin(), boundary.removed.end());
    const QSet toClear(boundary.cleared.begin(), boundary.cleared.end());
    QList<MessagePtr> kept;
    qsizetype summaryPlace = 0;
    for (MessagePtr message : messages()) {
        if (removed.contains(message->id)) {
            if (!message->report.userNote.isEmpty())
                kept.append(noteOnItsOwn(*message));
            summaryPlace = kept.size();
            m_order.insert(id, m_order.value(message->id));
            continue;
        }
        if (boundary.cause == Boundary::Cause::MediaRejected)
            message = withoutImages(message);
        kept.append(acrossBoundary(toClear.contains(message->id) ? withResultCleared(message) : message,
                                   boundary.cause));
    }
    if (!boundary.summary.isEmpty())
        kept.insert(summaryPlace, summaryMessage(id, boundary));

    m_messages.clear();
    m_unansweredCalls.clear();
    m_reminders.clear();
    m_messagesEstimate = 0;
    if (boundary.cause == Boundary::Cause::ModelChanged)
        m_boundModel.reset();
    for (const MessagePtr &message : std::as_const(kept))
        place(message);
    if (boundary.isCompaction()) {
        m_memory.reset();
        m_estimateSinceMemory = 0;
    }
}

/// Some proxies reuse a call id in a later response, and the APIs reject a history with duplicate ids.
MessagePtr Projection::withUniqueCallIds(const MessagePtr &message)
{
    Message unique = *message;
    bool renamed = false;
    const auto rename = [&renamed](QString &id, int use) {
        if (use > 1)
            id += u"_again%1"_s.arg(use);
        renamed |= use > 1;
        return use > 1;
    };
    for (Block &block : unique.blocks) {
        if (auto *call = std::get_if<ToolCall>(&block.content);
            call && rename(call->id, ++m_callIdUses[call->id]))
            block.native.reset();
        else if (auto *result = std::get_if<ToolResult>(&block.content))
            rename(result->callId, m_callIdUses.value(result->callId));
    }
    return renamed ? std::make_shared<const Message>(unique) : message;
}

/// Appends the message if the APIs would accept it at this position.
void Projection::place(const MessagePtr &message)
{
    if (message->blocks.isEmpty())
        return;
    if (message->author == Author::Tool) {
        if (const ToolResult *result = message->result();
            result && m_unansweredCalls.removeOne(result->callId))
            push(message);
        return;
    }

    for (const MessagePtr &missing : missingResults()) {
        m_order.insert(missing->id, m_order.value(m_messages.constLast()->id));
        push(missing);
    }
    m_unansweredCalls.clear();
    push(message);
    for (const ToolCall &call : message->toolCalls())
        m_unansweredCalls.append(call.id);
    if (!message->topic.isEmpty())
        m_reminders.insert(message->topic, message);
}

void Projection::push(const MessagePtr &message)
{
    m_messages.append(message);
    m_messagesEstimate += estimateTokens(*message);
}

QList<MessagePtr> Projection::missingResults() const
{
    QList<MessagePtr> results;
    for (const QString &callId : m_unansweredCalls) {
        const ToolResult result{
            .callId = callId,
            .text = u"The session ended before this call reported back. It may have run in part or in full: "
                    "check before you repeat it."_s,
            .isError = true};
        results.append(std::make_shared<Message>(Message{.id = u"missing-"_s + callId,
                                                         .author = Author::Tool,
                                                         .blocks = {{result}},
                                                         .report = {ToolOutcome::Cancelled}}));
    }
    return results;
}

} // namespace systole
