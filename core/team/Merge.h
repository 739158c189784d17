#pragma once

#include "core/calls/ReviewWatch.h"
#include "core/team/Lead.h"
#include "core/team/MergePlan.h"

namespace systole {

/// Brings the changes in teammates' drafts to the lead, as one ChangeSet. They go straight into the lead's
/// draft. Without one, they are decided like edits. The teammates' drafts stay on the disk.
class Merge : public QObject
{
    Q_OBJECT

public:
    struct Source {
        QString name;
        std::optional<QStringList> onlyPaths;
    };

    struct Order {
        QList<Source> sources;
        QString label; ///< Tells the user whose changes a review shows.
        /// Returns a future that finishes when the lead's files may be written. Its value has no meaning.
        std::function<QFuture<bool>()> prepareWrite;
    };

    struct Outcome {
        enum class Kind {
            Merged, ///< The user may have left some hunks out.
            SentBack, ///< A collision or the user's comments need more work from a source.
            Rejected,
            Kept ///< Nothing was decided, or nothing could be written.
        };

        Kind kind = Kind::Merged;
        QString text; ///< The outcome in words for a model.
        QString source; ///< The source that the work is sent back to.
    };

    /// Starts as soon as it holds `mutex`, so that each merge is planned on the result of the one before.
    Merge(const Lead &lead, const Order &order, const AsyncMutex &mutex);
    ~Merge() override;

    QFuture<Outcome> outcome() const { return m_outcome.future(); }
    /// Has no effect once the files are being written.
    void stop();

private:
    void plan();
    void decide(const QList<MergePlan> &plans);
    void ask();
    void write(const Decision &decision);
    Outcome describe(const Decision &decision, const ChangeSet &written) const;
    void finish(const Outcome &outcome);

    const Lead &m_lead;
    Order m_order;
    std::optional<AsyncMutex::Lock> m_lock;
    DraftReview m_review;
    QMap<QString, ChangeSet> m_changesBySource;
    QStringList m_ignoredPaths;
    QString m_questionId;
    LaterPtr<ReviewWatch> m_watch;
    Promise<Outcome> m_outcome;

    bool m_isStopped = false;
};

} // namespace systole
