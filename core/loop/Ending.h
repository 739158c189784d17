#pragma once

#include "core/model/ModelClient.h"

namespace systole {

/// Why the loop stopped. The names are part of the JSON output.
enum class End {
    Completed,
    MaxTurns,
    PromptTooLong,
    AbortedStreaming,
    AbortedTools,
    ModelFailed,
    ImageError,
    OutputLimitExhausted
};
inline constexpr auto endNames = enumNames<End>({
    {End::Completed, u"completed"},
    {End::MaxTurns, u"max_turns"},
    {End::PromptTooLong, u"prompt_too_long"},
    {End::AbortedStreaming, u"aborted_streaming"},
    {End::AbortedTools, u"aborted_tools"},
    {End::ModelFailed, u"model_error"},
    {End::ImageError, u"image_error"},
    {End::OutputLimitExhausted, u"max_output_tokens_exhausted"},
});

struct Ending {
    End end = End::Completed;
    std::optional<ModelError> error;

    static Ending of(const ModelError &error);

    bool isSuccess() const { return end == End::Completed; }
    bool isAbort() const { return end == End::AbortedStreaming || end == End::AbortedTools; }

    /// For the user; empty for a success.
    QString explanation() const;
};

} // namespace systole
