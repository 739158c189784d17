#pragma once

#include "core/tools/StagedEdits.h"
#include "core/tools/ToolEnvironment.h"
#include "core/tools/ToolEvent.h"

namespace systole {

/// Takes consecutive edits along the one path that every write takes: ChangeSet, decision, apply.
class EditRun : public QObject
{
    Q_OBJECT

public:
    using Ask = std::function<QFuture<Decision>(const ApprovalRequest &)>;

    /// Without `ask`, every hunk is applied.
    EditRun(const QList<EditCall> &calls, const ToolEnvironment &environment, Ask ask, std::stop_token stop,
            QObject *parent);

    void start();

signals:
    void reported(const systole::ToolEvent &event);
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
