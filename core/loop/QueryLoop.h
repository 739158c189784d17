#pragma once

#include "core/loop/LoopState.h"
#include "core/loop/PromptQueue.h"
#include "core/loop/Response.h"

namespace systole {

/// What happens to a prompt that is sent while the loop works.
enum class Delivery {
    Queued, ///< It goes with the next request.
    Now ///< It interrupts.
};

/// Takes a prompt through responses and tool calls to an End. Each step passes the phases below, and gives
/// the thread back to its event loop while it waits, so the stack never grows and commands get through at any
/// time.
class QueryLoop : public QObject
{
    Q_OBJECT

public:
    QueryLoop(Transcript &transcript, QueryDeps deps, QObject *parent = nullptr);

    bool isIdle() const { return m_activity == Activity::Idle; }
    bool runsTools() const { return m_activity == Activity::RunningTools; }
    const LoopState &state() const { return m_state; }

    /// `config` counts from the next turn that starts.
    void submit(const Prompt &prompt, const QueryConfig &config, Delivery delivery = Delivery::Queued);
    /// While idle: goes on without a new prompt. False if the model had the last word.
    bool resume(const QueryConfig &config);
    /// While idle: a turn that only compacts.
    void compact(const QString &focus, const QueryConfig &config);

    /// False if the model has been given it meanwhile.
    bool unqueue(const Prompt &prompt) { return m_queue.remove(prompt); }
    /// Sends what is queued without waiting for the current step.
    void sendQueuedNow();
    /// Counts from the next request, or at once in the wait for a retry.
    void switchModel(const ModelInfo &model);
    void stop();
    /// False if that question is not open.
    bool decide(const Decision &decision);
    void retryNow();

    /// The conversation as it would be sent now.
    ModelRequest request(const QueryConfig &config, const ModelInfo &model) const;

signals:
    void eventEmitted(const systole::EventData &event);
    /// Before each step: the model that it is for, with what its server tells.
    void modelDescribed(const systole::ModelInfo &model);

private:
    enum class Activity { Idle, Preparing, Streaming, RunningTools };
    enum class Interruption { None, Stop, SendNow };

    void beginTurn(const QueryConfig &config);
    void compactOnRequest(const QString &focus);
    void takePrompts();
    void admitFirst();
    void describeModel(CachePolicy cachePolicy, const std::function<void()> &then);
    void buildContext();

    void prepare(); // A
    void runLayers();
    void afterLayers(CompactionJob::Need need, const CompactionResult &result);
    void callModel(); // B
    void afterStream(const Reply &reply); // C
    void afterFailure(const ModelError &error);
    void concludeWithoutTools(const Reply &reply); // D
    void awaitTools(); // E
    void afterTools();
    void catchUpAndAdvance();
    void advanceTo(ContinueReason reason); // F

    void follow(const Resolution &resolution);
    void takeQueueAndAdvance(ContinueReason reason);
    void interrupt(Interruption how);
    void endTurn(const TurnResult &ending);

    void applyAdmission(const PromptQueue::Admission &admission);
    void recordResponse(const Message &message, Keep keep);
    void reportRecord(const Record &record);
    ContextLimits limits() const;
    CompactionJob compactionJob(CompactionJob::Need need) const;
    QFuture<PromptQueue::Admission> admitPrompts();
    std::optional<TurnResult> checkStorage();

    /// Goes on with the future's value, unless the turn has ended by then.
    template <typename T, typename Receiver>
    void await(const QFuture<T> &future, const Receiver &receiver)
    {
        m_activity = Activity::Preparing;
        whenFinished(future, this, m_turn.get_token(), receiver);
    }

    Transcript &m_transcript;
    const QueryDeps m_deps;
    PromptQueue m_queue;
    QueryConfig m_config;
    QueryConfig m_nextConfig;
    LoopState m_state;
    std::optional<ModelInfo> m_wantedModel;
    Activity m_activity = Activity::Idle;
    Interruption m_interruption = Interruption::None;
    std::stop_source m_turn;
    std::optional<StopReason> m_lastStop;
    std::optional<ModelError> m_withheldError;
    bool m_warnedOfTruncation = false;
    qint64 m_room = 0; ///< What the window had left for the newest response.
    LaterPtr<Response> m_response;
};

} // namespace systole
