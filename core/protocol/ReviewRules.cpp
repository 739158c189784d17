#include "core/protocol/ReviewRules.h"

#include "core/base/NewId.h"

namespace systole {

FileChange withRewritesOf(const FileChange &change, const QList<HunkProgress> &hunks)
{
    QMap<int, QByteArrayList> rewrites;
    for (int hunk = 0; hunk < hunks.size(); ++hunk) {
        if (hunks[hunk].rewrite)
            rewrites.insert(hunk, *hunks[hunk].rewrite);
    }
    return change.withRewrites(rewrites);
}

void addProgress(ReviewRequest &review, const ProgressUpdate &update)
{
    ReviewProgress &progress = review.progress;
    for (const FileChange &change : review.changes.mid(progress.hunks.size()))
        progress.hunks.append(QList<HunkProgress>(change.hunks().size()));
    for (const auto &[file, hunk, step] : update.hunks) {
        if (hunk >= 0 && hunk < progress.hunks.value(file).size())
            progress.hunks[file][hunk] = step;
    }
    progress.comments.removeIf(
        [&update](const LineComment &comment) { return update.commentedFiles.contains(comment.file); });
    progress.comments += update.comments;
    progress.note = update.note.value_or(progress.note);
}

void noteNewCollision(HunkProgress &progress)
{
    progress.isSeen = false;
    if (progress.choice == HunkChoice::Accept)
        progress.choice.reset();
}

LineComment newComment(int file, const FileChange &change, Side side, const LineRange &lines)
{
    constexpr qsizetype maxQuotedBytes = 1000;
    const QByteArray quote = change.linesOn(side).mid(lines.start, lines.count).join().left(maxQuotedBytes);
    return {.file = file,
            .line = {side, lines.end() - 1},
            .quote = QString::fromUtf8(quote),
            .lineCount = lines.count,
            .id = newId()};
}

} // namespace systole
