#pragma once

#include "core/loop/Response.h"
#include "core/loop/Turn.h"

namespace systole {

/// Takes a turn through responses and tool calls to its result. Each response passes six phases. A phase
/// returns the next one to drive(), and the thread goes back to its event loop whenever a phase has to wait,
/// so the stack never grows and requests get through at any time.
class QueryLoop : public QObject
{
    Q_OBJECT

public:
    QueryLoop(Turn &turn, Transcript &transcript, const QueryDeps &deps);

    /// Runs until finished(). The transcript holds all that the model is to answer.
    void start() { drive(Prepare()); }

    /// Ends the turn as soon as every tool call has a result.
    void interrupt();
    /// If a request waits to be retried, sends it to the turn's wanted model instead.
    void retryWithWantedModel();
    void retryNow();

signals:
    void eventEmitted(const systole::EventData &event);
    void finished(const systole::TurnResult &result);

private:
    struct Prepare {
    };
    struct CallModel {
    };
    struct AfterStream {
        std::expected<Reply, ModelError> reply;
    };
    struct FinishWithoutTools {
        Reply reply;
    };
    struct RunTools {
    };
    struct Advance {
        ContinueReason reason;
        bool takesPrompts = false; ///< The prompts that were queued meanwhile go with the next request.
    };
    /// The phase waits, and calls drive() when it can go on.
    struct Waiting {
    };
    using Phase = std::variant<Waiting, Prepare, CallModel, AfterStream, FinishWithoutTools, RunTools,
                               Advance, TurnResult>;

    void drive(Phase phase);

    Phase prepare();
    Phase callModel();
    Phase afterStream(const AfterStream &stream);
    Phase finishWithoutTools(const Reply &reply);
    Phase runTools();
    Phase advance(const Advance &next);

    Phase afterLayers(CompactionJob::Need need, const CompactionResult &result);
    Phase recover(const ModelError &error);
    Phase follow(const Resolution &resolution);
    Phase collectReminders();
    void noteReply(const Reply &reply, Keep keep);
    void recordResponse(const Message &message, Keep keep);

    /// Goes on with the phase that `next` makes of the future's value.
    template <typename T, typename Next>
    Phase await(const QFuture<T> &future, const Next &next)
    {
        m_turn.await(future, [this, next](const T &value) { drive(next(value)); });
        return Waiting();
    }

    template <typename T, typename Next>
    Phase awaitOrNow(const QFuture<T> &future, const Next &next)
    {
        return future.isResultReadyAt(0) ? next(future.result()) : await(future, next);
    }

    Turn &m_turn;
    Transcript &m_transcript;
    const QueryDeps &m_deps;
    LaterPtr<Response> m_response;
    bool m_isStreaming = false;
    bool m_runsTools = false;
    std::optional<ModelError> m_withheldError; ///< The user sees it only once every remedy has failed.
    qint64 m_room = 0; ///< What the context window had left for the newest response.
};

} // namespace systole
