#pragma once

#include "core/conversation/Message.h"

namespace systole {

// The estimates below are rough and need no tokeniser. Projection corrects them with the token counts that
// the server reports.

inline constexpr int bytesPerToken = 4;

qint64 estimateTokens(QStringView text);
qint64 estimateTokens(const Message &message);
qint64 estimateTokens(const PromptPrefix &prefix);

} // namespace systole
