#pragma once

#include "core/changes/ChangesApplied.h"
#include "core/protocol/Event.h"
#include "core/protocol/Request.h"

#include <QObject>
#include <QSet>

namespace systole {

/// Tracks the net change to each file, both for the latest turn and for the whole session.
class ChangeHistory : public QObject
{
    Q_OBJECT

public:
    /// Adds changes to the history. They are combined on the thread pool, so updated() follows later.
    void add(ChangesApplied applied);
    void beginTurn() { enqueue(std::nullopt); }

    /// Returns the change that contains the hunk. Fails if the history has changed since the user saw it.
    Result<FileChange> find(const request::RevertHunk &wanted) const;

signals:
    void updated(const systole::ChangeHistoryUpdated &history);

private:
    struct Sums {
        ChangeSet turn;
        ChangeSet session;
    };
    /// A step holds changes to add. std::nullopt marks the start of a turn.
    using Step = std::optional<ChangesApplied>;

    void enqueue(const Step &step);
    void takeNextStep();

    Sums m_sums;
    QList<Step> m_steps; ///< Pending steps. The first step is being processed on the thread pool.
    QSet<QString> m_observed;
    QSet<QString> m_everListed;
    ChangeHistoryUpdated m_reported;
};

} // namespace systole
