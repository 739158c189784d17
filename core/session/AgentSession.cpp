#include "core/session/AgentSession.h"

#include "core/base/Overloaded.h"
#include "core/checkpoints/Retention.h"
#include "core/session/EventLog.h"
#include "core/session/Viewing.h"
#include "core/store/MarkdownExport.h"
#include "core/store/Replay.h"
#include "core/tools/Ripgrep.h"
#include "core/workspace/UndoJournal.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Converts a request handler's return value into the request's reply.
class Replier
{
public:
    Replier(SessionConnection::ReplyHandler onReply, QObject *context)
        : m_onReply(std::move(onReply))
        , m_context(context)
    {
    }

    void operator()(const Result<void> &result) const
    {
        m_onReply(result ? Result<ReplyValue>() : fail(result));
    }

    template <typename T>
    void operator()(const T &value) const
    {
        m_onReply(ReplyValue(value));
    }

    template <typename T>
    void operator()(const Result<T> &result) const
    {
        m_onReply(result ? Result<ReplyValue>(*result) : fail(result));
    }

    template <typename T>
    void operator()(const QFuture<T> &future) const
    {
        whenFinishedOrNow(future, m_context, *this);
    }

private:
    SessionConnection::ReplyHandler m_onReply;
    QObject *m_context;
};

} // namespace

AgentSession::AgentSession(const SessionSetup &setup)
    : m_setup(setup)
    , m_composerState(setup.locations, setup.plan.id, setup.plan.project.root)
    , m_host(m_setup)
    , m_agent(m_setup, m_host,
              {[this] { return m_drafts.readiness(); },
               [this] { return m_drafts.takeReminders() + m_userShell.takeReports(); }})
    , m_rewinder(m_agent.transcript(), m_host.workspace.project(), m_agent.tools())
    , m_userShell(m_agent.tools(), m_host.outputFolder, setup.locations.sessionFolder(setup.plan.id))
    , m_drafts({m_setup, m_host.workspace, m_host.permissions, m_agent.transcript(), m_agent.turns(),
                m_agent.tools(), std::bind_front(&UserShell::programInDraft, &m_userShell)})
    , m_reviews(m_setup, m_agent)
    , m_status(
          {m_agent.transcript(), m_agent.model(), m_agent.subagents(), m_agent.tools(), setup.interactive})
{
    connectParts();
}

AgentSession::~AgentSession()
{
    // These objects still emit signals while the members are destroyed.
    m_host.runner.disconnect(this);
    m_host.approvals.disconnect(this);
}

void AgentSession::connectParts()
{
    const auto warn = [this](const QString &text) { report(Warning{text}); };
    connect(&m_host.runner, &GuardedRunner::warned, this, warn);
    connect(&m_host.checkpoints, &Checkpoints::warned, this, warn);
    connect(&m_host.approvals, &Approvals::eventEmitted, this, [this](const ToolEvent &event) {
        std::visit([this](const auto &data) { report(data); }, event);
    });
    connect(&m_host.hooks, &HookRunner::started, this, &AgentSession::report);
    connect(&m_host.hooks, &HookRunner::finished, this, [this, warn](const HookFinished &hook) {
        report(hook);
        std::ranges::for_each(hook.messages, warn);
    });
    connect(&m_host.permissions, &SessionPermissions::eventEmitted, this, &AgentSession::report);
    connect(&m_agent, &MainAgent::eventEmitted, this, &AgentSession::report);
    connect(&m_drafts, &DraftController::eventEmitted, this, &AgentSession::report);
    connect(&m_status, &StatusReporter::eventEmitted, this, &AgentSession::report);
    connect(&m_userShell, &UserShell::eventEmitted, this, &AgentSession::report);
    connect(&m_userShell, &UserShell::reportAdded, this, &AgentSession::recordUserCommands);
    connect(&m_userShell, &UserShell::aboutToUseDraft, this, [this] {
        storeBeforeFirstPrompt({noteToModel(
            u"The user has run programs of their own in the draft. DraftDiff shows what it holds."_s)});
    });
    connect(&m_changes, &ChangeHistory::updated, this, &AgentSession::report);
    connect(&m_coalescer, &DeltaCoalescer::released, this, &AgentSession::eventEmitted);

    connect(&m_host.permissions, &SessionPermissions::reloaded, this, &AgentSession::applySettings);
    connect(&m_agent.attempts(), &Attempts::conversationAdopted, this, [this] { m_status.reportHistory(); });
    connect(&m_rewinder, &Rewinder::rewound, this, &AgentSession::afterRewind);
    const auto submit = [this](const QString &text) {
        std::ignore = m_agent.submit({text}, Delivery::Queued);
    };
    connect(&m_drafts, &DraftController::promptWritten, this, submit);
    connect(&m_reviews, &ReviewTools::promptWritten, this, submit);
    connect(&m_reviews.checks(), &CheckRunner::eventEmitted, this, &AgentSession::report);
    connect(&m_reviews.committer(), &Committer::attempted, &m_status, &StatusReporter::reportBranch);

    // Only the window shows the history of changes.
    if (!m_setup.interactive)
        return;
    connect(&m_host.writer, &ProjectWriter::written, &m_changes, &ChangeHistory::add);
    connect(&m_drafts, &DraftController::changesApplied, &m_changes, &ChangeHistory::add);
    connect(&m_status, &StatusReporter::changesApplied, &m_changes, &ChangeHistory::add);
    connect(&m_host.checkpoints, &Checkpoints::observed, &m_changes,
            [this](const ChangeSet &changes) { m_changes.add({changes, true}); });
}

void AgentSession::open()
{
    const SessionPlan &plan = m_setup.plan;
    const std::optional<PendingCalls> pending = m_agent.takePendingCalls();
    if (plan.kind == SessionChoice::Kind::Stored) {
        m_status.reportHistory(pending ? pending->callIds : QStringList());
        m_status.reportPastChanges();
        m_userShell.restoreReports();
        m_host.checkpoints.run(&ChangeRecorder::recoverAfterCrash);
    }
    if (m_setup.interactive) {
        m_unsent = plan.kind == SessionChoice::Kind::New ? m_composerState.inherit() : m_composerState.load();
        report(ComposerStateLoaded{m_unsent});
    }
    for (const QString &warning :
         plan.project.settings.warnings + UndoJournal::recover(m_setup.locations.undoJournals()))
        report(Warning{warning});
    m_host.pool.start(
        std::bind_front(trimStoredSessions, m_setup.locations.sessionFolder({}), u"output"_s, plan.id));

    m_agent.open();
    m_drafts.open();
    report(TrustChecked{plan.project.settings.trust});
    m_status.reportBranch();
    m_drafts.check();
    m_status.reportSandbox();
    if (m_setup.interactive)
        m_agent.model().prefetchInfo();
    m_agent.runStartHooks();
    if (pending)
        m_agent.restart(*pending);
}

void AgentSession::handle(const Request &data, const SessionConnection::ReplyHandler &onReply)
{
    using namespace request;
    const auto route = Overloaded{
        [this](const Submit &each) { return m_agent.submit(each.prompt, each.delivery); },
        [this](const Unqueue &each) -> Result<void> {
            if (!m_agent.turns().unqueue(each.prompt))
                return fail(ErrorKind::NotFound, tr("That message has gone to the model already."));
            return {};
        },
        [this](const SendQueuedNow &) { m_agent.turns().sendQueuedNow(); },
        [this](const SaveComposerState &each) {
            m_unsent = each.state;
            saveUnsentPrompts();
        },
        [this](const Stop &) {
            m_agent.stop();
            m_reviews.assistant().stopAll();
            m_userShell.stopCommands();
        },
        [this](const StopJob &each) {
            m_host.shell.stopForUser(each.id);
            m_agent.subagents().stopForUser(each.id);
            m_agent.team().stop(each.id);
        },
        [this](const RetryNow &) { m_agent.retryNow(); },
        [this](const RaiseSpendingCap &) { return m_agent.raiseSpendingCap(); },
        [this](const Decide &each) { return decide(each.answer); },
        [this](const SaveProgress &each) {
            return m_host.approvals.saveProgress(each.requestId, each.revision, each.update);
        },
        [this](const SetModel &each) { m_agent.model().choose(each.model); },
        [this](const SetEffort &each) { m_agent.model().setEffort(each.effort); },
        [this](const SetFastMode &each) { m_agent.model().setFastMode(each.isOn); },
        [this](const SetMode &each) { return m_drafts.setMode(each.mode); },
        [this](const ReloadSettings &) { m_host.permissions.reload(); },
        [this](const RestartMcpServer &each) { m_agent.mcp().restart(each.name); },
        [this](const SignInToMcpServer &each) { return m_agent.mcp().signIn(each.name); },
        [this](const SignOutOfMcpServer &each) { return m_agent.mcp().signOut(each.name); },
        [this](const AwaitSideJobs &) {
            return mapFuture(m_agent.smallModel().idle(), this, [](bool) { return Done(); });
        },
        [this](const InspectContext &) { return m_agent.inspect(); },
        [this](const Export &each) { return exportAs(each.title); },
        [this](const ListFiles &) { return projectFiles(); },
        [this](const ViewFile &each) { return viewFile(each.name); },
        [this](const ReadOutput &each) {
            return QtConcurrent::run(&m_host.pool, readOutput, m_host.outputFolder, each.outputId,
                                     each.offset);
        },
        [this](const ForwardPort &each) { return forwardPort(each); },
        [this](const RunCommand &each) { return m_userShell.run(each.command); },
        [this](const OpenTerminal &each) { return m_userShell.openTerminal(each); },
        [this](const SendToTerminal &each) { return m_userShell.sendToTerminal(each.id, each.input); },
        [this](const CloseTerminal &each) { m_userShell.closeTerminal(each.id); },
        [this](const ListCommands &) { return m_agent.commands(); },
        [this](const ListRewindPoints &) { return m_rewinder.points(); },
        [this](const PlanRewind &each) { return m_rewinder.plan(each.pointId, each.withJobs); },
        [this](const RewindTo &each) { return m_rewinder.rewind(each); },
        [this](const RevertHunk &each) { return revert(each); },
        [this](const ReviewDraft &) { return m_drafts.review(); },
        [this](const DiscardDraft &) {
            m_reviews.assistant().stopWorkFor(m_host.approvals.draftRecord());
            return m_drafts.discard();
        },
        [this](const ReviewWorkingTree &each) { return m_reviews.reviewWorkingTree(each.base); },
        [this](const FindBaseBranch &) { return m_reviews.findBaseBranch(); },
        [this](const ExplainHunk &each) {
            return m_reviews.assistant().explain(each.requestId, each.file, each.hunk);
        },
        [this](const ReviewWithModel &each) { return m_reviews.assistant().findFaults(each.requestId); },
        [this](const SuggestChecks &) { return m_reviews.checks().suggestions(); },
        [this](const RunCheck &each) { return m_reviews.checks().run(each.selection, each.command); },
        [this](const PrepareCommit &each) { return m_reviews.committer().prepare(each.selection); },
        [this](const ProposeCommitMessage &each) { return m_reviews.proposeCommitMessage(each.offerId); },
        [this](const Commit &each) { return m_reviews.committer().commit(each); },
        [this](const Push &) { return m_reviews.committer().push(); },
        [this](const OpenPullRequest &) { return m_reviews.committer().openPullRequest(); },
        [this](const StopReviewWork &each) { m_reviews.stop(each.work); },
        [this](const LoadTeammateChat &each) { return m_agent.team().reportHistory(each.name); },
        [this](const TellTeammate &each) { return m_agent.team().tell(each.name, each.prompt); },
        [this](const StartAttempts &each) { return m_agent.startAttempts(each); },
        [this](const ReadAttempt &each) { return m_agent.attempts().changesOf(each.name); },
        [this](const TakeAttempts &each) { return m_agent.attempts().take(each); },
        [this](const CheckWorkspace &each) { return m_reviews.checks().runOnWorkspace(each.command); },
        [this](const Close &each) { return close(each.reason); }};

    std::visit(
        [&route, reply = Replier(onReply, this)](const auto &each) {
            if constexpr (std::is_void_v<decltype(route(each))>) {
                route(each);
                reply(Done());
            } else {
                reply(route(each));
            }
        },
        data);
}

/// Waits for all work to end first, because a write that has changed files must be recorded in the
/// transcript.
QFuture<Done> AgentSession::close(const QString &reason)
{
    m_isClosing = true;
    m_drafts.cancelSwitch();
    m_userShell.close();
    m_agent.beginClosing();
    m_host.trials.dropAll();
    m_reviews.stopAll();
    return chainFuture(m_host.activity.whenIdle(), this, [this, reason](bool) {
        const QFuture<bool> agent = m_agent.finishClosing();
        return chainFuture(m_host.hooks.close(reason), this, [this, agent](const HookOutcome &) {
            return mapFuture(agent, this, [](bool) { return Done(); });
        });
    });
}

void AgentSession::applySettings(const Project &project, bool isNewlyTrusted)
{
    m_host.hooks.setHooks(project.hooks);
    m_host.checkpoints.run(&ChangeRecorder::setFolders, project.policy.workFolders);
    m_agent.applySettings(project, isNewlyTrusted);
    m_drafts.check();
    m_status.reportSandbox();
}

void AgentSession::report(const EventData &data)
{
    if (std::holds_alternative<RawEvent>(data) && !m_setup.reportRawEvents)
        return;
    m_coalescer.add({m_host.clock.now(), data});
    logEvent(m_setup.plan.id, data);

    if (std::holds_alternative<TurnStarted>(data)) {
        m_rewinder.forgetPlan();
        if (m_setup.interactive)
            m_changes.beginTurn();
    } else if (std::holds_alternative<TurnEnded>(data)) {
        m_status.reportBranch();
        m_drafts.noteTurnEnded();
        recordUserCommands();
    } else if (const auto *queue = std::get_if<QueueChanged>(&data); queue && m_setup.interactive) {
        if (!m_isClosing && std::exchange(m_queue, queue->prompts) != queue->prompts)
            saveUnsentPrompts();
    } else if (const auto *returned = std::get_if<PromptsReturned>(&data);
               returned && m_setup.interactive && !m_isClosing) {
        // A remote session may have no window that could save these prompts.
        m_unsent.draft = Prompt::joined(returned->prompts + QList{m_unsent.draft});
        saveUnsentPrompts();
    }
}

Result<int> AgentSession::forwardPort(const request::ForwardPort &wanted)
{
    const auto forwarded =
        wanted.jobId.isEmpty() ? Result<void>() : m_host.runner.forwardPort(wanted.jobId, wanted.port);
    return forwarded ? Result<int>(wanted.port) : fail(forwarded);
}

/// Queued prompts are stored too, and come back in the composer when the session is next opened.
void AgentSession::saveUnsentPrompts()
{
    ComposerState state = m_unsent;
    state.draft = Prompt::joined(m_queue + QList{state.draft});
    const auto saved = m_composerState.save(state);
    if (std::exchange(m_composerStateIsSaved, saved.has_value()) && !saved)
        report(Warning{tr("What you have not sent yet cannot be saved, and will be lost if you quit. %1")
                           .arg(saved.error().message)});
}

QFuture<Result<void>> AgentSession::decide(const Answer &answer)
{
    const auto review = m_host.approvals.reviewWithId(answer.requestId);
    const auto decision = m_host.approvals.decide(answer);
    if (!decision)
        return readyFuture<Result<void>>(fail(decision));
    if (review && review->git)
        return readyFuture(m_reviews.sendComments(answer.requestId, *decision));
    // A model's findings would come too late for a review that has ended.
    if (review && (decision->approved || !review->draft))
        m_reviews.assistant().stopWorkFor(m_host.approvals.recordFor(*review));
    if (review && review->draft)
        return m_drafts.decide(*decision);
    m_host.permissions.applyDecision(*decision);
    if (decision->approved)
        m_agent.classifier().resume();
    return readyFuture(decision->approved && decision->mode ? m_drafts.setMode(*decision->mode)
                                                            : Result<void>());
}

QFuture<QString> AgentSession::exportAs(const QString &title)
{
    const Transcript &transcript = m_agent.transcript();
    const QList<Event> history =
        replay(transcript.restored(transcript.records()), m_agent.tools().registry, m_host.workspace);
    return QtConcurrent::run(&m_host.pool, exportAsMarkdown, title, history);
}

QFuture<QStringList> AgentSession::projectFiles()
{
    const auto isHidden = [policy = m_host.permissions.policy()](const QString &path) {
        return isHiddenFromSearch(policy, path);
    };
    return listFiles({m_host.workspace, m_host.workspace.root(), isHidden, m_host.pool, this, {}});
}

QFuture<Result<FileContent>> AgentSession::viewFile(const QString &name)
{
    const auto read = [this, name](const QStringList &files) {
        return QtConcurrent::run(&m_host.pool, readNamedFile, name, std::cref(m_host.workspace), files);
    };
    // Listing the project is slow, and is needed only for a name that lacks its folders.
    return chainFuture(read({}), this, [this, read](const Result<FileContent> &file) {
        return file || file.error().kind != ErrorKind::NotFound ? readyFuture(file)
                                                                : chainFuture(projectFiles(), this, read);
    });
}

/// During a turn, the reports go with the next request instead.
void AgentSession::recordUserCommands()
{
    if (!m_agent.turns().isIdle() || m_agent.hasPendingCalls())
        return;
    const QList<Message> reports = m_userShell.takeReports();
    if (m_agent.transcript().records().isEmpty())
        storeBeforeFirstPrompt(reports);
    else
        m_agent.transcript().appendReminders(reports);
}

/// A session is stored with its first record. Without one, it could not be reopened, nor could its draft.
void AgentSession::storeBeforeFirstPrompt(const QList<Message> &notes)
{
    Transcript &transcript = m_agent.transcript();
    if (notes.isEmpty() || !transcript.records().isEmpty())
        return;
    transcript.appendReminders(notes);
    transcript.sync();
    report(Titled{titleWithoutPrompt()});
}

QFuture<Result<void>> AgentSession::revert(const request::RevertHunk &wanted)
{
    const auto change = m_changes.find(wanted);
    return change ? m_rewinder.revert(*change, wanted.hunk) : readyFuture<Result<void>>(fail(change));
}

void AgentSession::afterRewind(const Rewound &rewound, const RewindPoint &point, bool returnsPrompt)
{
    if (!rewound.rewind.conversation) {
        report(rewound);
        return;
    }
    if (point.lastRecord.isEmpty())
        m_agent.promptBuilder().startOver();
    m_status.reportHistory();
    if (returnsPrompt && !point.prompt.isEmpty())
        report(PromptsReturned{{point.prompt}});
}

} // namespace systole
