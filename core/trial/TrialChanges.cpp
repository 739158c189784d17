#include "core/trial/TrialChanges.h"

#include "core/base/Paths.h"
#include "core/permissions/EnvFiles.h"
#include "core/platform/Files.h"
#include "core/trial/WriteVerdict.h"

#include <fcntl.h>
#include <sys/stat.h>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxShownOutput = 4000;

/// Returns a path to which a command has copied the masked values of a .env file. Large builds are not read.
QString pathWithMaskedValues(const TrialChanges &changes)
{
    const QByteArray mask = QString(maskedValue).toUtf8();
    for (const FileChange &change : changes.request.changes) {
        if (change.after().bytes.count(mask) > change.before().bytes.count(mask))
            return change.path();
    }
    for (const BulkChanges::Group &group : changes.bulk.groups()) {
        const bool isSmall = !Coverage::Size{group.change.writtenFiles, group.change.writtenBytes}.exceeds(
            Coverage().ignoredFolder);
        const auto isClean = [&](const QString &file, const struct stat &status) {
            return !S_ISREG(status.st_mode) || (!isSmall && !file.section(u'/', -1).contains(u".env"))
                || !readRegularFile(file, maxFileBytes).value_or(QByteArray()).contains(mask);
        };
        for (const QString &path : group.paths) {
            if (!walkTree(changes.bulk.inUpperLayer(path), isClean))
                return path;
        }
    }
    return {};
}

Result<void> checkCanLand(const TrialChanges &changes)
{
    const QString &root = changes.trial->layers.root;
    if (const QString path = changes.bulk.undecodablePath(); !path.isEmpty())
        return fail(ErrorKind::InvalidInput,
                    u"The name of %1 is not UTF-8. For that, use no_trial."_s.arg(displayPath(path, root)));
    if (const QString path = pathWithMaskedValues(changes);
        !path.isEmpty() && !secretEnvFilesIn(root).isEmpty())
        return fail(
            ErrorKind::Conflict,
            u"It wrote masked values from a .env file to %1. If it needs the real ones, call it again with with_secrets."_s
                .arg(displayPath(path, root)));
    return {};
}

} // namespace

Result<TrialChanges> TrialChanges::of(const TrialJudge::Case &trialCase)
{
    const auto &[trial, commands, output, policy, needsReview, ask, stop] = trialCase;
    const QString &root = trial->layers.root;
    // A trial is read as a draft is. A draft distrusts a file that changed just before its last scan, but
    // here that is usually the edit before the command, and starting the command takes about as long as a
    // clock's tick.
    Draft scanned({root, trial->layers.folder}, {.scannedNs = trial->startNs + timestampMarginNs}, true);
    const auto review = DraftReviewer().reviewAll(scanned, policy, [&scanned] { scanned.scan(); });
    if (!review)
        return fail(
            review.error().kind,
            u"There are more changes than a review can hold. Add what is generated to .gitignore, or use no_trial."_s);

    const DraftFacts facts = *review->request.draft;
    TrialChanges changes{trial, review->request, review->folders,
                         BulkChanges(trial, scanned, facts.unreviewable, policy)};
    ReviewRequest &request = changes.request;
    request.draft.reset();
    request.changes += changes.bulk.modeChanges();
    request.trial = {commands, output.right(maxShownOutput), facts.unknownBase + facts.conflicts};

    const WriteVerdict verdict = WriteVerdict::of(request, policy, needsReview);
    changes.strictest = verdict.strictest;
    changes.rules = verdict.rules;
    for (const BulkChanges::Group &group : changes.bulk.groups()) {
        request.trial->bulkChanges.append(group.change);
        if (group.verdict.outcome > changes.strictest.outcome)
            changes.strictest = group.verdict;
        if (!group.change.rule.isEmpty())
            changes.rules.append(group.change.rule);
    }
    const auto canLand = checkCanLand(changes);
    return canLand ? Result<TrialChanges>(changes) : fail(canLand);
}

Decision TrialChanges::decisionByRules() const
{
    return {.approved = strictest.outcome == Permission::Allow,
            .hunks = selectEveryHunk(request.changes, true),
            .reviewed = request.changes,
            .keeps = QList<bool>(bulk.groups().size(), true)};
}

/// A file that has landed as the build saw it gets its time from the trial, so that `make` finds nothing to
/// do. Any other is marked as new, since the output was built from a version that the project does not have.
void TrialChanges::alignTimes() const
{
    for (const FileChange &change : request.changes) {
        const QString inTrial = bulk.inUpperLayer(change.path());
        struct stat status = {};
        const auto now = FileState::read(change.path());
        const bool isAsBuilt = now && now->matches(change.after())
            && ::lstat(QFile::encodeName(inTrial).constData(), &status) == 0;
        const std::array times{timespec{.tv_nsec = UTIME_OMIT},
                               isAsBuilt ? status.st_mtim : timespec{.tv_nsec = UTIME_NOW}};
        if (const auto pinned = FileTree().pin(change.path()))
            ::utimensat(AT_FDCWD, pinned->name.constData(), times.data(), AT_SYMLINK_NOFOLLOW);
    }
}

QString TrialChanges::summary() const
{
    if (!request.changes.isEmpty())
        return tr("changed %n file(s)", nullptr, request.changes.size());
    if (bulk.groups().isEmpty())
        return tr("changed nothing");
    return bulk.groups().size() == 1 ? tr("changed %1").arg(bulk.groups().first().change.name)
                                     : tr("changed ignored files");
}

} // namespace systole
