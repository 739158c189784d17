#pragma once

#include "core/base/EnumNames.h"
#include "core/protocol/ModelError.h"

namespace systole {

/// Why a response ended. Paused means that the server broke off, and continues in the next request.
enum class StopReason { EndTurn, ToolUse, OutputLimit, ContextFull, Paused, Refusal };

inline constexpr auto stopReasonNames = enumNames<StopReason>({
    {StopReason::EndTurn, u"end_turn"},
    {StopReason::ToolUse, u"tool_use"},
    {StopReason::OutputLimit, u"max_tokens"},
    {StopReason::ContextFull, u"model_context_window_exceeded"},
    {StopReason::Paused, u"pause_turn"},
    {StopReason::Refusal, u"refusal"},
});

/// A piece of streamed text or thinking, to be appended to block number `block` of the response.
struct Delta {
    enum class Kind { Text, Thinking };

    int block = 0;
    Kind kind = Kind::Text;
    QString text;
};

/// A stream event exactly as the API sent it, for scripts that ask for raw events.
struct RawEvent {
    QByteArray json;
};

struct RetryWait {
    int attempt = 0; ///< The number of the upcoming retry, starting at 1.
    int maxAttempts = 0;
    Milliseconds delay{};
    ModelError error;
};

} // namespace systole
