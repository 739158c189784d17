#pragma once

#include "core/loop/QueryLoop.h"
#include "core/protocol/Request.h"

namespace systole {

/// Runs one conversation's turns in sequence. It queues prompts, starts each turn, hands the turn to the
/// QueryLoop, and emits events for new transcript records and for the turn's result.
class TurnRunner : public QObject
{
    Q_OBJECT

public:
    TurnRunner(Transcript &transcript, QueryDeps deps);

    bool isIdle() const { return !m_turn.isRunning(); }
    const LoopState &state() const { return m_turn.state; }

    /// Queues `prompt`, and starts a turn if idle. `config` applies from the next turn that starts.
    void submit(const Prompt &prompt, const QueryConfig &config, Delivery delivery = Delivery::Queued);
    /// Starts a turn without a new prompt. Call this only while idle. Returns false if the conversation is
    /// empty or its last message is from the model.
    bool resume(const QueryConfig &config);
    /// Starts a turn at the calls that waited for the user when an earlier run ended. Call this only while
    /// idle.
    void restartCalls(const QueryConfig &config);
    /// Runs a turn that only compacts the conversation. `focus` is the argument of /compact, and may be
    /// empty. Call this only while idle.
    void compact(const QString &focus, const QueryConfig &config);

    /// Removes `prompt` from the queue. Returns false if the model has already received the prompt.
    bool unqueue(const Prompt &prompt) { return m_queue.remove(prompt); }
    /// Sends the queued prompts without waiting for the current response or its calls.
    void sendQueuedNow();

    /// Switches the model from the next request on, or immediately if a request is waiting for a retry.
    void switchModel(const ModelInfo &model);
    /// Ends the turn, and hands the queued prompts back to the user.
    void stop(Turn::Interruption how = Turn::Interruption::Stop);
    void retryNow() { m_loop.retryNow(); }

    /// Returns the conversation as it would be sent now.
    ModelRequest request(const QueryConfig &config, const ModelInfo &model) const
    {
        return m_turn.request(config, model);
    }

signals:
    void eventEmitted(const systole::EventData &event);
    /// Emitted before each request, with the details that the server has reported about the model.
    void modelDescribed(const systole::ModelInfo &model);

private:
    void startWithQueue();
    void withModel(CachePolicy cachePolicy, const std::function<void()> &then);
    void recordFirstPrompts();
    void startLoop();
    void runCompaction(const QString &focus);
    void interrupt(Turn::Interruption how);
    void endTurn(const TurnResult &turnResult);
    void reportRecord(const Record &record);

    Transcript &m_transcript;
    const QueryDeps m_deps;
    QueryConfig m_nextConfig;
    PromptQueue m_queue;
    Turn m_turn;
    QueryLoop m_loop;
};

} // namespace systole
