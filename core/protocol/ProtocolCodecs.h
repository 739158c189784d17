#pragma once

#include "core/protocol/Event.h"
#include "core/protocol/JsonCodec.h"
#include "core/protocol/Request.h"
#include "core/protocol/WellFormed.h"

// This file gives each type of the protocol its JSON form. A struct is an object with its members' names, a
// variant is {"type": NAME, "value": …}, an enum is its enumerator's name, bytes are in Base64, and a time is
// in milliseconds.

namespace systole::codec {

SYSTOLE_JSON_ENUM(ErrorKind, NotFound, NotAFile, NotText, TooLarge, InvalidInput, Conflict, Cancelled,
                  Unavailable, Io)
SYSTOLE_JSON_STRUCT(Error, kind, message)

// The conversation.
SYSTOLE_JSON_ENUM(Author, User, Model, Tool, Systole)
SYSTOLE_JSON_ENUM(ToolOutcome, Succeeded, Failed, Denied, Cancelled, PartlyApplied, Rejected)
SYSTOLE_JSON_ENUM(QuerySource, Main, Compact, Collapse, Memory, SideQuestion, Summary, Title, Suggestion,
                  Subagent, Search, Classifier, Hook, Skill)
SYSTOLE_JSON_ENUM(Todo::Status, Pending, InProgress, Completed)
SYSTOLE_JSON_ENUM(Boundary::Cause, ModelChanged, PrefixChanged, DamageFound, ThinkingRejected, MediaRejected,
                  Snip, Microcompact, Collapse, Autocompact, ReactiveCompact, ManualCompact)
SYSTOLE_JSON_STRUCT(Text, text)
SYSTOLE_JSON_STRUCT(Thinking, text, isRequired)
SYSTOLE_JSON_STRUCT(Image, mediaType, data)
SYSTOLE_JSON_STRUCT(ToolCall, id, name, input, malformed)
SYSTOLE_JSON_STRUCT(ToolResult, callId, text, images, isError)
SYSTOLE_JSON_EMPTY(Opaque)
SYSTOLE_JSON_STRUCT(NativeForm, api, json)
SYSTOLE_JSON_STRUCT(Block, content, native)
SYSTOLE_JSON_STRUCT(LineCounts, added, removed)
SYSTOLE_JSON_STRUCT(CallReport, outcome, summary, lines, userNote, outputId)
SYSTOLE_JSON_STRUCT(Usage, uncachedInput, cacheRead, shortCacheWrite, longCacheWrite, output)
SYSTOLE_JSON_STRUCT(Message, id, author, blocks, topic, model, usage, cutOff, report, attachment, provider,
                    userCommand, lostThinking, isBeforeBoundary)
SYSTOLE_JSON_STRUCT(Attachment, name, content)
SYSTOLE_JSON_STRUCT(Prompt, text, attachments)
SYSTOLE_JSON_STRUCT(ComposerState, draft, editedId, edited)
SYSTOLE_JSON_STRUCT(Todo, content, status)
SYSTOLE_JSON_STRUCT(UsageRecord, model, source, usage, dollars)
SYSTOLE_JSON_VALUE(UsageTotals)
SYSTOLE_JSON_STRUCT(Boundary, cause, removed, cleared, summary, tokensBefore, tokensAfter, damagedBytes)
SYSTOLE_JSON_STRUCT(BatchSummary, callIds, text)
SYSTOLE_JSON_STRUCT(Rewind, from, files, conversation, appliesDraft)

// Changes to files.
SYSTOLE_JSON_ENUM(FileState::Kind, Missing, File, Link, Folder)
SYSTOLE_JSON_ENUM(Side, Before, After)
SYSTOLE_JSON_ENUM(Place, Project, Draft, Trial)
SYSTOLE_JSON_ENUM(ChangeSource, Edit, Rewind, Command, Background)
SYSTOLE_JSON_ENUM(RewindPlan::Item::Fit, Exact, Merged, Conflict)
SYSTOLE_JSON_STRUCT(FileState, kind, bytes, mode)
SYSTOLE_JSON_STRUCT(LineRange, start, count)
SYSTOLE_JSON_STRUCT(Hunk, before, after)
SYSTOLE_JSON_STRUCT(DiffLine, side, index)
SYSTOLE_JSON_VALUE(FileChange)
SYSTOLE_JSON_STRUCT(Rename, from, to, similarity, change)
SYSTOLE_JSON_STRUCT(RewindPoint, id, time, prompt, rewind, lastRecord)
SYSTOLE_JSON_STRUCT(RewindPlan::Item, change, fit, source, ignored, mayBeOnlyCopy, startsSelected)
SYSTOLE_JSON_STRUCT(RewindPlan, id, items, folders, uncovered, lost, isWithinLog, jobsChangedFiles,
                    bypassesDraft)

// Models.
SYSTOLE_JSON_ENUM(Api, Messages, Responses, ChatCompletions)
SYSTOLE_JSON_ENUM(Effort, Low, Medium, High, ExtraHigh, Max)
SYSTOLE_JSON_ENUM(ServerKind, Other, LlamaCpp, Ollama, Vllm, LmStudio)
SYSTOLE_JSON_ENUM(StopReason, EndTurn, ToolUse, OutputLimit, ContextFull, Paused, Refusal)
SYSTOLE_JSON_ENUM(ModelError::Kind, Network, Tls, Proxy, Stalled, MalformedStream, RateLimited, Overloaded,
                  Server, Authentication, Forbidden, Billing, NotFound, Redirected, PromptTooLong,
                  MediaRejected, ThinkingRejected, InvalidRequest, Refused, NoAddress, NoKey, NoModel,
                  SignedOut, PlanLimit)
SYSTOLE_JSON_STRUCT(ModelName, provider, id)
SYSTOLE_JSON_VALUE(ProviderAccess)
SYSTOLE_JSON_STRUCT(Provider, name, title, api, baseUrl, model, smallModel, fallbackModel, contextWindow,
                    keyVariable, needsKey, isAdded, isPinned, isFast, access)
SYSTOLE_JSON_STRUCT(Prices, input, output, cacheRead, shortCacheWrite, longCacheWrite, longPromptAbove,
                    longPromptInputFactor, longPromptOutputFactor)
SYSTOLE_JSON_STRUCT(FastMode, priceFactor, beta)
SYSTOLE_JSON_STRUCT(ModelInfo, id, name, contextWindow, maxOutput, adaptiveThinking, featured, missingEfforts,
                    prices, fastMode, vendor, provider, server, windowIsGuessed)
SYSTOLE_JSON_STRUCT(ModelError, kind, detail, httpStatus, retryAfter, serverAdvisesRetry, namedLimit,
                    limitIncludesOutput, affordableOutput, optionWasDropped)
SYSTOLE_JSON_STRUCT(RetryWait, attempt, maxAttempts, delay, error)

// Permissions, questions and answers.
SYSTOLE_JSON_ENUM(PermissionMode, Default, Draft, AcceptEdits, Auto, Plan, DontAsk, BypassPermissions)
SYSTOLE_JSON_ENUM(Permission, Allow, Ask, Deny)
SYSTOLE_JSON_ENUM(Confinement, Sandbox, Network, Outside)
SYSTOLE_JSON_ENUM(ActionKind, Internal, Read, Edit, Command, Fetch, WebSearch, Mcp)
SYSTOLE_JSON_ENUM(Verdict::Step, Managed, PlanMode, DenyRule, AskRule, Opaque, Hook, Destruction,
                  ProtectedPath, NoCheckpoint, LeavesSandbox, UsesNetwork, PrivateAddress, ShowsPath, Secret,
                  NeedsNoApproval, AllowRule, Mode, Trial, Classifier, NothingAllows)
SYSTOLE_JSON_STRUCT(Verdict, outcome, step, rule, path, nobodyToAsk, reason)
SYSTOLE_JSON_STRUCT(DraftFacts, conflicts, unknownBase, unreviewable, filesFolder, ignoredFiles, ignoredPaths,
                    ignoredFilesHoldWork)
SYSTOLE_JSON_STRUCT(BulkChange, name, writtenFiles, writtenBytes, deletedFiles, isProtected, rule)
SYSTOLE_JSON_STRUCT(TrialFacts, commands, output, savedMeanwhile, bulkChanges)
SYSTOLE_JSON_ENUM(HunkChoice, Accept, Reject, Later)
SYSTOLE_JSON_STRUCT(HunkProgress, choice, rewrite, isSeen, isNew, seenLines)
SYSTOLE_JSON_ENUM(Remark::Author, User, Model, Reviewer)
SYSTOLE_JSON_STRUCT(Remark, author, text)
SYSTOLE_JSON_STRUCT(LineComment, file, line, quote, text, lineCount, remarks, id, number)
SYSTOLE_JSON_STRUCT(GitFacts, base, unreviewable)
SYSTOLE_JSON_STRUCT(ReviewProgress, hunks, comments, note)
SYSTOLE_JSON_STRUCT(ProgressUpdate::Entry, file, hunk, progress)
SYSTOLE_JSON_STRUCT(ProgressUpdate, hunks, commentedFiles, comments, note)
SYSTOLE_JSON_STRUCT(ReviewRequest, changes, protectedPaths, collisions, place, draft, trial, progress, git,
                    renames, authors)
SYSTOLE_JSON_STRUCT(CommandRequest::Part, text, start, length, verdict)
SYSTOLE_JSON_STRUCT(CommandRequest, command, purpose, folder, parts, confinement, hosts, forwardedPort,
                    shownPaths, sandboxIsOn, projectIsReadOnly, place, rules)
SYSTOLE_JSON_STRUCT(ReadRequest, tool, path, verdict, rules)
SYSTOLE_JSON_STRUCT(CallRequest, kind, tool, subject, input, verdict, rules, place)
SYSTOLE_JSON_STRUCT(PlanRequest, markdown)
SYSTOLE_JSON_STRUCT(QuestionRequest::Option, label, description, preview)
SYSTOLE_JSON_STRUCT(QuestionRequest::Question, header, text, options, isMultiSelect)
SYSTOLE_JSON_STRUCT(QuestionRequest, questions)
SYSTOLE_JSON_ENUM(FormField::Type, Text, Number, Integer, Boolean, Choice, Choices)
SYSTOLE_JSON_STRUCT(FormField::Option, value, title)
SYSTOLE_JSON_STRUCT(FormField, name, title, description, type, isRequired, format, minimum, maximum, options,
                    initial)
SYSTOLE_JSON_STRUCT(ElicitationRequest, server, message, fields, url)
SYSTOLE_JSON_STRUCT(ApprovalRequest, id, subject, asker, revision)
SYSTOLE_JSON_STRUCT(HunkRewrite, file, hunk, lines)
SYSTOLE_JSON_STRUCT(Answer, requestId, approved, hunks, note, rules, mode, answers, rewrites, comments, keeps,
                    later, revision, formValues)

// Events of a turn.
SYSTOLE_JSON_ENUM(EndReason, Completed, MaxTurns, BlockingLimit, PromptTooLong, AbortedStreaming,
                  AbortedTools, ModelFailed, ImageError, HookStopped, PromptRefused, StopHookPrevented,
                  TokenBudgetStop, OutputLimitExhausted, BudgetExhausted, StorageFailed)
SYSTOLE_JSON_ENUM(Delta::Kind, Text, Thinking)
SYSTOLE_JSON_ENUM(CommandAnswered::Kind, Table, Markdown, Error)
SYSTOLE_JSON_STRUCT(TurnResult, end, detail, error, canResume)
SYSTOLE_JSON_EMPTY(TurnStarted)
SYSTOLE_JSON_STRUCT(TurnEnded, turnResult, steps, lastStop, superseded)
SYSTOLE_JSON_EMPTY(ResponseStarted)
SYSTOLE_JSON_EMPTY(ResponseDiscarded)
SYSTOLE_JSON_STRUCT(Delta, block, kind, text)
SYSTOLE_JSON_STRUCT(RawEvent, json)
SYSTOLE_JSON_STRUCT(MessageRecorded, message)
SYSTOLE_JSON_STRUCT(BoundaryRecorded, boundary)
SYSTOLE_JSON_STRUCT(RetryScheduled, wait, forSideQuestion)
SYSTOLE_JSON_STRUCT(Summarising, underWay)
SYSTOLE_JSON_STRUCT(FellBack, from, to, error)
SYSTOLE_JSON_STRUCT(QueueChanged, prompts)
SYSTOLE_JSON_STRUCT(PromptsReturned, prompts)
SYSTOLE_JSON_STRUCT(CommandAnswered, command, text, kind)
SYSTOLE_JSON_STRUCT(SideQuestionPending, question)

// Events of tool calls and hooks.
SYSTOLE_JSON_ENUM(ToolKind, Read, Search, Edit, Command, Todo, Plan, Question, Skill, Agent, Team, Web, Mcp,
                  Other)
SYSTOLE_JSON_ENUM(HookEvent, SessionStart, SessionEnd, UserPromptSubmit, PreToolUse, PermissionRequest,
                  PostToolUse, PostToolUseFailure, Notification, PreCompact, PostCompact, SubagentStart,
                  SubagentStop, Stop, TaskCompleted, TeammateIdle)
SYSTOLE_JSON_STRUCT(ToolQueued, callId, name, kind, subject, purpose, input)
SYSTOLE_JSON_STRUCT(PermissionDecided, callId, verdict, input)
SYSTOLE_JSON_STRUCT(PermissionDenied, call, rules, sandboxProblem)
SYSTOLE_JSON_STRUCT(ToolStarted, callId)
SYSTOLE_JSON_STRUCT(ToolWaiting, callId, lines, summary)
SYSTOLE_JSON_STRUCT(ToolProgress, callId, tail)
SYSTOLE_JSON_STRUCT(ToolFinished, callId, report, text)
SYSTOLE_JSON_STRUCT(ApprovalRequested, request)
SYSTOLE_JSON_STRUCT(ReviewRevised, requestId, review, revision)
SYSTOLE_JSON_STRUCT(CommentsChanged, requestId, comments)
SYSTOLE_JSON_STRUCT(ApprovalClosed, requestId)
SYSTOLE_JSON_STRUCT(TodosChanged, todos, isUpdate)
SYSTOLE_JSON_STRUCT(HookStarted, run, event, label)
SYSTOLE_JSON_STRUCT(HookFinished, run, succeeded, output, messages)
SYSTOLE_JSON_STRUCT(SubagentEvent, parentCallId, event)

// Events of changes.
SYSTOLE_JSON_STRUCT(ChangeHistoryUpdated, revision, turn, session, observed, latestPath)
SYSTOLE_JSON_STRUCT(DraftChecked, problem)
SYSTOLE_JSON_STRUCT(DraftChanged, changes, files, isTooLarge)
SYSTOLE_JSON_STRUCT(ModeSwitchBlocked, wanted)
SYSTOLE_JSON_EMPTY(DraftDiscarded)
SYSTOLE_JSON_STRUCT(CheckProgress, tail)
SYSTOLE_JSON_STRUCT(Rewound, id, rewind)

// Teammates and attempts.
SYSTOLE_JSON_ENUM(TeammateStatus::State, Working, Merging, Done, Stopped, Failed)
SYSTOLE_JSON_STRUCT(CheckResult, exitCode, duration, output, report)
SYSTOLE_JSON_STRUCT(AttemptResult, model, checkCommand, answer, check)
SYSTOLE_JSON_STRUCT(TeammateStatus, name, description, state, detail, dollars, duration, attempt)
SYSTOLE_JSON_STRUCT(AttemptFiles, name, paths)
SYSTOLE_JSON_STRUCT(TeammateEvent, name, event)
SYSTOLE_JSON_STRUCT(TeamChanged, members)

// Terminals and the viewer.
SYSTOLE_JSON_ENUM(TerminalFrame::Cursor, Hidden, Block, Underline, Bar)
SYSTOLE_JSON_STRUCT(CellStyle, foreground, background, isBold, isItalic, isUnderlined, isStruckOut,
                    isReversed)
SYSTOLE_JSON_STRUCT(CellRun, text, cells, isWide, style)
SYSTOLE_JSON_STRUCT(TerminalLine, runs, wraps)
SYSTOLE_JSON_STRUCT(TerminalFrame, oldestLine, screenLine, scrolledOut, screen, cursorRow, cursorColumn,
                    cursor, wantsMouse, isAlternateScreen, program)
SYSTOLE_JSON_STRUCT(TerminalKey, key, modifiers, text)
SYSTOLE_JSON_STRUCT(TerminalPaste, text)
SYSTOLE_JSON_STRUCT(TerminalMouse, row, column, button, isPressed, modifiers)
SYSTOLE_JSON_STRUCT(TerminalSize, rows, columns)
SYSTOLE_JSON_STRUCT(TerminalInfo, id, place)
SYSTOLE_JSON_STRUCT(TerminalUpdated, id, frame)
SYSTOLE_JSON_STRUCT(TerminalEnded, id, exitCode)
SYSTOLE_JSON_STRUCT(TerminalFound, terminal)
SYSTOLE_JSON_STRUCT(UserCommandUpdated, id, command, output, report)
SYSTOLE_JSON_STRUCT(OutputGrew, outputId)
SYSTOLE_JSON_STRUCT(FileContent, path, name, text, place)
SYSTOLE_JSON_STRUCT(OutputPart, lines, openLine, nextOffset, hasMore)

// Events of the session's status.
SYSTOLE_JSON_ENUM(Grant::Kind, Hook, AllowRule, Folder, Setting, SkillCommand, McpServer, Job)
SYSTOLE_JSON_ENUM(FolderTrust::State, Trusted, Undecided, Declined)
SYSTOLE_JSON_ENUM(McpStatus::State, Starting, Ready, Failed, NeedsSignIn, Untrusted, Off)
SYSTOLE_JSON_STRUCT(Grant, kind, trigger, text, place, digest, isNew)
SYSTOLE_JSON_STRUCT(FolderTrust, state, grants)
SYSTOLE_JSON_STRUCT(McpStatus, name, state, target, place, isRemovable, problem, protocol, tools, log,
                    offersSignIn, isSignedIn, resources, toolTokens, isHeld, signInAddress)
SYSTOLE_JSON_STRUCT(BackgroundJob, id, command, isSubagent, port)
SYSTOLE_JSON_STRUCT(Warning, text)
SYSTOLE_JSON_STRUCT(HistoryLoaded, events)
SYSTOLE_JSON_STRUCT(ComposerStateLoaded, unsent)
SYSTOLE_JSON_STRUCT(JobsChanged, jobs)
SYSTOLE_JSON_STRUCT(UsageChanged, usageTotals)
SYSTOLE_JSON_STRUCT(ContextMeasured, tokens, window, windowIsGuessed)
SYSTOLE_JSON_STRUCT(BranchChanged, branch)
SYSTOLE_JSON_STRUCT(ModelChanged, model, effort, providers)
SYSTOLE_JSON_STRUCT(ModeChanged, mode)
SYSTOLE_JSON_STRUCT(Titled, title)
SYSTOLE_JSON_STRUCT(PromptSuggested, text)
SYSTOLE_JSON_STRUCT(TrustChecked, trust)
SYSTOLE_JSON_STRUCT(SandboxChecked, enabled, problem)
SYSTOLE_JSON_STRUCT(McpChanged, servers)
SYSTOLE_JSON_STRUCT(Remembered, note)
SYSTOLE_JSON_STRUCT(Event, time, data)

// Requests.
SYSTOLE_JSON_ENUM(Delivery, Queued, Now)
SYSTOLE_JSON_STRUCT(request::Submit, prompt, delivery)
SYSTOLE_JSON_STRUCT(request::Unqueue, prompt)
SYSTOLE_JSON_EMPTY(request::SendQueuedNow)
SYSTOLE_JSON_STRUCT(request::SaveComposerState, state)
SYSTOLE_JSON_EMPTY(request::Stop)
SYSTOLE_JSON_STRUCT(request::StopJob, id)
SYSTOLE_JSON_EMPTY(request::RetryNow)
SYSTOLE_JSON_EMPTY(request::RaiseSpendingCap)
SYSTOLE_JSON_STRUCT(request::Decide, answer)
SYSTOLE_JSON_STRUCT(request::SaveProgress, requestId, revision, update)
SYSTOLE_JSON_STRUCT(request::SetModel, model)
SYSTOLE_JSON_STRUCT(request::SetEffort, effort)
SYSTOLE_JSON_STRUCT(request::SetFastMode, isOn)
SYSTOLE_JSON_STRUCT(request::SetMode, mode)
SYSTOLE_JSON_EMPTY(request::ReloadSettings)
SYSTOLE_JSON_STRUCT(request::RestartMcpServer, name)
SYSTOLE_JSON_STRUCT(request::SignInToMcpServer, name)
SYSTOLE_JSON_STRUCT(request::SignOutOfMcpServer, name)
SYSTOLE_JSON_EMPTY(request::AwaitSideJobs)
SYSTOLE_JSON_EMPTY(request::InspectContext)
SYSTOLE_JSON_STRUCT(request::Export, title)
SYSTOLE_JSON_EMPTY(request::ListFiles)
SYSTOLE_JSON_STRUCT(request::ViewFile, name)
SYSTOLE_JSON_STRUCT(request::ReadOutput, outputId, offset)
SYSTOLE_JSON_STRUCT(request::ForwardPort, jobId, port)
SYSTOLE_JSON_STRUCT(request::RunCommand, command)
SYSTOLE_JSON_STRUCT(request::OpenTerminal, size, isDark)
SYSTOLE_JSON_STRUCT(request::SendToTerminal, id, input)
SYSTOLE_JSON_STRUCT(request::CloseTerminal, id)
SYSTOLE_JSON_EMPTY(request::ListCommands)
SYSTOLE_JSON_EMPTY(request::ListRewindPoints)
SYSTOLE_JSON_STRUCT(request::PlanRewind, pointId, withJobs)
SYSTOLE_JSON_STRUCT(request::RewindTo, pointId, conversation, planId, selected, returnsPrompt)
SYSTOLE_JSON_STRUCT(request::RevertHunk, revision, isOfTurn, path, hunk)
SYSTOLE_JSON_EMPTY(request::ReviewDraft)
SYSTOLE_JSON_EMPTY(request::DiscardDraft)
SYSTOLE_JSON_STRUCT(request::ReviewWorkingTree, base)
SYSTOLE_JSON_EMPTY(request::FindBaseBranch)
SYSTOLE_JSON_STRUCT(request::ExplainHunk, requestId, file, hunk)
SYSTOLE_JSON_STRUCT(request::ReviewWithModel, requestId)
SYSTOLE_JSON_EMPTY(request::SuggestChecks)
SYSTOLE_JSON_STRUCT(request::RunCheck, selection, command)
SYSTOLE_JSON_STRUCT(request::PrepareCommit, selection)
SYSTOLE_JSON_STRUCT(request::ProposeCommitMessage, offerId)
SYSTOLE_JSON_STRUCT(request::Commit, offerId, message, newBranch, shownBranch)
SYSTOLE_JSON_EMPTY(request::Push)
SYSTOLE_JSON_EMPTY(request::OpenPullRequest)
SYSTOLE_JSON_ENUM(request::StopReviewWork::Work, Check, ModelReview, Git)
SYSTOLE_JSON_STRUCT(request::StopReviewWork, work)
SYSTOLE_JSON_STRUCT(request::LoadTeammateChat, name)
SYSTOLE_JSON_STRUCT(request::TellTeammate, name, prompt)
SYSTOLE_JSON_STRUCT(request::StartAttempts, prompt, models, checkCommand)
SYSTOLE_JSON_STRUCT(request::ReadAttempt, name)
SYSTOLE_JSON_STRUCT(request::TakeAttempts, files, conversation)
SYSTOLE_JSON_STRUCT(request::CheckWorkspace, command)
SYSTOLE_JSON_STRUCT(request::Close, reason)

// Replies.
SYSTOLE_JSON_ENUM(DialogWanted, Rewind, Permissions, Mcp, Memory, SetUp)
SYSTOLE_JSON_ENUM(CacheMiss::Cause, FirstRequest, Boundary, Rewind, Expired, NothingCached, Unknown)
SYSTOLE_JSON_EMPTY(Done)
SYSTOLE_JSON_STRUCT(OtherSessionWanted, fresh, id)
SYSTOLE_JSON_STRUCT(Submitted, dialog, otherSession)
SYSTOLE_JSON_STRUCT(SlashCommand::Help, usage, meaning)
SYSTOLE_JSON_STRUCT(ModelReviewResult, findings, remainder)
SYSTOLE_JSON_STRUCT(CommitOffer, id, branch, files, leftOut)
SYSTOLE_JSON_STRUCT(Committed, commit, branch, remote, pullRequestProgram, warning)
SYSTOLE_JSON_STRUCT(ContextUse::Part, name, tokens)
SYSTOLE_JSON_STRUCT(ContextUse, parts, total, window, thresholds)
SYSTOLE_JSON_STRUCT(CacheMiss, time, tokens, cause, boundary, pause)
SYSTOLE_JSON_STRUCT(LoadedInstruction, file, scope, tokens)
SYSTOLE_JSON_STRUCT(ContextReport, context, usageTotals, cap, lastMiss, instructions)

} // namespace systole::codec
