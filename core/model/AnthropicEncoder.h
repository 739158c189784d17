#pragma once

#include "core/model/EncodedHistory.h"

namespace systole {

inline constexpr QLatin1StringView anthropicApi("anthropic");

/// A block as JSON of the Messages API; empty if that API cannot take it.
QByteArray anthropicBlock(const Block &block);

class AnthropicEncoder
{
public:
    struct Turn {
        bool fromModel = false;
        QByteArrayList blocks;
    };

    QByteArray encode(const ModelRequest &request);

private:
    EncodedHistory<Turn> m_history;
};

} // namespace systole
