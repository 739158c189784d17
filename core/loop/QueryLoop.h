#pragma once

#include "core/loop/Response.h"
#include "core/loop/Turn.h"

namespace systole {

/// Runs one turn, alternating between model responses and tool calls until the turn has a result. The work
/// for each response has six phases, and each phase returns the next phase to drive(). When a phase has to
/// wait, control returns to the event loop, so the stack never grows and requests are handled at any time.
class QueryLoop : public QObject
{
    Q_OBJECT

public:
    QueryLoop(Turn &turn, Transcript &transcript, const QueryDeps &deps);

    /// Starts the loop, which runs until finished(). The prompts must already be in the transcript.
    void start() { drive(Prepare()); }
    /// Starts the loop at the calls of the last response that have no result yet.
    void startAtPendingCalls();

    /// Ends the turn as soon as every tool call has a result.
    void interrupt();
    /// If a request is waiting for a retry, sends the request to Turn::wantedModel instead.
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
        QList<ToolCall> calls;
        bool areFromEarlierRun = false;
    };
    struct Advance {
        ContinueReason reason;
        bool takesPrompts = false; ///< If true, prompts that were queued meanwhile go with the next request.
    };
    /// Returned by a phase that has to wait. That phase calls drive() when it can continue.
    struct Waiting {
    };
    using Phase = std::variant<Waiting, Prepare, CallModel, AfterStream, FinishWithoutTools, RunTools,
                               Advance, TurnResult>;

    void drive(Phase phase);

    Phase prepare();
    Phase callModel();
    Phase afterStream(const AfterStream &stream);
    Phase finishWithoutTools(const Reply &reply);
    Phase runTools(const RunTools &tools);
    Phase advance(const Advance &next);

    Phase afterCompaction(CompactionJob::Need need, const CompactionResult &result);
    Phase askStopHooks(const QString &answer);
    Phase afterTools();
    Phase recover(const ModelError &error);
    Phase follow(const Resolution &resolution);
    Phase collectReminders();
    void noteReply(const Reply &reply, Keep keep);
    void recordResponse(const Message &message, Keep keep);

    /// Waits for `future`, then continues with the phase that `next` returns for the future's value.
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
    /// The last model error, which the user sees only after every recovery has failed.
    std::optional<ModelError> m_withheldError;
    qint64 m_room = 0; ///< The space that the context window had left for the newest response.
};

} // namespace systole
