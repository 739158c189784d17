#pragma once

#include "core/context/ContextLimits.h"
#include "core/model/ModelCall.h"

namespace systole {

struct CompactionJob {
    enum class Need {
        Routine, ///< Whatever the pressure calls for, which is mostly nothing.
        Drain, ///< The server said too long: all that can go short of a compaction.
        Reactive, ///< It still says so.
        Manual
    };

    Need need = Need::Routine;
    ModelRequest request; ///< The main loop's, but for the prefix and the messages.
    ContextLimits limits;
    bool automatic = true; ///< Whether the model may be asked for summaries routinely.
    ModelCall::Options retry;
    QString focus;
};

struct CompactionResult {
    bool changed = false;
    bool compacted = false;
    /// Nothing more can be done routinely, so the blocking limit holds.
    bool exhausted = false;
    QString failure; ///< For the user: why a summary could not be had.
    std::optional<ModelError> wantsFallback; ///< Nothing was done: run the job again with the fallback model.
};

/// Makes the transcript fit the model, by appending boundaries to it.
class Compactor : public QObject
{
    Q_OBJECT

public:
    /// One job at a time.
    virtual QFuture<CompactionResult> run(const CompactionJob &job) = 0;

    /// Drops the job. Its future never finishes.
    virtual void cancel() = 0;
    virtual void retryNow() = 0;

    /// A chance to prepare for later compactions.
    virtual void noteAnswered(const ModelRequest &request, const ContextLimits &limits) = 0;

signals:
    /// The model is being asked for a summary, which takes a while.
    void summarising(bool underWay);
    void retryScheduled(const systole::RetryWait &wait);
    void warned(const QString &text);
};

} // namespace systole
