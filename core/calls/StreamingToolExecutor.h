#pragma once

#include "core/calls/PermissionCheck.h"
#include "core/protocol/ToolEvent.h"

#include <QHash>

#include <deque>

namespace systole {

/// Runs the tool calls of one response. Read-only calls start as they arrive, and run concurrently. Other
/// calls wait until the response is complete, so that a retry never repeats a side effect. A call that may
/// change something runs alone and in order.
class StreamingToolExecutor : public QObject
{
    Q_OBJECT

public:
    static constexpr int maxConcurrentCalls = 10;

    /// Returns a result as it should be recorded. `callsLeft` includes the call of this result.
    using ResultLimiter = std::function<ToolOutput(const ToolOutput &output, int callsLeft)>;

    explicit StreamingToolExecutor(const ToolEnvironment &environment);
    /// Withdraws the questions that are still open.
    ~StreamingToolExecutor() override;

    void add(const ToolCall &sent);
    /// Adds a call that an earlier run has finished. Its outcome decides whether later calls are skipped.
    void addFinished(const ToolCall &call, const CallReport &report);

    /// Declares that no more calls follow, and starts yielding results. finished() follows the last result.
    void completeResponse(const ResultLimiter &limiter = {});

    /// Stops the running calls and skips the rest. Every call still gets a result.
    void stop();

    /// Stops the running calls without yielding any result. Use this when the response is discarded.
    void discard();

    /// Returns the hook's reason if a hook has ended the turn.
    const std::optional<QString> &hookStop() const { return m_hookStop; }
    bool hasAskedUser() const { return !m_questionIds.isEmpty(); }

signals:
    void eventEmitted(const systole::ToolEvent &event);
    /// Emitted once for each call, in call order, with a message that holds the call's result.
    void yielded(const systole::Message &result);
    void finished();

private:
    struct Slot {
        /// A command is OnTrial from its end until its changes have been judged.
        enum class State { Queued, Executing, OnTrial, Completed, Yielded };

        ToolCall call;
        ToolKind kind = ToolKind::Other;
        Invocation invocation;
        State state = State::Queued;
        bool runsAlone = false;
        Milliseconds startTime{};
        std::optional<CheckedCall> checked;
        std::unique_ptr<AsyncMutex::Lock> lock;
        QString approvalNote;
        QStringList hookContext;
        ToolOutput output;
    };
    using Slots = QList<Slot *>;

    void advance();
    void startWhatCanRun();
    void yieldCompleted();
    std::optional<QString> reasonToSkip(const Slot &slot) const;
    Slots groupFrom(std::size_t index);

    void checkEach(const Slots &group, qsizetype index);
    void admit(Slot &slot, const Result<CheckedCall> &checked);
    void runEdits(const Slots &group);
    void askThenRun(Slot &slot);
    void evaluateAgain(Slot &slot, const QString &checkpointProblem);
    void runInTurn(Slot &slot);
    void run(Slot &slot);
    void holdOnTrial(Slot &slot, const ToolOutput &output);
    void judgeTrial();
    void concludeTrial(const Slots &held, const TrialOutcome &outcome);
    TrialJudge::Case trialCaseOf(const Slots &held);
    Approvals::Pending ask(const ApprovalRequest::Subject &subject);
    std::optional<PendingCalls> pendingCalls(const QString &questionId) const;
    void withdrawQuestions();
    bool waitsForDraft();
    void conclude(Slot &slot, const ToolOutput &output);
    void runNextHooks();
    void applyHookResult(Slot &slot, const HookOutcome &hooks);
    void complete(Slot &slot, const ToolOutput &output);

    ToolEnvironment m_environment;
    std::deque<Slot> m_slots; ///< A deque keeps references to slots valid as it grows.
    std::size_t m_yielded = 0;
    ResultLimiter m_limiter;
    bool m_responseComplete = false;
    bool m_finished = false;
    std::stop_source m_stop;
    std::optional<QString> m_hookStop;
    /// The calls that wait for their after-tool hooks. The hooks run for one call at a time, so that two
    /// formatters never write to a file at once.
    QList<std::pair<Slot *, ToolOutput>> m_awaitingHooks;
    QStringList m_questionIds;
    bool m_isWaitingForDraft = false;
    Slots m_onTrial; ///< The commands that share m_environment.trial, so that they need one review.
    bool m_isJudgingTrial = false;
    std::optional<Activity::Token> m_token;
};

} // namespace systole
