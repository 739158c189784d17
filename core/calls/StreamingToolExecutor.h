#pragma once

#include "core/calls/PermissionCheck.h"
#include "core/protocol/ToolEvent.h"

#include <QHash>

#include <deque>

namespace systole {

/// Runs the tool calls of one response. Calls that only look start as they arrive, side by side. Any other
/// waits until the response is complete, so a retry never repeats a side effect, and if it may change
/// something it runs alone and in order.
class StreamingToolExecutor : public QObject
{
    Q_OBJECT

public:
    static constexpr int maxConcurrentCalls = 10;

    /// Gives a result's text as it should be recorded. `callsLeft` counts this one.
    using Fit = std::function<QString(const ToolResult &result, int callsLeft)>;

    explicit StreamingToolExecutor(const ToolEnvironment &environment);
    /// Withdraws the questions that are still open.
    ~StreamingToolExecutor() override;

    void add(const ToolCall &call);

    /// No more calls follow, and their results are wanted. finished() comes after the last.
    void completeResponse(const Fit &fit = {});

    /// Ends what runs and skips the rest. Every call still gets a result.
    void stop();

    /// The response is void: ends what runs, and yields nothing.
    void discard();

    /// Set if a hook has ended the turn, with its reason.
    const std::optional<QString> &hookStop() const { return m_hookStop; }

signals:
    void eventEmitted(const systole::ToolEvent &event);
    /// A message with one result for every call, in the order of the calls.
    void yielded(const systole::Message &result);
    void finished();

private:
    struct Slot {
        enum class State { Queued, Executing, Completed, Yielded };

        ToolCall call;
        ToolKind kind = ToolKind::Other;
        Invocation invocation;
        State state = State::Queued;
        bool runsAlone = false;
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
    Approvals::Pending ask(const ApprovalRequest::Subject &subject);
    void withdrawQuestions();
    bool waitsForDraft();
    void conclude(Slot &slot, const ToolOutput &output);
    void runNextHooks();
    void applyHookResult(Slot &slot, const HookOutcome &hooks);
    void complete(Slot &slot, const ToolOutput &output);

    ToolEnvironment m_environment;
    std::deque<Slot> m_slots; ///< A deque, so that references to slots last.
    std::size_t m_yielded = 0;
    Fit m_fit;
    bool m_responseComplete = false;
    bool m_finished = false;
    std::stop_source m_stop;
    std::optional<QString> m_hookStop;
    QList<std::pair<Slot *, ToolOutput>>
        m_awaitingHooks; ///< One by one: two formatters must not share a file.
    QStringList m_questionIds;
    bool m_isWaitingForDraft = false;
    std::optional<Activity::Token> m_token;
};

} // namespace systole
