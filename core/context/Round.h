#pragma once

#include "core/conversation/Message.h"

namespace systole {

/// A group of messages that is kept or removed as a whole: a response with its tool results, or any other
/// single message.
struct Round {
    QList<MessagePtr> messages;

    Author author() const { return messages.first()->author; }
    QStringList ids() const;

    /// Returns the result of one of the response's calls, or null if the round has no such result.
    const Message *resultOf(const ToolCall &call) const;
};

QList<Round> roundsOf(const QList<MessagePtr> &messages);

/// Returns the index of the newest response if the model has not seen that response's tool results yet.
/// Otherwise returns the number of rounds.
qsizetype firstUnseenRound(const QList<Round> &rounds);

} // namespace systole
