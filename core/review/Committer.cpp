#include "core/review/Committer.h"

#include "core/base/NewId.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"

#include "core/review/Remote.h"

#include <QtConcurrentRun>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr qsizetype maxExampleLength = 600;
constexpr qsizetype maxShownBytes = 100'000;

QStringList latestMessagesIn(const GitRepository &repository)
{
    const auto output = repository.run({u"rev-list"_s, u"--max-count=10"_s, u"--no-merges"_s,
                                        u"--encoding=UTF-8"_s, u"--format=%B%x00"_s, u"--no-commit-header"_s,
                                        u"--ignore-missing"_s, u"HEAD"_s, u"--"_s});
    QStringList messages;
    for (const QByteArray &message : output.value_or(QByteArray()).split('\0'))
        messages.append(abridged(QString::fromUtf8(message).trimmed(), maxExampleLength));
    messages.removeAll(QString());
    return messages;
}

Committed describeCommit(const GitRepository &repository, const PartialCommit &commit, const QString &warning)
{
    const Result<void> indexUpdate = commit.updateUsersIndex();
    const Remote remote = Remote::of(repository);
    return {repository.latestCommits(1).value_or(QStringList()).value(0), remote.branch, remote.name,
            remote.pullRequestProgram.section(u'/', -1),
            indexUpdate ? warning : QString(warning + u'\n' + indexUpdate.error().message).trimmed()};
}

} // namespace

Committer::Committer(const ToolEnvironment &tools)
    : m_tools(tools)
{
}

QFuture<Result<CommitOffer>> Committer::prepare(const Answer &selection)
{
    const auto review = m_tools.approvals.reviewWithId(selection.requestId);
    const auto decision = review ? m_tools.approvals.validate(selection) : fail(review);
    if (!decision)
        return readyFuture<Result<CommitOffer>>(fail(decision));
    if (!decision->approved || review->place != Place::Project)
        return readyFuture<Result<CommitOffer>>(
            fail(ErrorKind::InvalidInput, u"The commit does not fit the review."_s));
    return mapFuture(QtConcurrent::run(&m_tools.pool, planFor, *decision, m_tools.workspace.root()), this,
                     [this](const Result<Plan> &plan) -> Result<CommitOffer> {
                         if (!plan)
                             return fail(plan);
                         m_plans.insert(plan->offer.id, *plan);
                         return plan->offer;
                     });
}

Result<Committer::Plan> Committer::planFor(const Decision &selection, const QString &root)
{
    const auto repository = GitRepository::find(root);
    if (!repository)
        return fail(repository);
    ChangeSet changes;
    for (qsizetype file = 0; file < selection.reviewed.size(); ++file) {
        const FileChange &change = selection.reviewed[file];
        if (const QList<bool> &hunks = selection.hunks[file]; !hunks.contains(false))
            changes.append(change);
        else if (hunks.contains(true))
            changes.append({change.path(), change.before(), change.stateWith(hunks)});
    }
    changes.removeIf([](const FileChange &change) { return change.before().matches(change.after()); });
    auto leftOut = PartialCommit::takeUncommittable(*repository, changes);
    if (!leftOut)
        return fail(leftOut);
    if (changes.isEmpty())
        return fail(ErrorKind::InvalidInput,
                    tr("No accepted hunk is in a file that this repository could track."));
    if (const auto possible = PartialCommit::prepare(*repository, changes); !possible)
        return fail(possible);
    for (QString &path : *leftOut)
        path = displayPath(path, root);
    return Plan{{newId(), repository->branch().value_or(QString()), int(changes.size()), *leftOut},
                changes,
                latestMessagesIn(*repository)};
}

Result<Committer::Attempt> Committer::attemptFor(Plan plan, const request::Commit &wanted,
                                                 const QString &root)
{
    const auto repository = GitRepository::find(root);
    if (!repository)
        return fail(repository);
    const QString branch = repository->branch().value_or(QString());
    if (wanted.newBranch.isEmpty() && branch != wanted.shownBranch)
        return fail(ErrorKind::Conflict,
                    tr("Another branch has been checked out meanwhile. The next try commits on %1.")
                        .arg(branch.isEmpty() ? u"HEAD"_s : branch));
    ChangeSet repairs;
    for (const FileChange &change : std::as_const(plan.changes)) {
        const FileState now = FileState::read(change.path()).value_or(FileState());
        if (now.matches(change.before()))
            return fail(ErrorKind::Conflict,
                        tr("%1 does not have the accepted hunks.").arg(displayPath(change.path(), root)));
        repairs.append(
            {change.path(),
             *plan.firstAttempted.insert(change.path(), plan.firstAttempted.value(change.path(), now)), now});
    }
    auto commit = PartialCommit::prepare(*repository, plan.changes);
    if (const auto ready = commit ? commit->takeWorkingFiles(repairs) : fail(commit); !ready)
        return fail(ready);
    return Attempt{plan, *repository, *commit, !wanted.newBranch.isEmpty() && branch != wanted.newBranch};
}

QFuture<Result<Committed>> Committer::commit(const request::Commit &wanted)
{
    if (!m_plans.contains(wanted.offerId))
        return readyFuture<Result<Committed>>(
            fail(ErrorKind::NotFound, tr("That commit is no longer planned.")));
    if (m_committing)
        return readyFuture<Result<Committed>>(fail(ErrorKind::Conflict, tr("Git is still at work.")));
    m_committing.emplace(m_tools.activity, Activity::Work::Commit);
    // The checkpoint thread makes all writes, so the hunks have been written by the time this task runs.
    const auto attempt =
        m_tools.checkpoints.run([plan = planWithId(wanted.offerId), wanted, root = m_tools.workspace.root()](
                                    ChangeRecorder &) { return attemptFor(plan, wanted, root); });
    const auto committed =
        chainFuture(attempt, this, [this, wanted, stop = m_stop.get_token()](const Result<Attempt> &ready) {
            if (ready)
                m_plans.insert(wanted.offerId, ready->plan);
            return ready ? run(*ready, wanted, stop) : readyFuture<Result<Committed>>(fail(ready));
        });
    return mapFuture(committed, this, [this, wanted](const Result<Committed> &outcome) {
        if (outcome)
            m_plans.remove(wanted.offerId);
        m_committing.reset();
        emit attempted();
        return outcome;
    });
}

QFuture<Result<Committed>> Committer::run(const Attempt &attempt, const request::Commit &wanted,
                                          const std::stop_token &stop)
{
    const ProcessSpec branch =
        userGitProcess(attempt.repository.workingTree(), {u"switch"_s, u"--create="_s + wanted.newBranch});
    const auto switched = attempt.switchesBranch ? runForUser(branch, stop) : readyFuture(Result<QString>());
    const auto committed = chainFuture(switched, this, [=, this](const Result<QString> &output) {
        return output ? runForUser(attempt.commit.commitProcess(), stop, wanted.message.toUtf8())
                      : readyFuture(output);
    });
    return chainFuture(committed, this, [this, attempt](const Result<QString> &output) {
        if (output)
            return finish(attempt);
        // A stop during a post-commit hook comes too late.
        return chainFuture(QtConcurrent::run(&m_tools.pool, &PartialCommit::hasHeadMoved, attempt.commit),
                           this, [=, this](bool hasMoved) {
                               return hasMoved && output.error().kind == ErrorKind::Cancelled
                                   ? finish(attempt)
                                   : readyFuture<Result<Committed>>(fail(output));
                           });
    });
}

/// A hook that runs `git add` on whole files puts the user's other work into the commit, which is then
/// amended.
QFuture<Result<Committed>> Committer::finish(const Attempt &attempt)
{
    const auto amend = [this, attempt](const Result<QStringList> &paths) {
        if (paths && paths->isEmpty())
            return readyFuture(QString());
        const auto amended = paths ? runForUser(attempt.commit.amendProcess(), m_stop.get_token())
                                   : readyFuture<Result<QString>>(fail(paths));
        return mapFuture(amended, this, [paths](const Result<QString> &output) {
            return output
                ? tr("A hook added your other work to the commit, and Systole has taken it out again: %1.")
                      .arg(paths->join(u", "))
                : tr("A hook may have added your other work to the commit. Look at it before you push. %1")
                      .arg(output.error().message);
        });
    };
    const auto warning = chainFuture(
        QtConcurrent::run(&m_tools.pool, &PartialCommit::unstageUsersWork, attempt.commit), this, amend);
    return chainFuture(warning, this, [this, attempt](const QString &text) {
        return QtConcurrent::run(&m_tools.pool, [attempt, text] {
            return Result<Committed>(describeCommit(attempt.repository, attempt.commit, text));
        });
    });
}

QFuture<Result<QString>> Committer::push()
{
    return runForRemote(true);
}

QFuture<Result<QString>> Committer::openPullRequest()
{
    return runForRemote(false);
}

QFuture<Result<QString>> Committer::runForRemote(bool isPush)
{
    const auto find = [isPush, root = m_tools.workspace.root()]() -> Result<ProcessSpec> {
        const auto repository = GitRepository::find(root);
        if (!repository)
            return fail(repository);
        const Remote remote = Remote::of(*repository);
        if (isPush ? remote.name.isEmpty() : remote.pullRequestProgram.isEmpty())
            return fail(ErrorKind::Unavailable,
                        tr("There is no remote for this branch, or no program for it."));
        return isPush ? remote.pushProcess(*repository) : remote.pullRequestProcess(*repository);
    };
    return chainFuture(QtConcurrent::run(&m_tools.pool, find), this,
                       [this, stop = m_stop.get_token()](const Result<ProcessSpec> &process) {
                           return process ? runForUser(*process, stop)
                                          : readyFuture<Result<QString>>(fail(process));
                       });
}

QFuture<Result<QString>> Committer::runForUser(const ProcessSpec &process, const std::stop_token &stop,
                                               const QByteArray &input)
{
    // A hook may run a test suite. When it is interrupted, it may have to restore files that it has stashed.
    const RunOptions options{.input = input, .timeout = 1h, .stop = stop, .grace = 5s};
    return mapFuture(
        runProcess(process, options, this), this, [](const Result<ProcessOutput> &run) -> Result<QString> {
            if (!run)
                return fail(run);
            QString output =
                plainTerminalText(QByteArray(run->standardError + run->standardOutput).right(maxShownBytes))
                    .trimmed();
            if (run->exitCode != 0)
                return fail(ErrorKind::Io,
                            output.isEmpty()
                                ? tr("It ended with exit code %1, and printed nothing.").arg(run->exitCode)
                                : output);
            return output;
        });
}

} // namespace systole
