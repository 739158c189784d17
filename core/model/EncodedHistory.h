#pragma once

#include "core/model/ModelClient.h"

namespace systole {

/// Caches the encoded tools and messages of the last request, so that each is serialised only once.
template <typename Encoded>
class EncodedHistory
{
public:
    /// Returns one encoded value for each of the request's messages. `encode` is called from the first
    /// message that differs from the last request, or for all messages if the model has changed.
    template <typename Encode>
    const QList<Encoded> &of(const ModelRequest &request, Encode encode)
    {
        if (std::exchange(m_model, request.model.fullName()) != request.model.fullName())
            m_messages.clear();
        m_encoded.resize(std::ranges::mismatch(m_messages, request.messages).in1 - m_messages.begin());
        for (const MessagePtr &message : request.messages.sliced(m_encoded.size()))
            m_encoded.append(encode(*message));
        m_messages = request.messages;
        return m_encoded;
    }

    template <typename Encode>
    const QByteArray &toolsOf(const ModelRequest &request, Encode encode)
    {
        if (std::exchange(m_tools, request.prefix.tools) != request.prefix.tools)
            m_encodedTools = encode(m_tools);
        return m_encodedTools;
    }

private:
    QList<ToolDefinition> m_tools;
    QByteArray m_encodedTools;
    ModelName m_model;
    QList<MessagePtr> m_messages;
    QList<Encoded> m_encoded;
};

} // namespace systole
