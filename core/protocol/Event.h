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
#include "core/protocol/Teammate.h"
#include "core/protocol/Terminal.h"
#include "core/protocol/ToolEvent.h"
#include "core/protocol/TurnResult.h"

namespace systole {

/// The loop has begun to work on the user's prompt.
struct TurnStarted {
};

struct TurnEnded {
    TurnResult turnResult;
    int steps = 0; ///< The number of responses that were requested, not counting retries.
    std::optional<StopReason> lastStop; ///< Why the turn's last complete response ended, if there was one.
    bool superseded = false; ///< True if the turn was interrupted for a new prompt, whose turn follows.
};

/// An attempt at a response has begun. Later deltas and tool calls belong to this attempt.
struct ResponseStarted {
};

/// The newest response has been discarded, with all of its text and tool calls.
struct ResponseDiscarded {
};

/// A message from any author has been added to the conversation. A message from the model ends the newest
/// response, and tool calls that are missing from the message will not run.
struct MessageRecorded {
    MessagePtr message;
};

struct RetryScheduled {
    RetryWait wait;
    bool forSideQuestion = false; ///< True if the request that failed belongs to /btw.
};

/// Lists the prompts that the user has sent and the model has not yet received.
struct QueueChanged {
    QList<Prompt> prompts;
};

/// Returns prompts to the user for editing, because they were refused, stopped or rewound.
struct PromptsReturned {
    QList<Prompt> prompts;
};

/// Carries the unsent input that was last saved. The window receives this event once, as the session opens.
struct ComposerStateLoaded {
    ComposerState unsent;
};

/// Lists the commands and subagents that run in the background.
struct JobsChanged {
    QList<BackgroundJob> jobs;
};

/// A background job has more output, which request::ReadOutput returns.
struct OutputGrew {
    QString outputId;
};

/// Reports the start, the progress or the end of a command that the user has run with "!".
struct UserCommandUpdated {
    QString id;
    QString command;
    QString output; ///< The newest output, and in the end the text that the model gets.
    std::optional<CallReport> report; ///< Set once the command has ended.
};

struct TerminalUpdated {
    QString id;
    TerminalFrame frame;
};

struct TerminalEnded {
    QString id;
    int exitCode = 0;
};

/// Tells a window that takes a session over about a terminal that is open already.
struct TerminalFound {

    TerminalInfo terminal;
};

struct UsageChanged {
    UsageTotals usageTotals;
};

/// Reports how many tokens the conversation takes up, and the size of the context window.
struct ContextMeasured {
    qint64 tokens = 0;
    int window = 0;
    bool windowIsGuessed = false;
};

/// Reports the git branch: std::nullopt outside a repository, and an empty string if HEAD is detached.
struct BranchChanged {
    std::optional<QString> branch;
};

struct BoundaryRecorded {
    Boundary boundary;
};

/// The model has started or stopped writing a summary of the conversation.
struct Summarising {
    bool underWay = false;
};

/// The fallback model takes over for the rest of the turn.
struct FellBack {
    QString from;
    QString to;
    ModelError error;
};

/// The session's model, its effort or the list of available providers has changed.
struct ModelChanged {
    ModelInfo model;
    std::optional<Effort> effort;
    QList<Provider> providers;
};

/// The small model has named the session.
struct Titled {
    QString title;
};

/// Suggests a prompt that the user might send next.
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
    QString problem; ///< Why the sandbox cannot run, and how to fix that.

    bool works() const { return enabled && problem.isEmpty(); }
};

struct DraftChecked {
    QString problem; ///< Why draft mode is unavailable, and how to fix that. Empty if it is available.
};

/// Reports the contents of the draft, as changes to the project.
struct DraftChanged {
    ChangeSet changes;
    int files = 0; ///< The number of changed files, including files that a FileChange cannot represent.
    bool isTooLarge = false; ///< If true, `changes` is empty.
};

/// A mode switch was refused. The mode stays Draft until the draft's changes are applied or discarded.
struct ModeSwitchBlocked {
    PermissionMode wanted = PermissionMode::Default;
};

struct DraftDiscarded {
};

/// Carries the newest output of the command that request::RunCheck has started.
struct CheckProgress {
    QString tail;
};

/// Reports the net change to each file, for the latest turn and for the whole session.
struct ChangeHistoryUpdated {
    int revision = 0; ///< Increases with each of these events. request::RevertHunk must quote the latest.
    ChangeSet turn;
    ChangeSet session;
    QStringList observed; ///< Files that changed while a command ran, and so may be the user's work.
    QString latestPath; ///< The file that changed last. Empty if the start of a turn caused this event.
};

struct Rewound {
    QString id; ///< The id of the rewind point that undoes this rewind.
    Rewind rewind;
};

/// The output of a slash command. The output is not part of the conversation.
struct CommandAnswered {
    enum class Kind { Table, Markdown, Error };

    QString command;
    QString text;
    Kind kind = Kind::Table;
};

/// Reports the side question that awaits its answer. `question` is empty once the answer has arrived.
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

/// Wraps an event from a subagent's own conversation.
struct SubagentEvent {
    QString parentCallId;
    std::shared_ptr<const Event> event;
};

/// Wraps an event from the conversation of a teammate or an attempt.
struct TeammateEvent {
    QString name;
    std::shared_ptr<const Event> event;
};

/// Lists the session's teammates and attempts.
struct TeamChanged {
    QList<TeammateStatus> members;
};

/// Carries a session's history, which replaces everything shown so far. This is the first event of a reopened
/// session, and is also sent after the conversation is rewound. A long session sends it twice on opening:
/// first with only the end of the history, then with the whole history.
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
                    ModeChanged, TrustChecked, SandboxChecked, DraftChecked, DraftChanged, ModeSwitchBlocked,
                    DraftDiscarded, CheckProgress, Rewound, ChangeHistoryUpdated, CommandAnswered,
                    SideQuestionPending, McpChanged, Remembered, OutputGrew, UserCommandUpdated,
                    TerminalUpdated, TerminalEnded, TerminalFound, SubagentEvent, TeammateEvent, TeamChanged,
                    HistoryLoaded>::Type;

/// A timestamped event. The window and the headless runner follow a session through these events.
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
