#pragma once

#include "core/agents/Subagents.h"
#include "core/assist/Classifier.h"
#include "core/assist/SideJobs.h"
#include "core/commands/McpHub.h"
#include "core/commands/SkillImprover.h"
#include "core/context/LayeredCompactor.h"
#include "core/memory/MemoryService.h"
#include "core/process/LastJobs.h"
#include "core/session/PromptBuilder.h"
#include "core/session/SlashCommandHandler.h"
#include "core/session/ToolHost.h"
#include "core/store/PendingCallsFile.h"
#include "core/team/Attempts.h"
#include "core/team/TeamCalls.h"
#include "core/tools/BuiltInTools.h"

namespace systole {

/// The agent that the user talks to. It owns the model, transcript, tools and turn runner, and supporting
/// services such as skills, memory, MCP servers, subagents and teammates.
class MainAgent : public QObject
{
    Q_OBJECT

public:
    /// The callbacks through which the agent queries the session's draft.
    struct DraftAccess {
        std::function<Result<void>()> readiness;
        std::function<QList<Message>()> takeReminders;
    };

    MainAgent(const SessionSetup &setup, ToolHost &host, DraftAccess draft);
    ~MainAgent() override;

    /// Loads the skills, and starts the MCP servers.
    void open();
    /// Runs the SessionStart hooks.
    void runStartHooks();
    /// Applies reloaded settings. With `isNewlyTrusted`, also runs the project's own SessionStart hooks.
    void applySettings(const Project &project, bool isNewlyTrusted);

    /// Returns the calls that waited for the user when the session was last open, if they can start again.
    std::optional<PendingCalls> takePendingCalls();
    void restart(const PendingCalls &pending);
    bool hasPendingCalls() const { return m_pendingQuestionId.has_value(); }

    /// Queues a prompt, or runs a slash command. A prompt that cannot be sent goes back to the user.
    Result<Submitted> submit(Prompt prompt, Delivery delivery);
    /// Fails in the cases in which submit() would hand the prompt back, and for a command.
    Result<void> startAttempts(const request::StartAttempts &wanted);
    /// Stops the turn, all subagents and teammates, and any side question or other request beside the
    /// conversation.
    void stop();
    void retryNow();
    /// Resumes work that the spending cap has paused. The new cap is the amount spent plus the configured
    /// cap.
    Result<void> raiseSpendingCap();

    /// Stops the agent permanently, so that a subagent's report cannot start another turn.
    void beginClosing();
    /// Stops the MCP servers, and records the subagent reports that the model has not seen. Call this after
    /// all work has ended. The future's value has no meaning.
    QFuture<bool> finishClosing();

    ContextReport inspect() const;
    /// Returns the custom slash commands, as they are on disk now.
    QList<SlashCommand::Help> commands();

    /// Returns the conversation as a request to which a side question can be added.
    Result<ModelRequest> sideConversation() const;
    SideRequest::Parts sideParts() { return {*m_client, m_host.clock, m_transcript}; }
    Subagent::Parts subagentParts();
    QueryConfig config() const;

    ToolEnvironment tools();
    Classifier &classifier() { return m_classifier; }
    Transcript &transcript() { return m_transcript; }
    TurnRunner &turns() { return m_turns; }
    SessionModel &model() { return m_model; }
    PromptBuilder &promptBuilder() { return m_promptBuilder; }
    Subagents &subagents() { return m_subagents; }
    Team &team() { return m_team; }
    Attempts &attempts() { return m_attempts; }
    McpHub &mcp() { return m_mcp; }
    const SmallModel &smallModel() const { return m_smallModel; }

signals:
    void eventEmitted(const systole::EventData &event);

private:
    void connectParts();
    ToolServices toolServices();
    QueryDeps loopDeps();
    Lead asLead();
    McpServer::UserAccess mcpUserAccess();
    std::optional<QFuture<Expanded>> expand(const QString &prompt, const std::stop_token &stop);
    SmallModel::Parts smallModelParts();

    QFuture<TurnContext> buildContext();
    QList<Message> collectReminders();
    std::optional<QFuture<bool>> reminderToAwait();
    Result<void> readinessFor(const Prompt &prompt) const;
    bool mayResume() const;
    void resumeWithReports();
    void applyExtensions(const Project &project);
    void recordChoice();
    void storePending(const PendingCalls &pending);
    void forgetPending();
    void notifyOnceIdle();
    void releaseServersIfIdle();
    void report(const EventData &event);

    const SessionSetup &m_setup;
    ToolHost &m_host;
    DraftAccess m_draft;
    std::optional<double> m_spendingCap;
    bool m_isClosing = false;
    PendingCallsFile m_pendingFile;
    /// Set while `m_pendingFile` is current. The id is empty until restarted calls have asked again.
    std::optional<QString> m_pendingQuestionId;
    int m_turnsEnded = 0;

    ToolRegistry m_registry;
    std::unique_ptr<ModelClient> m_client;
    std::unique_ptr<ModelClient> m_sideClient;
    SessionModel m_model;
    Transcript m_transcript;
    Classifier m_classifier;
    Skills m_skills;
    PromptBuilder m_promptBuilder;
    SideQuestion m_sideQuestion;
    SmallModel m_smallModel;
    SideJobs m_sideJobs;
    MemoryService m_memory;
    McpHub m_mcp;
    Subagents m_subagents;
    Team m_team;
    TeamCalls m_teamCalls;
    SkillImprover m_skillImprover;
    LastJobs m_lastJobs;
    LayeredCompactor m_compactor;
    TurnRunner m_turns;
    Attempts m_attempts;
    SlashCommandHandler m_slashCommands;
};

} // namespace systole
