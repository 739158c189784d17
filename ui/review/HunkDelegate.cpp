#include "ui/review/HunkDelegate.h"

#include "ui/review/ChangeText.h"

namespace systole {
namespace {

constexpr int levelIndent = 14;

} // namespace

HunkDelegate::HunkDelegate(const ReviewTree &tree, QObject *parent)
    : CheckDelegate(28, [&tree](const QModelIndex &index) { return describe(tree, index); }, parent)
{
}

RunDelegate::Content HunkDelegate::describe(const ReviewTree &tree, const QModelIndex &index)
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
                .right = counts == LineCounts() ? Runs() : countRuns(counts),
                .indent = indent,
                .chevronIndent = level};
    }

    const FileChange &change = review.changes()[file];
    Run title{index.data().toString(), uiFont(12), &Theme::muted};
    title.font.setStrikeOut(!review.selection()[file][*hunk]);
    const Run line{tr("line %1").arg(change.hunks()[*hunk].before.start + 1), uiFont(11), &Theme::faint};
    return {.left = {title}, .right = isOneStep(change) ? Runs() : Runs{line}, .indent = indent};
}

} // namespace systole
