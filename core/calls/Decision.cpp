#include "core/calls/Decision.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QList<BulkChange> bulkChangesIn(const ApprovalRequest::Subject &subject)
{
    const auto *review = std::get_if<ReviewRequest>(&subject);
    return review && review->trial ? review->trial->bulkChanges : QList<BulkChange>();
}

QStringList rulesOfferedBy(const ApprovalRequest::Subject &subject)
{
    QStringList forKeeping;
    for (const BulkChange &change : bulkChangesIn(subject))
        forKeeping += change.rule.isEmpty() ? QStringList() : QStringList{change.rule};
    return std::visit(
        [&forKeeping](const auto &asked) {
            if constexpr (requires { asked.rules; })
                return asked.rules;
            else
                return forKeeping;
        },
        subject);
}

bool selectsEachHunk(const HunkSelection &selection, const ChangeSet &changes)
{
    return std::ranges::equal(selection, changes, [](const QList<bool> &hunks, const FileChange &change) {
        return hunks.size() == change.hunks().size();
    });
}

bool fitsAHunk(const HunkRewrite &rewrite, const ChangeSet &changes)
{
    if (rewrite.file < 0 || rewrite.file >= changes.size())
        return false;
    const FileChange &change = changes[rewrite.file];
    // A hunk without lines stands for a binary file, a link or a mode, none of which has text to rewrite.
    return change.after().kind == FileState::Kind::File && change.hunks().value(rewrite.hunk) != Hunk()
        && !rewrite.lines.join().contains('\0');
}

bool mayStayForLater(const Answer &answer, const ApprovalRequest::Subject &subject)
{
    const auto *review = std::get_if<ReviewRequest>(&subject);
    if (!review || !review->draft || !selectsEachHunk(answer.later, review->changes))
        return false;
    for (qsizetype file = 0; file < answer.later.size(); ++file) {
        for (qsizetype hunk = 0; hunk < answer.later[file].size(); ++hunk) {
            if (answer.later[file][hunk] && answer.hunks.value(file).value(hunk))
                return false;
        }
    }
    return true;
}

/// Returns the name of the first member of `answer` that does not fit the question, or an empty string.
QString unofferedChoiceIn(const Answer &answer, const ApprovalRequest::Subject &subject,
                          const ChangeSet &changes)
{
    const auto isOffered = [offered = rulesOfferedBy(subject)](const QString &rule) {
        return offered.contains(rule);
    };
    const auto isOnAFile = [&changes](const LineComment &comment) {
        return comment.file >= 0 && comment.file < changes.size() && comment.line.index >= 0;
    };
    const auto *asked = std::get_if<QuestionRequest>(&subject);
    const bool mayFollowPlan = std::holds_alternative<PlanRequest>(subject)
        && (answer.mode == PermissionMode::Default || answer.mode == PermissionMode::Draft
            || answer.mode == PermissionMode::AcceptEdits || answer.mode == PermissionMode::Auto);

    if (const auto *review = std::get_if<ReviewRequest>(&subject); review && review->git && answer.approved)
        return u"approved"_s;
    if ((answer.approved || !answer.hunks.isEmpty()) && !selectsEachHunk(answer.hunks, changes))
        return u"hunks"_s;
    if (!answer.later.isEmpty() && !mayStayForLater(answer, subject))
        return u"later"_s;
    if (answer.approved && answer.keeps.size() != bulkChangesIn(subject).size())
        return u"keeps"_s;
    if (!std::ranges::all_of(answer.rewrites,
                             [&changes](const HunkRewrite &each) { return fitsAHunk(each, changes); }))
        return u"rewrites"_s;
    if (!std::ranges::all_of(answer.comments, isOnAFile))
        return u"comments"_s;
    if (!std::ranges::all_of(answer.rules, isOffered))
        return u"rules"_s;
    if (const auto *form = std::get_if<ElicitationRequest>(&subject);
        form && answer.approved && !form->accepts(answer.formValues))
        return u"formValues"_s;
    if (answer.mode && !mayFollowPlan)
        return u"mode"_s;
    return answer.answers.size() > (asked ? asked->questions.size() : 0) ? u"answers"_s : QString();
}

} // namespace

Result<Decision> Decision::from(const Answer &answer, const ApprovalRequest &question)
{
    if (answer.revision != question.revision)
        return fail(
            ErrorKind::Conflict,
            QCoreApplication::translate("Decision", "A file was saved just now. Look at the review again."));
    const auto *review = std::get_if<ReviewRequest>(&question.subject);
    ChangeSet reviewed = review ? review->changes : ChangeSet();
    if (const QString choice = unofferedChoiceIn(answer, question.subject, reviewed); !choice.isEmpty())
        return fail(ErrorKind::InvalidInput, u"“%1” in the answer does not fit the question."_s.arg(choice));

    QMap<int, QMap<int, QByteArrayList>> rewrites;
    for (const HunkRewrite &rewrite : answer.rewrites)
        rewrites[rewrite.file].insert(rewrite.hunk, rewrite.lines);
    for (const auto &[file, lines] : rewrites.asKeyValueRange())
        reviewed[file] = reviewed.at(file).withRewrites(lines);
    return Decision{answer.approved, answer.hunks,   answer.note,      answer.rules,
                    answer.mode,     answer.answers, reviewed,         answer.comments,
                    answer.keeps,    answer.later,   answer.formValues};
}

bool fitsReview(const ProgressUpdate &update, const ReviewRequest &review)
{
    const auto isAFile = [&review](int file) { return file >= 0 && file < review.changes.size(); };
    const auto fits = [&](const ProgressUpdate::Entry &entry) {
        const auto &[file, hunk, progress] = entry;
        return isAFile(file) && hunk >= 0 && hunk < review.changes[file].hunks().size()
            && (review.draft || progress.choice != HunkChoice::Later)
            && (!progress.rewrite || fitsAHunk({file, hunk, *progress.rewrite}, review.changes));
    };
    return std::ranges::all_of(update.hunks, fits) && std::ranges::all_of(update.commentedFiles, isAFile);
}

} // namespace systole
