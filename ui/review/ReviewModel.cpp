#include "ui/review/ReviewModel.h"

#include "core/base/Paths.h"
#include "core/changes/Rebase.h"

namespace systole {
namespace {

QByteArrayList replacedBy(const FileChange &change, int hunk)
{
    const LineRange &range = change.hunks()[hunk].before;
    return change.baseLines().sliced(range.start, range.count);
}

} // namespace

ReviewModel::ReviewModel(const ReviewRequest &review, const QString &root, QObject *parent)
    : QObject(parent)
    , m_proposals(review.changes)
    , m_changes(review.changes)
    , m_collisions(review.collisions)
    , m_root(root)
    , m_accepted(selectEveryHunk(review.changes, true))
{
    for (int file = 0; file < m_changes.size(); ++file) {
        // A command may have changed a protected file on its overlay without the user's approval.
        if ((review.draft || review.trial) && review.protectedPaths.contains(m_changes.at(file).path()))
            m_accepted[file].fill(false);
        for (int hunk = 0; hunk < m_changes.at(file).hunks().size(); ++hunk) {
            if (m_collisions.value(file).value(hunk))
                holdBack(file, hunk);
        }
    }
}

QList<HunkState> ReviewModel::statesOf(int file) const
{
    QList<HunkState> states;
    for (int hunk = 0; hunk < m_accepted[file].size(); ++hunk)
        states.append({m_accepted[file][hunk], m_rewrites.contains({file, hunk}),
                       m_collisions.value(file).value(hunk)});
    return states;
}

QList<HunkRewrite> ReviewModel::rewrites() const
{
    QList<HunkRewrite> all;
    for (const auto &[place, lines] : m_rewrites.asKeyValueRange())
        all.append({place.first, place.second, lines});
    return all;
}

QString ReviewModel::nameOf(int file) const
{
    return displayPath(m_changes[file].path(), m_root);
}

ReviewModel::Totals ReviewModel::accepted() const
{
    Totals totals;
    for (int file = 0; file < m_changes.size(); ++file) {
        totals.files += m_accepted[file].contains(true) ? 1 : 0;
        totals.hunks += m_accepted[file].count(true);
        for (int hunk = 0; hunk < m_accepted[file].size(); ++hunk)
            totals.lines += m_accepted[file][hunk] ? m_changes[file].hunks()[hunk] : Hunk();
    }
    return totals;
}

void ReviewModel::setAccepted(const Item &item, bool accepted)
{
    m_isTouched = true;
    QList<bool> &hunks = m_accepted[item.file];
    if (item.hunk)
        hunks[*item.hunk] = accepted;
    else
        hunks.fill(accepted);
    m_heldBack.removeIf([&item](const std::pair<int, int> &held) {
        return held == std::pair(item.file, item.hunk.value_or(held.second));
    });
    emit changed(item.file);
}

void ReviewModel::rewrite(int file, int hunk, const QByteArrayList &lines)
{
    if (lines == m_changes.at(file).spliceOf(hunk).lines)
        return;
    if (lines == m_proposals.at(file).spliceOf(hunk).lines)
        m_rewrites.remove({file, hunk});
    else
        m_rewrites.insert({file, hunk}, lines);
    assemble(file);
    emit changed(file);
}

QList<int> ReviewModel::revise(const ReviewRequest &review)
{
    QList<int> saved;
    const ChangeSet former = std::exchange(m_proposals, review.changes);
    const HunkSelection collided = std::exchange(m_collisions, review.collisions);
    for (int file = 0; file < former.size(); ++file) {
        const FileChange &change = review.changes[file];
        if (change.before().matches(former[file].before()))
            continue;
        const LineEndChange lineEnds(former[file].base(), change.base());
        for (int hunk = 0; hunk < change.hunks().size(); ++hunk) {
            const bool collides = m_collisions.value(file).value(hunk);
            if (!collides && m_heldBack.remove({file, hunk}))
                m_accepted[file][hunk] = true;
            else if (collides
                     && (!collided.value(file).value(hunk)
                         || replacedBy(change, hunk) != replacedBy(former[file], hunk)))
                holdBack(file, hunk);
            if (m_rewrites.contains({file, hunk}))
                m_rewrites.insert({file, hunk}, lineEnds.appliedTo(m_rewrites.value({file, hunk})));
        }
        saved.append(file);
        assemble(file);
        emit changed(file);
    }
    return saved;
}

void ReviewModel::holdBack(int file, int hunk)
{
    if (std::exchange(m_accepted[file][hunk], false))
        m_heldBack.insert({file, hunk});
}

void ReviewModel::assemble(int file)
{
    QMap<int, QByteArrayList> linesByHunk;
    for (const HunkRewrite &rewrite : rewrites()) {
        if (rewrite.file == file)
            linesByHunk.insert(rewrite.hunk, rewrite.lines);
    }
    m_changes[file] = m_proposals.at(file).withRewrites(linesByHunk);
    emit fileReplaced(file);
}

} // namespace systole
