#pragma once

#include "core/calls/ToolEnvironment.h"
#include "core/protocol/Request.h"
#include "core/review/PartialCommit.h"

namespace systole {

/// Commits the hunks that the user has applied in a review, and then pushes them and opens a pull request.
class Committer : public QObject
{
    Q_OBJECT

public:
    struct Plan {
        CommitOffer offer;
        ChangeSet changes;
        QStringList latestMessages; ///< They show the repository's style.
        /// The files as the first attempt found them. What has changed since then mends a failure.
        QHash<QString, FileState> firstAttempted;
    };

    explicit Committer(const ToolEnvironment &tools);

    /// Plans the commit, and finds out whether it is possible before anything is applied.
    QFuture<Result<CommitOffer>> prepare(const Answer &selection);
    /// Returns an empty plan if that commit has been made.
    Plan planWithId(const QString &offerId) const { return m_plans.value(offerId); }

    QFuture<Result<Committed>> commit(const request::Commit &wanted);
    QFuture<Result<QString>> push();
    QFuture<Result<QString>> openPullRequest();
    /// Interrupts git and its hooks.
    void stop() { std::exchange(m_stop, {}).request_stop(); }

signals:
    /// Emitted after each attempt at a commit, which may have changed the branch even if it has failed.
    void attempted();

private:
    struct Attempt {
        Plan plan;
        GitRepository repository;
        PartialCommit commit;
        bool switchesBranch = false;
    };

    static Result<Plan> planFor(const Decision &selection, const QString &root);
    static Result<Attempt> attemptFor(Plan plan, const request::Commit &wanted, const QString &root);
    QFuture<Result<Committed>> run(const Attempt &attempt, const request::Commit &wanted,
                                   const std::stop_token &stop);
    QFuture<Result<Committed>> finish(const Attempt &attempt);
    QFuture<Result<QString>> runForRemote(bool isPush);
    /// Returns all that the program has printed. A failure has that as its message.
    QFuture<Result<QString>> runForUser(const ProcessSpec &process, const std::stop_token &stop,
                                        const QByteArray &input = {});

    ToolEnvironment m_tools;
    QHash<QString, Plan> m_plans; ///< The commits that have not been made yet, by offer id.
    std::optional<Activity::Token> m_committing;
    std::stop_source m_stop;
};

} // namespace systole
