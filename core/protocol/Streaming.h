#pragma once

#include "core/base/EnumNames.h"
#include "core/protocol/ModelError.h"

namespace systole {

enum class StopReason { EndTurn, ToolUse, OutputLimit, ContextFull, Paused, Refusal };

inline constexpr auto stopReasonNames = enumNames<StopReason>({
    {StopReason::EndTurn, u"end_turn"},
    {StopReason::ToolUse, u"tool_use"},
    {StopReason::OutputLimit, u"max_tokens"},
    {StopReason::ContextFull, u"model_context_window_exceeded"},
    {StopReason::Paused, u"pause_turn"},
    {StopReason::Refusal, u"refusal"},
});

/// More of the text or thinking in the response's block number `block`.
struct Delta {
    enum class Kind { Text, Thinking };

    int block = 0;
    Kind kind = Kind::Text;
    QString text;
};

/// An event as the API sent it, for scripts that ask for those.
struct RawEvent {
    QByteArray json;
};

struct RetryWait {
    int attempt = 0; ///< The retry that is waited for, from 1.
    int maxAttempts = 0;
    Milliseconds delay{};
    ModelError error;
};

} // namespace systole
