#pragma once

#include "core/model/ModelClient.h"

namespace systole {

inline constexpr QLatin1StringView anthropicApi("anthropic");

/// A block as JSON of the Messages API; empty if that API cannot take it.
QByteArray anthropicBlock(const Block &block);

/// Builds request bodies by joining bytes: a message that was in the last request is not serialised again.
class AnthropicEncoder
{
public:
    QByteArray encode(const ModelRequest &request);

private:
    struct EncodedMessage {
        MessagePtr message;
        QByteArrayList blocks;
    };

    void updateHistory(const QList<MessagePtr> &messages);
    QByteArray joinHistory(const QByteArray &cacheControl) const;

    QList<EncodedMessage> m_history;
};

} // namespace systole
