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
    explicit Committer(const ToolEnvironment &tools);

    /// Plans the commit, and finds out whether it is possible before anything is applied.
    QFuture<Result<CommitOffer>> prepare(const Answer &selection);
    const ChangeSet &plannedChanges() const { return m_plan.changes; }
    /// Returns the latest commit messages, which show the repository's style.
    const QStringList &latestMessages() const { return m_plan.latestMessages; }

    QFuture<Result<Committed>> commit(const request::Commit &wanted);
    QFuture<Result<QString>> push();
    QFuture<Result<QString>> openPullRequest();
    /// Interrupts git and its hooks.
    void stop() { std::exchange(m_stop, {}).request_stop(); }

signals:
    /// Emitted after each attempt at a commit, which may have changed the branch even if it has failed.
    void attempted();

private:
    struct Plan {
        CommitOffer offer;
        ChangeSet changes;
        QStringList latestMessages;
        /// The files as the last attempt found them. What has changed since then mends its failure.
        QHash<QString, FileState> attempted;
    };
    struct Attempt {
        Plan plan;
        GitRepository repository;
        PartialCommit commit;
        bool switchesBranch = false;
    };

    static Result<Plan> planFor(const Decision &selection, const QString &root);
    static Result<Attempt> attemptFor(Plan plan, const QString &newBranch, const QString &root);
    QFuture<Result<Committed>> run(const Attempt &attempt, const request::Commit &wanted,
                                   const std::stop_token &stop);
    QFuture<Result<QString>> runForRemote(bool isPush);
    /// Returns all that the program has printed. A failure has that as its message.
    QFuture<Result<QString>> runForUser(const ProcessSpec &process, const std::stop_token &stop,
                                        const QByteArray &input = {});

    ToolEnvironment m_tools;
    Plan m_plan;
    std::optional<Activity::Token> m_committing;
    std::stop_source m_stop;
};

} // namespace systole
