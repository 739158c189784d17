#pragma once

#include "core/loop/Ending.h"
#include "core/loop/Spending.h"
#include "core/model/RetryPolicy.h"
#include "core/tools/ToolEvent.h"

namespace systole {

/// The loop has begun to work on what the user sent.
struct TurnStarted {
};

struct TurnEnded {
    Ending ending;
    int steps = 0; ///< Responses that were asked for, not counting retries.
    std::optional<StopReason> lastStop;
    bool gaveWay = false; ///< It was interrupted for a new prompt, which follows.
};

/// One attempt at a response. Deltas and tool calls belong to the newest.
struct ResponseStarted {
    QString responseId;
};

/// The newest response is void, with all of its text and tool calls.
struct ResponseDiscarded {
};

/// A message of any author has become part of the conversation. One from the model ends the newest response;
/// tool calls that it lacks will not run.
struct MessageRecorded {
    MessagePtr message;
};

struct RetryScheduled {
    RetryWait wait;
};

/// What the user has sent and the model has not yet been given.
struct QueueChanged {
    QStringList prompts;
};

/// Queued prompts that will not be sent, because the turn was stopped or failed.
struct PromptsReturned {
    QStringList prompts;
};

struct SpendingChanged {
    Spending spending;
};

struct ContextMeasured {
    qint64 tokens = 0;
    int window = 0;
};

/// Nothing if the project is in no repository; empty if HEAD is detached.
struct BranchChanged {
    std::optional<QString> branch;
};

struct Warning {
    QString text;
};

template <typename Variant, typename... More>
struct ExtendedVariant;

template <typename... Existing, typename... More>
struct ExtendedVariant<std::variant<Existing...>, More...> {
    using Type = std::variant<Existing..., More...>;
};

using EventData =
    ExtendedVariant<ToolEvent, TurnStarted, TurnEnded, ResponseStarted, Delta, RawEvent, ResponseDiscarded,
                    MessageRecorded, RetryScheduled, QueueChanged, PromptsReturned, SpendingChanged,
                    ContextMeasured, BranchChanged, Warning>::Type;

/// All that the window and the headless runner learn of a session.
struct Event {
    Milliseconds time{};
    EventData data;

    template <typename Data>
    const Data *as() const
    {
        return std::get_if<Data>(&data);
    }
};

} // namespace systole
