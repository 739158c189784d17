#pragma once

#include "core/context/ContextLimits.h"
#include "core/model/ModelCall.h"

namespace systole {

/// Describes one run of a Compactor.
struct CompactionJob {
    enum class Need {
        Routine, ///< Frees as much as the thresholds require, which is usually nothing.
        Drain, ///< The server rejected the request as too long. Frees all that it can without a compaction.
        Reactive, ///< The request is still too long after Drain, so the conversation is compacted.
        Manual ///< The user asked for a compaction with /compact.
    };

    Need need = Need::Routine;
    ModelRequest request; ///< The main loop's request. The compactor supplies the prefix and the messages.
    ContextLimits limits;
    bool automatic = true; ///< True if the compactor may ask the model for summaries on its own initiative.
    ModelCall::Options retry;
    QString focus; ///< The subject on which the user wants the summary to focus. It may be empty.
};

struct CompactionResult {
    bool changed = false; ///< True if any boundary was appended.
    bool compacted = false; ///< True if a boundary was a compaction, and not only a lighter layer.
    /// True if no further routine step is possible, so the blocking limit applies.
    bool exhausted = false;
    QString failure; ///< A message for the user that says why no summary could be obtained.
    /// If set, the summary was not made, and the caller should run the job again with the fallback model.
    std::optional<ModelError> wantsFallback;
};

/// Makes the conversation fit the model's context window by appending boundaries to the transcript.
class Compactor : public QObject
{
    Q_OBJECT

public:
    /// Starts a job. Only one job may run at a time.
    virtual QFuture<CompactionResult> run(const CompactionJob &job) = 0;

    /// Cancels the running job, whose future then never finishes.
    virtual void cancel() = 0;
    /// Skips the delay that retryScheduled() has announced.
    virtual void retryNow() = 0;

    /// Reports that the model has answered `request`, so that the compactor can prepare for later
    /// compactions.
    virtual void noteAnswered(const ModelRequest &request, const ContextLimits &limits) = 0;

signals:
    /// Emitted when a summary request, which can take a while, starts or ends.
    void summarising(bool underWay);
    void retryScheduled(const systole::RetryWait &wait);
    void warned(const QString &text);
};

} // namespace systole
