#pragma once

#include "core/model/EncodedHistory.h"

namespace systole {

inline constexpr QLatin1StringView anthropicApi("anthropic");

/// Returns `block` as JSON for the Messages API, or an empty array if that API cannot accept the block.
QByteArray anthropicBlock(const Block &block);

/// Builds request bodies for the Anthropic Messages API.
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
