#pragma once

#include "core/protocol/Approval.h"
#include "core/protocol/ContextReport.h"
#include "core/protocol/ModelInfo.h"
#include "core/protocol/ReviewResults.h"
#include "core/protocol/RewindPlan.h"
#include "core/protocol/SlashCommand.h"
#include "core/protocol/Teammate.h"
#include "core/protocol/Terminal.h"
#include "core/protocol/Viewing.h"

#include <variant>

namespace systole {

/// Says how a prompt is delivered if it is sent while a turn is running.
enum class Delivery {
    Queued, ///< The prompt goes with the next request to the model.
    Now ///< The prompt interrupts the turn.
};

/// The slash commands that need a dialog.
enum class DialogWanted { Rewind, Permissions, Mcp, Memory, SetUp };

/// The result of /clear or /resume. The front end that owns the session has to switch sessions.
struct OtherSessionWanted {
    bool fresh = false; ///< True for /clear, which asks for a new session.
    QString id; ///< The session to resume. If it is empty after /resume, the user picks one.
};

/// The reply to a request that returns nothing.
struct Done {
};

/// Tells the front end what to do for a slash command. Both members are empty for an ordinary prompt.
struct Submitted {
    std::optional<DialogWanted> dialog;
    std::optional<OtherSessionWanted> otherSession;
};

/// The requests that a front end can send to a session. Each gets one reply: its `Reply` type, or an error.
namespace request {

/// Sends a prompt, or runs a slash command.
struct Submit {
    using Reply = Submitted;
    Prompt prompt;
    Delivery delivery = Delivery::Queued;
};

/// Removes a prompt from the queue. Fails if the model has already received the prompt.
struct Unqueue {
    using Reply = Done;
    Prompt prompt;
};

/// Interrupts the model with the prompts that are queued.
struct SendQueuedNow {
    using Reply = Done;
};

/// Saves the composer's contents, to be restored when the session is next opened.
struct SaveComposerState {
    using Reply = Done;
    ComposerState state;
};

/// Stops the turn, its subagents and teammates, and any running hook, side question or command of the user's.
struct Stop {
    using Reply = Done;
};

/// Stops one background job, subagent, teammate or attempt.
struct StopJob {
    using Reply = Done;
    QString id;
};

/// Cuts short the wait before a retry.
struct RetryNow {
    using Reply = Done;
};

/// Resumes work that the spending cap has paused. The new cap is the amount spent plus the configured cap.
struct RaiseSpendingCap {
    using Reply = Done;
};

/// Answers the open question, or the review of the draft.
struct Decide {
    using Reply = Done;
    Answer answer;
};

/// Stores a step of the user's work on an open review. Later reviews bring it back as their ReviewProgress.
struct SaveProgress {
    using Reply = Done;
    QString requestId;
    int revision = 0; ///< The revision of the request that the user saw.
    ProgressUpdate update;
};

/// Switches the model, starting with the next request to the model.
struct SetModel {
    using Reply = Done;
    ModelName model;
};

/// Sets the effort, starting with the next turn.
struct SetEffort {
    using Reply = Done;
    std::optional<Effort> effort; ///< std::nullopt leaves the effort to the model.
};

/// Turns fast mode on or off for the models that have it.
struct SetFastMode {
    using Reply = Done;
    bool isOn = false;
};

/// Sets the permission mode, starting with the next tool call. A ModeChanged event follows, which carries the
/// old mode if the new mode is unavailable.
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

/// Begins a sign-in, and replies with the address for the user to visit. The server's status shows the
/// outcome.
struct SignInToMcpServer {
    using Reply = QString;
    QString name;
};

struct SignOutOfMcpServer {
    using Reply = Done;
    QString name;
};

/// Replies once the small model has no request in progress.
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

/// Returns the files that the model's searches can find, relative to the project's root.
struct ListFiles {
    using Reply = QStringList;
};

/// Returns the text of the file that a link refers to as `name`. In draft mode, that is the draft's version.
struct ViewFile {
    using Reply = FileContent;
    QString name;
};

/// Returns a part of a command's whole output. `outputId` is a CallReport::outputId, or a background job's
/// id.
struct ReadOutput {
    using Reply = OutputPart;
    QString outputId;
    qint64 offset = 0; ///< 0, or an earlier reply's OutputPart::nextOffset.
};

/// Makes a server's port reachable, and returns the port on the front end's machine that leads to it.
struct ForwardPort {
    using Reply = int;
    QString jobId; ///< The background job that runs the server. Empty for a server outside the sandbox.
    int port = 0;
};

/// Runs a command of the user's own at once, outside the sandbox, and adds its output to the conversation.
struct RunCommand {
    using Reply = Done;
    QString command;
};

/// Starts the user's login shell in the project or, in draft mode, in the draft.
struct OpenTerminal {
    using Reply = TerminalInfo;
    TerminalSize size;
    bool isDark = false; ///< True if the terminal's background is dark.
};

struct SendToTerminal {
    using Reply = Done;
    QString id;
    TerminalInput input;
};

/// Hangs a terminal up. No further event of it follows.
struct CloseTerminal {
    using Reply = Done;
    QString id;
};

/// Returns the custom slash commands, as they are on disk now.
struct ListCommands {
    using Reply = QList<SlashCommand::Help>;
};

/// Returns the points that the session can be rewound to, oldest first.
struct ListRewindPoints {
    using Reply = QList<RewindPoint>;
};

/// Returns the file changes that a rewind to a point would make. The new plan replaces any earlier plan.
struct PlanRewind {
    using Reply = RewindPlan;
    QString pointId;
    bool withJobs = false; ///< If true, changes that someone else may have made are undone too.
};

/// Rewinds the session to a point. If `planId` is empty, no file is changed.
struct RewindTo {
    using Reply = Done;
    QString pointId;
    bool conversation = false; ///< If true, the conversation is rewound as well.
    QString planId;
    QList<bool> selected; ///< One flag for each item of the plan.
    bool returnsPrompt = true; ///< If true, the prompt at that point is put back into the composer.
};

/// Reverts one hunk of a change that ChangeHistoryUpdated has reported.
struct RevertHunk {
    using Reply = Done;
    int revision = 0; ///< The revision of the event that the user saw. An older revision is refused.
    bool isOfTurn = false; ///< If true, the hunk is from the turn's changes, otherwise from the session's.
    QString path;
    int hunk = 0;
};

/// Opens a review of the draft, replacing any earlier review. Answer the review with Decide.
struct ReviewDraft {
    using Reply = ApprovalRequest;
};

/// Discards the draft and ends its background jobs. Fails while tool calls are running.
struct DiscardDraft {
    using Reply = Done;
};

/// Opens a review of the working tree, replacing any earlier one. Decide, unapproved, sends its comments.
struct ReviewWorkingTree {
    using Reply = ApprovalRequest;
    QString base; ///< The branch from which the current one has forked, or empty for the last commit.
};

/// Returns the branch from which the current one has most likely forked.
struct FindBaseBranch {
    using Reply = QString;
};

/// Asks a side question about a hunk of an open review. The answer arrives as a comment.
struct ExplainHunk {
    using Reply = Done;
    QString requestId;
    int file = 0;
    int hunk = 0;
};

/// Has a subagent read the changes of an open review, and leave its findings as comments.
struct ReviewWithModel {
    using Reply = ModelReviewResult;
    QString requestId;
};

/// Returns the check that the user last ran in this project, and then the model's latest test command.
struct SuggestChecks {
    using Reply = QStringList;
};

/// Runs a command in the sandbox, on the project's files plus the hunks that `selection` accepts. Stops any
/// earlier check.
struct RunCheck {
    using Reply = CheckResult;
    Answer selection;
    QString command;
};

/// Plans a commit of the hunks that `selection` accepts. Send it before Decide.
struct PrepareCommit {
    using Reply = CommitOffer;
    Answer selection;
};

/// Has the model write a message for the planned commit.
struct ProposeCommitMessage {
    using Reply = QString;
    QString offerId;
};

/// Makes the planned commit, once its hunks are applied. After a failure, it can be sent again.
struct Commit {
    using Reply = Committed;
    QString offerId;
    QString message;
    QString newBranch; ///< If set, this branch is created and checked out first.
    QString shownBranch; ///< The branch that the user believes to be checked out.
};

/// Pushes the current branch, and returns git's output.
struct Push {
    using Reply = QString;
};

/// Opens a pull request for the current branch, and returns the output of the program that did so.
struct OpenPullRequest {
    using Reply = QString;
};

/// Stops work that one of the requests above has started. That request then fails with Cancelled.
struct StopReviewWork {
    enum class Work { Check, ModelReview, Git };

    using Reply = Done;
    Work work = Work::Check;
};

/// Has the history of a teammate or an attempt sent as a TeammateEvent, unless it has been sent already.
struct LoadTeammateChat {
    using Reply = Done;
    QString name;
};

/// Sends a prompt to a teammate or an attempt. An empty prompt lets one that was stopped go on.
struct TellTeammate {
    using Reply = Done;
    QString name;
    Prompt prompt;
};

/// Sends one prompt to an attempt for each of two to four models.
struct StartAttempts {
    using Reply = Done;
    Prompt prompt;
    QList<ModelName> models;
    QString checkCommand; ///< Runs on each attempt's result. May be empty.
};

/// Returns the changes of an attempt that has ended.
struct ReadAttempt {
    using Reply = ChangeSet;
    QString name;
};

/// Takes files from attempts, and drops all attempts. Without any files, that is all that it does.
struct TakeAttempts {
    using Reply = Done;
    QList<AttemptFiles> files;
    QString conversation; ///< The attempt whose conversation the session goes on with, if any.
};

/// Runs a command in the sandbox, on a throwaway copy of the files that the model works on.
struct CheckWorkspace {
    using Reply = CheckResult;
    QString command;
};

/// Stops all work, and ends the session. Every later request is refused.
struct Close {
    using Reply = Done;
    QString reason; ///< The reason that is passed to the SessionEnd hooks.
};

} // namespace request

using Request = std::variant<
    request::Submit, request::Unqueue, request::SendQueuedNow, request::SaveComposerState, request::Stop,
    request::StopJob, request::RetryNow, request::RaiseSpendingCap, request::Decide, request::SaveProgress,
    request::SetModel, request::SetEffort, request::SetFastMode, request::SetMode, request::ReloadSettings,
    request::RestartMcpServer, request::SignInToMcpServer, request::SignOutOfMcpServer,
    request::AwaitSideJobs, request::InspectContext, request::Export, request::ListFiles, request::ViewFile,
    request::ReadOutput, request::ForwardPort, request::RunCommand, request::OpenTerminal,
    request::SendToTerminal, request::CloseTerminal, request::ListCommands, request::ListRewindPoints,
    request::PlanRewind, request::RewindTo, request::RevertHunk, request::ReviewDraft, request::DiscardDraft,
    request::ReviewWorkingTree, request::FindBaseBranch, request::ExplainHunk, request::ReviewWithModel,
    request::SuggestChecks, request::RunCheck, request::PrepareCommit, request::ProposeCommitMessage,
    request::Commit, request::Push, request::OpenPullRequest, request::StopReviewWork,
    request::LoadTeammateChat, request::TellTeammate, request::StartAttempts, request::ReadAttempt,
    request::TakeAttempts, request::CheckWorkspace, request::Close>;

using ReplyValue =
    std::variant<Done, Submitted, ContextReport, int, QString, QStringList, QList<SlashCommand::Help>,
                 QList<RewindPoint>, RewindPlan, ApprovalRequest, CheckResult, ModelReviewResult, CommitOffer,
                 Committed, FileContent, OutputPart, TerminalInfo, ChangeSet>;

} // namespace systole
