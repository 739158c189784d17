#pragma once

#include "core/calls/StagedEdits.h"
#include "core/calls/ToolEnvironment.h"
#include "core/protocol/ToolEvent.h"

namespace systole {

/// Takes consecutive edits along the one path that every write takes: ChangeSet, decision, apply.
class EditBatch : public QObject
{
    Q_OBJECT

public:
    using Ask = std::function<Approvals::Pending(const ReviewRequest &)>;

    /// Without `ask`, every hunk is applied.
    EditBatch(const QList<EditCall> &calls, const ToolEnvironment &environment, Ask ask, std::stop_token stop,
              QObject *parent);

    void start();

signals:
    void eventEmitted(const systole::ToolEvent &event);
    /// Once for each call.
    void completed(const QString &callId, const systole::ToolOutput &output);

private:
    struct Applied {
        Result<ChangeSet> written;
        QList<ToolOutput> outputs; ///< One for each call that has a share.
        QStringList rewrittenPaths;
    };

    void review(const StagedEdits &staged);
    void apply(const StagedEdits &staged, Decision decision);
    void noteWritten(const ChangeSet &written, const QStringList &rewrittenPaths);
    void completeAll(const QList<ToolOutput> &outputs);

    QList<EditCall> m_calls;
    QList<qsizetype> m_proposing; ///< The calls that have a share in the ChangeSet.
    ToolEnvironment m_environment;
    Ask m_ask;
    std::stop_token m_stop;
};

} // namespace systole
