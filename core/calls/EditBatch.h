#pragma once

#include "core/calls/StagedEdits.h"
#include "core/calls/ToolEnvironment.h"
#include "core/protocol/ToolEvent.h"

namespace systole {

/// Runs consecutive edit calls as one batch. Like every write, the batch is staged as a ChangeSet, decided
/// on, and then applied.
class EditBatch : public QObject
{
    Q_OBJECT

public:
    using Ask = std::function<Approvals::Pending(const ReviewRequest &)>;

    /// If `ask` is empty, every hunk is applied without a review.
    EditBatch(const QList<EditCall> &calls, const ToolEnvironment &environment, Ask ask, std::stop_token stop,
              QObject *parent);

    void start();

signals:
    void eventEmitted(const systole::ToolEvent &event);
    /// Emitted once for each call.
    void completed(const QString &callId, const systole::ToolOutput &output);

private:
    struct Applied {
        Result<ChangeSet> written;
        QList<ToolOutput> outputs; ///< One output for each call that contributes to the ChangeSet.
        QStringList rewrittenPaths;
    };

    void review(const StagedEdits &staged);
    void apply(const StagedEdits &staged, Decision decision);
    void noteWritten(const ChangeSet &written, const QStringList &rewrittenPaths);
    void completeAll(const QList<ToolOutput> &outputs);

    QList<EditCall> m_calls;
    QList<qsizetype> m_proposing; ///< The indexes of the calls that contribute to the ChangeSet.
    ToolEnvironment m_environment;
    Ask m_ask;
    std::stop_token m_stop;
};

} // namespace systole
