#pragma once

#include "core/loop/LoopState.h"
#include "core/loop/Response.h"
#include "core/transcript/Transcript.h"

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

    /// `config` counts from the next turn that starts.
    void submit(const QString &prompt, const QueryConfig &config, Delivery delivery = Delivery::Queued);
    /// Sends what is queued without waiting for the current step.
    void sendQueuedNow();
    void stop();
    void decide(const Decision &decision);
    void retryNow();

signals:
    void reported(const systole::EventData &event);

private:
    enum class Activity { Idle, Briefing, Streaming, RunningTools };
    enum class Interruption { None, Stop, SendNow };

    void beginTurn();
    void takeBriefing(const Briefing &briefing);

    void prepare(); // A
    void callModel(const ModelRequest &request); // B
    void afterStream(const Reply &reply); // C
    void concludeWithoutTools(const Reply &reply); // D
    void awaitTools(); // E
    void afterTools();
    void advanceTo(Continue reason); // F

    void interrupt(Interruption how);
    void endTurn(const Ending &ending);

    void record(Message message);
    void recordNews(const QList<Message> &news);
    void recordQueuedPrompts();
    void recordResponse(const Message &message, Resolution::Keep keep);
    void bill(const Usage &usage);

    Transcript &m_transcript;
    const QueryDeps m_deps;
    QueryConfig m_config;
    QueryConfig m_nextConfig;
    LoopState m_state;
    Activity m_activity = Activity::Idle;
    Interruption m_interruption = Interruption::None;
    int m_turnsBegun = 0;
    std::optional<StopReason> m_lastStop;
    QStringList m_queue;
    Spending m_spending;
    LaterPtr<Response> m_response;
};

} // namespace systole
