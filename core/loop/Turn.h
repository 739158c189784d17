#pragma once

#include "core/loop/LoopState.h"
#include "core/loop/PromptQueue.h"

namespace systole {

/// Holds the settings and state of the current turn, and the steps that TurnRunner and QueryLoop share.
class Turn : public QObject
{
    Q_OBJECT

public:
    /// Why the turn is being cut short. After SendNow, a new turn starts with the queued prompts.
    /// After Suspend, the calls that wait for the user get no result, so that a later run can start them
    /// again.
    enum class Interruption { None, Stop, SendNow, Suspend };

    Turn(Transcript &transcript, const QueryDeps &deps, PromptQueue &queue);

    /// Resets the state for a new turn, and marks the session as busy.
    void begin(const QueryConfig &newConfig);
    /// Ends the turn, and cancels everything that it still waits for.
    void end();
    bool isRunning() const { return m_token.has_value(); }
    std::stop_token stopToken() const { return m_stop.get_token(); }

    /// Calls `receiver` with the future's value from the event loop, unless the turn has ended by then.
    template <typename T, typename Receiver>
    void await(const QFuture<T> &future, const Receiver &receiver)
    {
        whenFinished(future, this, stopToken(), receiver);
    }

    /// Works like await(), but calls `receiver` immediately if the value is already available.
    template <typename T, typename Receiver>
    void awaitOrNow(const QFuture<T> &future, const Receiver &receiver)
    {
        if (future.isResultReadyAt(0))
            receiver(future.result());
        else
            await(future, receiver);
    }

    /// Fetches the model's details from its server. Pass the result to useModel().
    QFuture<Description> describeModel(CachePolicy cachePolicy) const;
    /// Stores the model's details. If `model` holds an error, returns the result that ends the turn.
    std::optional<TurnResult> useModel(const Description &model);

    /// Records the queued prompts. Pass the result to applyAdmission().
    QFuture<PromptQueue::Admission> recordPrompts();
    /// Warns of a refused prompt, and takes up any token budget that a recorded prompt asks for.
    void applyAdmission(const PromptQueue::Admission &admission);

    /// Returns the conversation as it would be sent now.
    ModelRequest request(const QueryConfig &withConfig, const ModelInfo &model) const;
    CompactionJob compactionJob(CompactionJob::Need need) const;
    ContextLimits limits() const;

    // Each of these functions returns why the turn has to end, or std::nullopt if the turn can continue.
    std::optional<TurnResult> checkSpending() const;
    std::optional<TurnResult> checkStorage();

    QueryConfig config;
    LoopState state;
    std::optional<ModelInfo> wantedModel; ///< The model that the user has picked for the next request.
    std::optional<StopReason> lastStop;
    Interruption interruption = Interruption::None;
    bool hasWarnedOfTruncation = false; ///< True once the user knows that the server seems to drop messages.

signals:
    void eventEmitted(const systole::EventData &event);
    void modelDescribed(const systole::ModelInfo &model);

private:
    Transcript &m_transcript;
    const QueryDeps &m_deps;
    PromptQueue &m_queue;
    std::stop_source m_stop;
    std::optional<Activity::Token> m_token;
};

} // namespace systole
