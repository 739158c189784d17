#include "ui/review/HunkDelegate.h"

#include "ui/diff/ChangeText.h"

namespace systole {
namespace {

constexpr int levelIndent = 14;

} // namespace

HunkDelegate::HunkDelegate(const ReviewTree &tree, QObject *parent)
    : CheckDelegate(28, [&tree](const QModelIndex &index) { return describe(tree, index); }, parent)
{
}

SpanDelegate::Content HunkDelegate::describe(const ReviewTree &tree, const QModelIndex &index)
{
    int level = -4;
    for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
        level += levelIndent;
    const int indent = level + chevronRoom + boxRoom;
    const ReviewModel &review = tree.review();
    const auto [file, hunk] = tree.itemAt(index);
    if (!hunk) {
        ChangeSet changes;
        for (const int each : tree.filesAt(index))
            changes.append(review.changes()[each]);
        const LineCounts counts = countLines(changes);
        return {.left = {{.text = index.data().toString(),
                          .font = uiFont(13, QFont::Medium),
                          .elision = Qt::ElideMiddle}},
                .right = counts == LineCounts() ? TextSpans() : countSpans(counts),
                .indent = indent,
                .chevronIndent = level};
    }

    const FileChange &change = review.changes()[file];
    TextSpan title{index.data().toString(), uiFont(12), &Theme::muted};
    title.font.setStrikeOut(!review.selection()[file][*hunk]);
    const TextSpan line{tr("line %1").arg(change.hunks()[*hunk].before.start + 1), uiFont(11), &Theme::faint};
    return {.left = {title},
            .right = isWholeFileChange(change) ? TextSpans() : TextSpans{line},
            .indent = indent};
}

} // namespace systole
