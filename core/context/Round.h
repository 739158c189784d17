#pragma once

#include "core/conversation/Message.h"

namespace systole {

/// Messages that stay or go together: a response with its tool results, or any other message alone.
struct Round {
    QList<MessagePtr> messages;

    Author author() const { return messages.first()->author; }
    QStringList ids() const;

    /// The result of one of the response's calls.
    const Message *resultOf(const ToolCall &call) const;
};

QList<Round> roundsOf(const QList<MessagePtr> &messages);

/// The index of the newest response if the model has not answered its results yet; else the number of rounds.
qsizetype firstUnseenRound(const QList<Round> &rounds);

} // namespace systole
