#pragma once

#include "core/conversation/Message.h"

namespace systole {

// Rough counts that need no tokeniser. Projection corrects them by what the server reports.

inline constexpr int bytesPerToken = 4;

qint64 estimateTokens(QStringView text);
qint64 estimateTokens(const Message &message);
qint64 estimateTokens(const PromptPrefix &prefix);

} // namespace systole
