#pragma once

#include "core/base/EnumNames.h"
#include "core/protocol/ModelError.h"

namespace systole {

/// Why the loop stopped. The names are part of the JSON output.
enum class EndReason {
    Completed,
    MaxTurns,
    BlockingLimit, ///< Systole did not send the request, because it does not fit the context window.
    PromptTooLong, ///< The server refused the request as too long, and compaction did not help.
    AbortedStreaming,
    AbortedTools,
    ModelFailed,
    ImageError,
    HookStopped, ///< A hook cut the work short or kept objecting, or refused the prompt.

    PromptRefused, ///< The prompt's command or resource could not be expanded.
    StopHookPrevented, ///< The model had finished, and a Stop hook said not to continue.
    TokenBudgetStop, ///< The model stopped making progress before it met a budget such as "+500k".
    OutputLimitExhausted,
    BudgetExhausted, ///< The spending cap is reached, or cannot be kept because a price is unknown.
    StorageFailed
};
inline constexpr auto endReasonNames = enumNames<EndReason>({
    {EndReason::Completed, u"completed"},
    {EndReason::MaxTurns, u"max_turns"},
    {EndReason::BlockingLimit, u"blocking_limit"},
    {EndReason::PromptTooLong, u"prompt_too_long"},
    {EndReason::AbortedStreaming, u"aborted_streaming"},
    {EndReason::AbortedTools, u"aborted_tools"},
    {EndReason::ModelFailed, u"model_error"},
    {EndReason::ImageError, u"image_error"},
    {EndReason::HookStopped, u"hook_stopped"},
    {EndReason::PromptRefused, u"hook_stopped"},
    {EndReason::StopHookPrevented, u"stop_hook_prevented"},
    {EndReason::TokenBudgetStop, u"token_budget_stop"},
    {EndReason::OutputLimitExhausted, u"max_output_tokens_exhausted"},
    {EndReason::BudgetExhausted, u"budget_exhausted"},
    {EndReason::StorageFailed, u"storage_error"},
});

/// Describes how a turn ended.
struct TurnResult {
    EndReason end = EndReason::Completed;
    QString detail;
    std::optional<ModelError> error;
    bool canResume = false; ///< True if the turn can be resumed once the spending cap is raised.

    static TurnResult of(const ModelError &error);
    /// Returns the result for a prompt that is too long. `failure` explains why compaction did not help.
    static TurnResult ofOverflow(const ModelError &error, const QString &failure);

    bool isSuccess() const
    {
        return end == EndReason::Completed || end == EndReason::TokenBudgetStop
            || end == EndReason::StopHookPrevented;
    }
    bool isAbort() const { return end == EndReason::AbortedStreaming || end == EndReason::AbortedTools; }

    /// Returns a message for the user. Empty if the result needs no explanation.
    QString explanation() const;
};

} // namespace systole
