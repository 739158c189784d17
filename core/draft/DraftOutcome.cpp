#include "core/draft/DraftOutcome.h"

#include "core/base/Paths.h"
#include "core/tools/EditReport.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString asPrompt(const QString &comments)
{
    return comments.isEmpty() ? comments : u"From my review of the draft:\n"_s + comments;
}

QString firstNames(const QStringList &paths, qsizetype count, const QString &root)
{
    QStringList names;
    for (const QString &path : paths.mid(0, count))
        names.append(displayPath(path, root));
    return names.join(u", ") + (paths.size() > count ? u", …"_s : QString());
}

} // namespace

DraftOutcome DraftOutcome::of(const DraftReview &review, const Decision &decision, const ChangeSet &written,
                              const QString &root)
{
    const EditReport report(review.request.changes, decision, written, root);
    DraftOutcome outcome{.corrections = report.corrections(review.request.protectedPaths),
                         .corrected = differences(review.request.changes, written),
                         .comments = asPrompt(report.userNote())};
    for (const FileChange &change : written)
        outcome.writtenFiles.append(displayPath(change.path(), root));
    return outcome;
}

QString DraftOutcome::commentsOn(const DraftReview &review, const Decision &decision, const QString &root)
{
    return asPrompt(EditReport(review.request.changes, decision, review.request.changes, root).userNote());
}

QString DraftOutcome::ignoredText(const DraftFacts &facts, const QString &root)
{
    return facts.ignoredFiles == 0
        ? QString()
        : tr("Ignored files that commands made or changed are not applied: %L1 (%2).")
              .arg(facts.ignoredFiles)
              .arg(firstNames(facts.ignoredPaths, 6, root));
}

QString DraftOutcome::unfitText(const DraftFacts &facts, const QString &root)
{
    return facts.unfit.isEmpty() ? QString()
                                 : tr("Changes to files that are over 32 MiB, unreadable or not named in "
                                      "UTF-8 cannot be applied: %1. Delete them "
                                      "yourself, or copy them from %2.")
                                       .arg(firstNames(facts.unfit, 20, root), facts.filesFolder);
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
