#pragma once

#include "core/conversation/Message.h"

namespace systole {

inline constexpr QLatin1StringView chatApi("chat");

/// Puts tool calls together from the fragments of a Chat Completions stream. Servers leave out ids and
/// indexes, give every call the same one, or repeat the name with each fragment.
class ChatCalls
{
public:
    bool isEmpty() const { return m_calls.isEmpty(); }

    /// False if it would change a call that has been handed out.
    bool add(const QJsonObject &fragment);

    /// Those not handed out before, in order. While the stream goes on, only whole ones that another follows.
    QList<ToolCall> takeReady(bool streamIsOver);

    /// Those that were handed out.
    QList<Block> blocks() const;

private:
    struct Call {
        QString id;
        QJsonValue index;
        QString name;
        QString arguments;
        QJsonObject otherFields; ///< Gemini's signature is among them.
        bool mayBeAnEcho = false; ///< Only the name of the call before, which some servers end with.
        std::optional<ToolCall> handedOut;

        bool isWhole() const;
    };

    Call *continuedBy(const QJsonObject &fragment, const QString &arguments);

    QList<Call> m_calls;
};

} // namespace systole
