#pragma once

#include "core/model/ModelClient.h"

namespace systole {

/// Why the loop stopped. The names are part of the JSON output.
enum class End {
    Completed,
    MaxTurns,
    BlockingLimit,
    PromptTooLong,
    AbortedStreaming,
    AbortedTools,
    ModelFailed,
    ImageError,
    HookStopped,
    StopHookPrevented,
    TokenBudgetStop,
    OutputLimitExhausted,
    BudgetExhausted,
    StorageFailed
};
inline constexpr auto endNames = enumNames<End>({
    {End::Completed, u"completed"},
    {End::MaxTurns, u"max_turns"},
    {End::BlockingLimit, u"blocking_limit"},
    {End::PromptTooLong, u"prompt_too_long"},
    {End::AbortedStreaming, u"aborted_streaming"},
    {End::AbortedTools, u"aborted_tools"},
    {End::ModelFailed, u"model_error"},
    {End::ImageError, u"image_error"},
    {End::HookStopped, u"hook_stopped"},
    {End::StopHookPrevented, u"stop_hook_prevented"},
    {End::TokenBudgetStop, u"token_budget_stop"},
    {End::OutputLimitExhausted, u"max_output_tokens_exhausted"},
    {End::BudgetExhausted, u"budget_exhausted"},
    {End::StorageFailed, u"storage_error"},
});

struct Ending {
    End end = End::Completed;
    QString detail;
    std::optional<ModelError> error;
    bool canGoOn = false; ///< Only the spending cap is in the way.

    static Ending of(const ModelError &error);
    /// `failure` is why no compaction helped.
    static Ending ofOverflow(const ModelError &error, const QString &failure);

    bool isSuccess() const
    {
        return end == End::Completed || end == End::TokenBudgetStop || end == End::StopHookPrevented;
    }
    bool isAbort() const { return end == End::AbortedStreaming || end == End::AbortedTools; }

    /// For the user; empty if there is nothing to say.
    QString explanation() const;
};

} // namespace systole
