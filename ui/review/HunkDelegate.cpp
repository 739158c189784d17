#include "ui/review/HunkDelegate.h"

#include "ui/diff/ChangeText.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int levelIndent = 14;

TextSpans threadSpans(const ReviewModel &review, const QList<int> &files)
{
    ReviewModel::Threads threads;
    for (const int file : files) {
        threads.comments += review.threadsOn(file).comments;
        threads.findings += review.threadsOn(file).findings;
    }
    TextSpans spans;
    for (const auto &[count, icon, tone] : {std::tuple(threads.findings, u"alert"_s, &Theme::amber),
                                            std::tuple(threads.comments, u"chat"_s, &Theme::faint)}) {
        if (count > 0)
            spans.append({.text = QString::number(count),
                          .font = uiFont(12),
                          .token = tone,
                          .icon = {icon, tone, 12}});
    }
    return spans;
}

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
    const ReviewModel &review = tree.review();
    const int indent = level + chevronRoom + (review.choices() == Choices::None ? 0 : boxRoom);
    const auto [file, hunk] = tree.itemAt(index);
    if (!hunk) {
        const ReviewModel::Totals totals = review.totals(tree.filesAt(index));
        const bool isSeen = totals.seen == totals.hunks;
        TextSpans counts{{u"%1/%2"_s.arg(totals.seen).arg(totals.hunks), uiFont(12), &Theme::faint}};
        if (totals.fresh > 0)
            counts.prepend({tr("%1 new").arg(totals.fresh), uiFont(12), &Theme::accent});
        TextSpans name{{.text = index.data().toString(),
                        .font = uiFont(13, isSeen ? QFont::Normal : QFont::Medium),
                        .token = isSeen ? &Theme::muted : &Theme::text,
                        .elision = Qt::ElideMiddle}};
        if (const auto rename = tree.isFolder(index) ? std::nullopt : review.renameOf(file))
            name.append(TextSpan::hint(
                rename->formerName.section(u'/', -1) == name.first().text ? tr("moved") : tr("renamed")));
        return {.left = name,
                .right = threadSpans(review, tree.filesAt(index)) + counts,
                .indent = indent,
                .chevronIndent = level};
    }

    const FileChange &change = review.changes()[file];
    TextSpan title{index.data().toString(), uiFont(12), &Theme::muted};
    title.font.setStrikeOut(review.choiceOf({file, *hunk}) == HunkChoice::Reject);
    const TextSpan line{tr("line %1").arg(change.hunks()[*hunk].before.start + 1), uiFont(11), &Theme::faint};
    return {.left = {title},
            .right = isWholeFileChange(change) ? TextSpans() : TextSpans{line},
            .indent = indent};
}

} // namespace systole
