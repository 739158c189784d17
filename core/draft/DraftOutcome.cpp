#include "core/draft/DraftOutcome.h"

#include "core/base/Paths.h"
#include "core/calls/EditReport.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString asPrompt(const QString &comments)
{
    return comments.isEmpty() ? comments : u"From my review of the draft:\n"_s + comments;
}

} // namespace

DraftOutcome DraftOutcome::of(const DraftReview &review, const Decision &decision, const ChangeSet &written,
                              const QString &root)
{
    // The model works in the draft, where the hunks for later count like the accepted ones.
    const ChangeSet kept = review.keptBy(decision);
    ChangeSet inDraft = written;
    inDraft.removeIf([&kept](const FileChange &change) {
        return std::ranges::count(kept, change.path(), &FileChange::path) > 0;
    });
    inDraft += kept;
    const Decision forDraft = review.forDraft(decision);
    const EditReport report(review.request.changes, forDraft, inDraft, root);
    DraftOutcome outcome{.corrections = report.corrections(review.request.protectedPaths),
                         .corrected = differences(review.request.changes, inDraft),
                         .comments = asPrompt(report.userNote())};
    for (const FileChange &change : kept)
        outcome.postponedFiles.append(displayPath(change.path(), root));
    for (const FileChange &change : written)
        outcome.writtenFiles.append(displayPath(change.path(), root));
    return outcome;
}

DraftOutcome DraftOutcome::ofComments(const DraftReview &review, const Decision &decision,
                                      const QString &root)
{
    const EditReport report(review.request.changes, decision, review.request.changes, root);
    return {.corrections = report.rewrites(review.request.protectedPaths),
            .comments = asPrompt(report.userNote())};
}

ChangeSet differences(const ChangeSet &proposed, const ChangeSet &written)
{
    QHash<QString, FileState> states;
    for (const FileChange &change : written)
        states.insert(change.path(), change.after());
    ChangeSet changes;
    for (const FileChange &change : proposed) {
        if (const FileState now = states.value(change.path(), change.before()); !now.matches(change.after()))
            changes.append({change.path(), change.after(), now});
    }
    return changes;
}

} // namespace systole
