#pragma once

#include "core/conversation/Annotations.h"
#include "core/conversation/Boundary.h"
#include "core/conversation/Prompt.h"
#include "core/conversation/UsageTotals.h"
#include "core/protocol/BackgroundJob.h"
#include "core/protocol/FolderTrust.h"
#include "core/protocol/HookEvent.h"
#include "core/protocol/McpStatus.h"
#include "core/protocol/ModelInfo.h"
#include "core/protocol/Streaming.h"
#include "core/protocol/ToolEvent.h"
#include "core/protocol/TurnResult.h"

namespace systole {

/// The loop has begun to work on what the user sent.
struct TurnStarted {
};

struct TurnEnded {
    TurnResult turnResult;
    int steps = 0; ///< Responses that were asked for, not counting retries.
    std::optional<StopReason> lastStop;
    bool superseded = false; ///< It was interrupted for a new prompt, which follows.
};

/// One attempt at a response. Deltas and tool calls belong to the newest.
struct ResponseStarted {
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
    bool forSideQuestion = false;
};

/// What the user has sent and the model has not yet been given.
struct QueueChanged {
    QList<Prompt> prompts;
};

/// Prompts that are the user's to edit again: refused, stopped or rewound.
struct PromptsReturned {
    QList<Prompt> prompts;
};

/// What was left the last time. The window gets it once, as the session opens.
struct ComposerStateLoaded {
    ComposerState unsent;
};

/// The commands and subagents that run in the background.
struct JobsChanged {
    QList<BackgroundJob> jobs;
};

struct UsageChanged {
    UsageTotals usageTotals;
};

struct ContextMeasured {
    qint64 tokens = 0;
    int window = 0;
    bool windowIsGuessed = false;
};

/// Nothing if the project is in no repository; empty if HEAD is detached.
struct BranchChanged {
    std::optional<QString> branch;
};

struct BoundaryRecorded {
    Boundary boundary;
};

/// The model is writing a summary, or has stopped doing so.
struct Summarising {
    bool underWay = false;
};

/// The fallback model takes over for the rest of the turn.
struct FellBack {
    QString from;
    QString to;
    ModelError error;
};

/// The session's model, its effort, or the providers that it could move to.
struct ModelChanged {
    ModelInfo model;
    std::optional<Effort> effort;
    QList<Provider> providers;
};

/// The small model has named the session.
struct Titled {
    QString title;
};

/// What the user might ask for next.
struct PromptSuggested {
    QString text;
};

struct ModeChanged {
    PermissionMode mode = PermissionMode::Default;
};

struct TrustChecked {
    FolderTrust trust;
};

struct SandboxChecked {
    bool enabled = true;
    QString problem; ///< Why it cannot run, with the remedy.

    bool works() const { return enabled && problem.isEmpty(); }
};

struct DraftChecked {
    QString problem; ///< Why draft mode cannot be had, with the remedy.
};

/// What the draft holds, as changes to the project.
struct DraftChanged {
    ChangeSet changes;
    int files = 0; ///< With those that no FileChange can hold.
    bool isTooLarge = false; ///< Then there are no `changes`.
};

/// The mode stays Draft until its changes are applied or discarded.
struct DraftInTheWay {
    PermissionMode wanted = PermissionMode::Default;
};

struct DraftDiscarded {
};

/// What has been written, added up for each file.
struct ChangeHistoryUpdated {
    int revision = 0;
    ChangeSet turn;
    ChangeSet session;
    QStringList observed; ///< Files that changed while a command ran, and so may be the user's work.
    QString latestPath; ///< Empty if the cause is the start of a turn.
};

struct Rewound {
    QString id; ///< The point that undoes it.
    Rewind rewind;
};

/// The outcome of a slash command. It is no part of the conversation.
struct CommandAnswered {
    enum class Kind { Table, Markdown, Error };

    QString command;
    QString text;
    Kind kind = Kind::Table;
};

/// Empty once it is answered.
struct SideQuestionPending {
    QString question;
};

struct McpChanged {
    QList<McpStatus> servers;
};

/// A note has been added to the project's memory.
struct Remembered {
    QString note;
};

struct Event;

/// What happens in a subagent's own conversation.
struct SubagentEvent {
    QString parentCallId;
    std::shared_ptr<const Event> event;
};

/// A session's past, which replaces all that was shown. It comes first in a reopened session (in a long one
/// twice: its end, then all), and after the conversation was rewound.
struct HistoryLoaded {
    std::shared_ptr<const QList<Event>> events;
};

template <typename Variant, typename... More>
struct ExtendedVariant;

template <typename... Existing, typename... More>
struct ExtendedVariant<std::variant<Existing...>, More...> {
    using Type = std::variant<Existing..., More...>;
};

using EventData =
    ExtendedVariant<ToolEvent, TurnStarted, TurnEnded, ResponseStarted, Delta, RawEvent, ResponseDiscarded,
                    MessageRecorded, RetryScheduled, QueueChanged, PromptsReturned, UsageChanged, JobsChanged,
                    ComposerStateLoaded, ContextMeasured, BranchChanged, BoundaryRecorded, Summarising,
                    FellBack, HookStarted, HookFinished, ModelChanged, BatchSummary, Titled, PromptSuggested,
                    ModeChanged, TrustChecked, SandboxChecked, DraftChecked, DraftChanged, DraftInTheWay,
                    DraftDiscarded, Rewound, ChangeHistoryUpdated, CommandAnswered, SideQuestionPending,
                    McpChanged, Remembered, SubagentEvent, HistoryLoaded>::Type;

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
