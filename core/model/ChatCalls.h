#pragma once

#include "core/conversation/Message.h"

namespace systole {

inline constexpr QLatin1StringView chatApi("chat");

/// Assembles tool calls from the fragments of a Chat Completions stream. It tolerates servers that omit ids
/// and indexes, give every call the same id or index, or repeat the name in each fragment.
class ChatCalls
{
public:
    bool isEmpty() const { return m_calls.isEmpty(); }

    /// Adds a fragment. Returns false if the fragment would change a call that takeReady() has returned.
    bool add(const QJsonObject &fragment);

    /// Returns, in order, the calls that were not returned before. Until the stream is over, a call is ready
    /// only if its arguments are complete and another call follows.
    QList<ToolCall> takeReady(bool streamIsOver);

    /// Returns a block for each call that takeReady() has returned.
    QList<Block> blocks() const;

private:
    struct Call {
        QString id;
        QJsonValue index;
        QString name;
        QString arguments;
        QJsonObject otherFields; ///< Non-standard fields, such as Gemini's thought signature.
        /// True if this entry may only repeat the previous call's name, as some servers do at the end.
        bool mayBeAnEcho = false;
        std::optional<ToolCall> handedOut;

        bool isWhole() const;
    };

    Call *continuedBy(const QJsonObject &fragment, const QString &arguments);

    QList<Call> m_calls;
};

} // namespace systole
