#include "core/context/Round.h"

namespace systole {

QStringList Round::ids() const
{
    QStringList list;
    for (const MessagePtr &message : messages)
        list.append(message->id);
    return list;
}

const Message *Round::resultOf(const ToolCall &call) const
{
    const auto found = std::ranges::find_if(messages, [&call](const MessagePtr &message) {
        return message->result() && message->result()->callId == call.id;
    });
    return found == messages.end() ? nullptr : found->get();
}

QList<Round> roundsOf(const QList<MessagePtr> &messages)
{
    QList<Round> rounds;
    for (const MessagePtr &message : messages) {
        if (message->author != Author::Tool || rounds.isEmpty())
            rounds.emplace_back();
        rounds.last().messages.append(message);
    }
    return rounds;
}

qsizetype firstUnseenRound(const QList<Round> &rounds)
{
    for (qsizetype index = rounds.size() - 1; index >= 0; --index) {
        if (rounds[index].author() == Author::Model)
            return rounds[index].messages.size() > 1 ? index : rounds.size();
    }
    return rounds.size();
}

} // namespace systole
