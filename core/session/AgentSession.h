#pragma once

#include "core/agents/Subagents.h"
#include "core/assist/SideJobs.h"
#include "core/assist/SideQuestion.h"
#include "core/calls/ApprovalQueue.h"
#include "core/commands/McpHub.h"
#include "core/context/LayeredCompactor.h"
#include "core/loop/QueryLoop.h"
#include "core/memory/MemoryService.h"
#include "core/protocol/ContextReport.h"
#include "core/protocol/SlashCommand.h"
#include "core/session/DeltaCoalescer.h"
#include "core/session/DraftController.h"
#include "core/session/PromptBuilder.h"
#include "core/session/Rewinder.h"
#include "core/session/SessionModel.h"
#include "core/session/SessionPermissions.h"
#include "core/session/SlashCommandHandler.h"
#include "core/session/StatusReporter.h"
#include "core/store/ComposerStateFile.h"
#include "core/tools/BuiltInTools.h"

namespace systole {

/// All of a session that lives on its worker thread. QueryEngine is its face to the other threads.
class AgentSession : public QObject
{
    Q_OBJECT

public:
    explicit AgentSession(const SessionSetup &setup);
    ~AgentSession() override;

    /// Reports the history, and what the user should know before the first prompt.
    void open();

    /// Stops the work, and runs the SessionEnd hooks. Then only the destructor is left to call.
    QFuture<HookOutcome> close(const QString &reason);

    QueryLoop &loop() { return m_loop; }
    SessionModel &model() { return m_model; }
    const SmallModel &smallModel() const { return m_smallModel; }
    McpHub &mcp() { return m_mcp; }
    SessionPermissions &permissions() { return m_permissions; }
    DraftController &drafting() { return m_drafts; }
    const Rewinder &rewinder() const { return m_rewinder; }

    /// A prompt, or a slash command.
    void submit(Prompt prompt, Delivery delivery);
    void keepUnsent(const ComposerState &unsent);
    void stop();
    void stopJob(const QString &id);
    void retryNow();
    void decide(const Decision &decision);
    QFuture<Result<void>> rewind(const RewindChoice &choice);

    ContextReport inspect() const;
    QFuture<Result<void>> exportTo(const QString &path, const QString &title);

    /// The custom ones, as they are on disk now.
    QList<SlashCommand::Help> commands();

    /// Those that the model could find.
    QFuture<QStringList> projectFiles();

    /// A rewind of one hunk of a change that was applied. If it fails, a warning says why.
    void revert(const FileChange &change, int hunk);

    /// After the spending cap has paused the work: allows as much again, and goes on.
    void raiseCapAndGoOn();

signals:
    void eventEmitted(const systole::Event &event);

private:
    ToolEnvironment tools();
    ToolServices toolServices();
    QueryDeps loopDeps();
    QFuture<TurnContext> buildContext();
    QList<Message> collectReminders();
    bool isAtWork() const { return !m_loop.isIdle() || !m_subagents.isIdle(); }
    void resumeWithReports();
    void notifyOnceIdle();
    SideRequest::Parts sideParts();
    SmallModel::Parts smallModelParts();
    QueryConfig config() const;
    void returnAttachments(const Prompt &prompt);
    Result<void> readinessFor(const Prompt &prompt);
    void recordChoice();
    void connectParts();
    void applySettings(const Project &project, bool isNewlyTrusted);
    void afterRewind(const Rewound &rewound, const RewindChoice &choice, const RewindPoint &point);
    void adoptExtensions(const Project &project);
    void report(const EventData &data);
    void react(const EventData &data);

    const SessionSetup m_setup;
    Settings m_settings;
    SystemClock m_clock;
    SessionSandbox m_sandbox;
    SessionPermissions m_permissions;
    ToolRegistry m_registry;
    DraftWorkspace m_workspace;
    std::unique_ptr<ModelClient> m_client;
    std::unique_ptr<ModelClient> m_sideClient;
    SessionModel m_model;
    ComposerStateFile m_unsent;
    bool m_unsentIsKept = true;
    int m_turnsEnded = 0;
    SeenFiles m_seenFiles;
    Transcript m_transcript;
    Shell m_shell;
    Checkpoints m_checkpoints;
    QThreadPool m_pool; ///< Waits for its tasks as it goes, so all that they use stands above it.
    DeltaCoalescer m_coalescer;
    GuardedRunner m_runner;
    HookRunner m_hooks;
    Skills m_skills;
    PromptBuilder m_promptBuilder;
    Rewinder m_rewinder;
    QFuture<Result<void>> m_rewinding = readyFuture(Result<void>());
    SideQuestion m_sideQuestion;
    SmallModel m_smallModel;
    SideJobs m_sideJobs;
    MemoryService m_memory;
    McpHub m_mcp;
    ApprovalQueue m_approvals;
    Subagents m_subagents;
    LayeredCompactor m_compactor;
    QueryLoop m_loop;
    SlashCommandHandler m_commands;
    DraftController m_drafts;
    StatusReporter m_status; ///< It goes first, since the others still end jobs as they go.
};

} // namespace systole
