#pragma once

#include "core/loop/QueryLoop.h"
#include "core/protocol/Request.h"

namespace systole {

/// Runs one conversation's turns, one after another: queues prompts, starts each turn, hands it to the
/// QueryLoop, and reports what is recorded and how the turn ended.
class TurnRunner : public QObject
{
    Q_OBJECT

public:
    TurnRunner(Transcript &transcript, QueryDeps deps);

    bool isIdle() const { return !m_turn.isRunning(); }
    const LoopState &state() const { return m_turn.state; }

    /// `config` applies from the next turn that starts.
    void submit(const Prompt &prompt, const QueryConfig &config, Delivery delivery = Delivery::Queued);
    /// While idle, goes on without a new prompt. Returns false if the model had the last word.
    bool resume(const QueryConfig &config);
    /// While idle, runs a turn that only compacts the conversation.
    void compact(const QString &focus, const QueryConfig &config);

    /// Returns false if the model has been given the prompt meanwhile.
    bool unqueue(const Prompt &prompt) { return m_queue.remove(prompt); }
    /// Sends the queued prompts without waiting for the current response or its calls.
    void sendQueuedNow();

    /// Applies from the next request, or at once during the wait for a retry.
    void switchModel(const ModelInfo &model);
    /// Ends the turn, and hands the queued prompts back to the user.
    void stop();
    void retryNow() { m_loop.retryNow(); }

    /// Returns the conversation as it would be sent now.
    ModelRequest request(const QueryConfig &config, const ModelInfo &model) const
    {
        return m_turn.request(config, model);
    }

signals:
    void eventEmitted(const systole::EventData &event);
    /// It comes before each request, with what the model's server has said of the model.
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
