#pragma once

#include "core/protocol/Approval.h"
#include "core/protocol/ContextReport.h"
#include "core/protocol/ModelInfo.h"
#include "core/protocol/RewindPlan.h"
#include "core/protocol/SlashCommand.h"
#include <variant>

namespace systole {

/// What happens to a prompt that is sent while the loop works.
enum class Delivery {
    Queued, ///< It goes with the next request.
    Now ///< It interrupts.
};

/// The slash commands that need a dialog.
enum class DialogWanted { Rewind, Permissions, Mcp, Memory };

/// /clear or /resume, which are for whoever holds the session to carry out.
struct OtherSessionWanted {
    bool fresh = false;
    QString id; ///< May be empty.
};

/// The reply to a request that returns nothing.
struct Done {
};

/// What the front end has to do for a slash command. An ordinary prompt leaves both empty.
struct Submitted {
    std::optional<DialogWanted> dialog;
    std::optional<OtherSessionWanted> otherSession;
};

/// All that a front end can ask of a session. Each request gets one reply: its `Reply`, or an error.
namespace request {

/// Sends a prompt, or runs a slash command.
struct Submit {
    using Reply = Submitted;
    Prompt prompt;
    Delivery delivery = Delivery::Queued;
};

/// Takes a prompt out of the queue. Fails if the model has been given it meanwhile.
struct Unqueue {
    using Reply = Done;
    Prompt prompt;
};

/// Interrupts the model with the prompts that are queued.
struct SendQueuedNow {
    using Reply = Done;
};

/// Saves what the composer should hold when the session is next opened.
struct SaveComposerState {
    using Reply = Done;
    ComposerState state;
};

/// Stops the turn, its subagents, and any hook or side question that runs.
struct Stop {
    using Reply = Done;
};

/// Stops one background job or subagent.
struct StopJob {
    using Reply = Done;
    QString id;
};

/// Cuts short the wait before a retry.
struct RetryNow {
    using Reply = Done;
};

/// After the spending cap has paused the work, allows as much again, and goes on.
struct RaiseSpendingCap {
    using Reply = Done;
};

/// Answers the open question, or the review of the draft.
struct Decide {
    using Reply = Done;
    Answer answer;
};

/// Applies from the next request to the model.
struct SetModel {
    using Reply = Done;
    ModelName model;
};

/// Applies from the next turn.
struct SetEffort {
    using Reply = Done;
    std::optional<Effort> effort;
};

/// Applies from the next tool call. ModeChanged follows, with the old mode if the new one cannot be had.
struct SetMode {
    using Reply = Done;
    PermissionMode mode = PermissionMode::Default;
};

/// Reads the rules, the folder's trust, the hooks, the providers and the MCP servers again.
struct ReloadSettings {
    using Reply = Done;
};

struct RestartMcpServer {
    using Reply = Done;
    QString name;
};

/// Replies once the small model has no request under way.
struct AwaitSideJobs {
    using Reply = Done;
};

struct InspectContext {
    using Reply = ContextReport;
};

/// Returns the conversation as Markdown.
struct Export {
    using Reply = QString;
    QString title;
};

/// Returns the files that the model could find, relative to the project.
struct ListFiles {
    using Reply = QStringList;
};

/// Returns the absolute path of the project's file that an answer means by `name`.
struct FindFile {
    using Reply = QString;
    QString name;
};

/// Returns the custom slash commands, as they are on disk now.
struct ListCommands {
    using Reply = QList<SlashCommand::Help>;
};

/// Returns the points that the session can go back to, the oldest first.
struct ListRewindPoints {
    using Reply = QList<RewindPoint>;
};

/// Returns what going back to a point would do to the files. It replaces any earlier plan.
struct PlanRewind {
    using Reply = RewindPlan;
    QString pointId;
    bool withJobs = false; ///< Changes that may be somebody else's are taken back too.
};

/// Goes back to a point. Without a plan, no file changes.
struct RewindTo {
    using Reply = Done;
    QString pointId;
    bool conversation = false;
    QString planId;
    QList<bool> selected; ///< One for each item of the plan.
    bool returnsPrompt = true; ///< The message at that point goes back into the composer.
};

/// Takes back one hunk of a change that ChangeHistoryUpdated has shown.
struct RevertHunk {
    using Reply = Done;
    int revision = 0;
    bool isOfTurn = false; ///< If not, the hunk is one of the whole session's.
    QString path;
    int hunk = 0;
};

/// Opens a review of the draft, which Decide answers. It replaces any earlier one.
struct ReviewDraft {
    using Reply = ApprovalRequest;
};

/// Drops the draft, and ends its background jobs. It is refused while tool calls run.
struct DiscardDraft {
    using Reply = Done;
};

/// Stops all work, and ends the session. Every later request is refused.
struct Close {
    using Reply = Done;
    QString reason; ///< For the SessionEnd hooks.
};

} // namespace request

using Request =
    std::variant<request::Submit, request::Unqueue, request::SendQueuedNow, request::SaveComposerState,
                 request::Stop, request::StopJob, request::RetryNow, request::RaiseSpendingCap,
                 request::Decide, request::SetModel, request::SetEffort, request::SetMode,
                 request::ReloadSettings, request::RestartMcpServer, request::AwaitSideJobs,
                 request::InspectContext, request::Export, request::ListFiles, request::FindFile,
                 request::ListCommands, request::ListRewindPoints, request::PlanRewind, request::RewindTo,
                 request::RevertHunk, request::ReviewDraft, request::DiscardDraft, request::Close>;

using ReplyValue = std::variant<Done, Submitted, ContextReport, QString, QStringList,
                                QList<SlashCommand::Help>, QList<RewindPoint>, RewindPlan, ApprovalRequest>;

} // namespace systole
