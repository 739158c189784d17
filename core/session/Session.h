#pragma once

#include "core/context/LayeredCompactor.h"
#include "core/loop/QueryLoop.h"
#include "core/session/ApprovalQueue.h"
#include "core/session/Aside.h"
#include "core/session/Briefer.h"
#include "core/session/CommandRunner.h"
#include "core/session/DeltaCoalescer.h"
#include "core/session/Drafting.h"
#include "core/session/Inspection.h"
#include "core/session/LivePolicy.h"
#include "core/session/McpHub.h"
#include "core/session/Remembering.h"
#include "core/session/Rewinder.h"
#include "core/session/SessionModel.h"
#include "core/session/SideJobs.h"
#include "core/session/SlashCommand.h"
#include "core/session/StatusReporter.h"
#include "core/session/Subagents.h"
#include "core/session/UnsentPrompt.h"

namespace systole {

/// All of a session that lives on its worker thread. QueryEngine is its face to the other threads.
class Session : public QObject
{
    Q_OBJECT

public:
    explicit Session(const SessionSetup &setup);
    ~Session() override;

    /// Reports the history, and what the user should know before the first prompt.
    void open();

    /// Stops the work, and runs the SessionEnd hooks. Then only the destructor is left to call.
    QFuture<HookOutcome> close(const QString &reason);

    QueryLoop &loop() { return m_loop; }
    SessionModel &model() { return m_model; }
    const SmallModel &smallModel() const { return m_smallModel; }
    McpHub &mcp() { return m_mcp; }
    LivePolicy &permissions() { return m_permissions; }
    Drafting &drafting() { return m_drafting; }
    const Rewinder &rewinder() const { return m_rewinder; }

    /// A prompt, or a slash command.
    void submit(Prompt prompt, Delivery delivery);
    void keepUnsent(const Unsent &unsent);
    void stop();
    void stopJob(const QString &id);
    void retryNow();
    void decide(const Decision &decision);
    QFuture<Result<void>> rewind(const RewindChoice &choice);

    Inspection inspect() const;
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
    void happened(const systole::Event &event);

private:
    ToolEnvironment tools();
    ToolServices toolServices();
    QueryDeps loopDeps();
    QFuture<Briefing> brief();
    QList<Message> gatherNews();
    bool isAtWork() const { return !m_loop.isIdle() || !m_subagents.isIdle(); }
    void takeUpReports();
    void notifyOnceIdle();
    SideRequest::Parts sideParts();
    SmallModel::Parts smallModelParts();
    QueryConfig config() const;
    void returnAttachments(const Prompt &prompt);
    Result<void> readinessFor(const Prompt &prompt);
    void recordChoice();
    void connectParts();
    void adopt(const Project &project, bool isNewlyTrusted);
    void afterRewind(const Rewound &rewound, const RewindChoice &choice, const RewindPoint &point);
    void adoptExtensions(const Project &project);
    void report(const EventData &data);
    void react(const EventData &data);

    const SessionSetup m_setup;
    Settings m_settings;
    SystemClock m_clock;
    Confiner m_confiner;
    LivePolicy m_permissions;
    ToolRegistry m_registry;
    DraftWorkspace m_workspace;
    std::unique_ptr<ModelClient> m_client;
    std::unique_ptr<ModelClient> m_sideClient;
    SessionModel m_model;
    UnsentPrompt m_unsent;
    bool m_unsentIsKept = true;
    int m_turnsEnded = 0;
    SeenFiles m_seenFiles;
    Transcript m_transcript;
    Shell m_shell;
    Checkpoints m_checkpoints;
    QThreadPool m_pool; ///< Waits for its tasks as it goes, so all that they use stands above it.
    DeltaCoalescer m_coalescer;
    CommandLauncher m_launcher;
    HookRunner m_hooks;
    Skills m_skills;
    Briefer m_briefer;
    Rewinder m_rewinder;
    QFuture<Result<void>> m_rewinding = readyFuture(Result<void>());
    Aside m_aside;
    SmallModel m_smallModel;
    SideJobs m_sideJobs;
    Remembering m_remembering;
    McpHub m_mcp;
    ApprovalQueue m_approvals;
    Subagents m_subagents;
    LayeredCompactor m_compactor;
    QueryLoop m_loop;
    CommandRunner m_commands;
    Drafting m_drafting;
    StatusReporter m_status; ///< It goes first, since the others still end jobs as they go.
};

} // namespace systole
