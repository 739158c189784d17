#include "ui/review/ReviewModel.h"

#include "core/base/Paths.h"
#include "core/changes/Rebase.h"
#include "core/protocol/ReviewRules.h"

#include <ranges>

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
    , m_authors(review.authors)
    , m_progress(review.progress.hunks)
    , m_choices(review.git         ? Choices::None
                    : review.draft ? Choices::AlsoLater
                                   : Choices::AcceptOrReject)
{
    m_progress.resize(m_changes.size());
    for (int file = 0; file < m_changes.size(); ++file) {
        const QString path = m_proposals.at(file).path();
        m_names.append(displayPath(path, root));
        // A command may have changed a protected file on its overlay without the user's approval.
        if ((review.draft || review.trial) && review.protectedPaths.contains(path))
            m_guardedFiles.insert(file);
        m_progress[file].resize(m_proposals.at(file).hunks().size());
        assemble(file);
    }
    adoptRenames(review.renames);
}

/// Two files that need separate decisions, or have had them, are not shown as a rename.
void ReviewModel::adoptRenames(const QList<Rename> &renames)
{
    for (const Rename &rename : renames) {
        if (needsConsent({rename.from}) || needsConsent({rename.to})
            || choiceOf({rename.from}) != choiceOf({rename.to}))
            continue;
        m_renames.insert(rename.to, rename);
        m_renamedTo.insert(rename.from, rename.to);
        if (progressOf({rename.to}).rewrite)
            assemble(rename.to);
    }
}

int ReviewModel::fileShownAs(int shownFile, Side side) const
{
    return side == Side::Before && m_renames.contains(shownFile) ? m_renames[shownFile].from : shownFile;
}

std::optional<DiffFile::Rename> ReviewModel::renameOf(int file) const
{
    if (!m_renames.contains(file))
        return std::nullopt;
    return DiffFile::Rename{nameOf(m_renames[file].from), m_renames[file].similarity};
}

void ReviewModel::setThreads(int file, const Threads &threads)
{
    m_threads.insert(file, threads);
    emit changed({file});
}

HunkChoice ReviewModel::choiceOf(const HunkIndex &hunk) const
{
    if (shownFileOf(hunk.file) != hunk.file)
        return choiceOf({shownFileOf(hunk.file)});
    return progressOf(hunk).choice.value_or(needsConsent(hunk) ? HunkChoice::Reject : HunkChoice::Accept);
}

QList<HunkState> ReviewModel::statesOf(int file) const
{
    QList<HunkState> states;
    for (int hunk = 0; hunk < m_progress[file].size(); ++hunk) {
        const HunkProgress &progress = m_progress[file][hunk];
        states.append({choiceOf({file, hunk}), progress.rewrite.has_value(), collides({file, hunk}),
                       progress.isSeen, progress.isNew, progress.isNew && progress.seenLines,
                       m_authors.value(file).value(hunk)});
    }
    return states;
}

HunkSelection ReviewModel::selection(HunkChoice choice) const
{
    HunkSelection hunks(m_progress.size());
    for (int file = 0; file < hunks.size(); ++file) {
        for (int hunk = 0; hunk < m_progress[file].size(); ++hunk)
            hunks[file].append(choiceOf({file, hunk}) == choice);
    }
    return hunks;
}

QList<HunkRewrite> ReviewModel::rewrites() const
{
    QList<HunkRewrite> all;
    for (int file = 0; file < m_progress.size(); ++file) {
        for (int hunk = 0; hunk < m_progress[file].size(); ++hunk) {
            if (const auto &lines = m_progress[file][hunk].rewrite)
                all.append({file, hunk, *lines});
        }
    }
    return all;
}

ReviewModel::Totals ReviewModel::totals(const QList<int> &files) const
{
    Totals totals;
    for (const int file : files) {
        if (shownFileOf(file) != file)
            continue;
        ++totals.files;
        for (int hunk = 0; hunk < m_progress[file].size(); ++hunk) {
            const HunkProgress &progress = m_progress[file][hunk];
            const HunkChoice choice = choiceOf({file, hunk});
            ++totals.hunks;
            totals.seen += progress.isSeen;
            totals.fresh += progress.isNew;
            totals.accepted += choice == HunkChoice::Accept;
            totals.acceptedUnseen += choice == HunkChoice::Accept && !progress.isSeen;
            totals.later += choice == HunkChoice::Later;
        }
    }
    return totals;
}

ReviewModel::Totals ReviewModel::totals() const
{
    const auto files = std::views::iota(0, int(m_progress.size()));
    return totals({files.begin(), files.end()});
}

bool ReviewModel::hasCollisionRejections() const
{
    for (int file = 0; file < m_collisions.size(); ++file) {
        for (int hunk = 0; hunk < m_collisions[file].size(); ++hunk) {
            if (collides({file, hunk}) && !progressOf({file, hunk}).choice)
                return true;
        }
    }
    return false;
}

void ReviewModel::choose(const QList<Item> &items, HunkChoice choice)
{
    QList<HunkIndex> chosen;
    for (const auto &[file, only] : items) {
        for (int hunk = 0; hunk < m_progress.at(file).size(); ++hunk) {
            if (only.value_or(hunk) != hunk)
                continue;
            m_progress[file][hunk].choice = choice;
            m_progress[file][hunk].isSeen |= only.has_value();
            chosen.append({file, hunk});
        }
    }
    report(chosen);
}

void ReviewModel::markSeen(const QList<HunkIndex> &hunks)
{
    QList<HunkIndex> marked;
    for (const HunkIndex &each : hunks) {
        if (!std::exchange(m_progress[each.file][each.hunk].isSeen, true))
            marked.append(each);
    }
    report(marked);
}

void ReviewModel::rewrite(int file, int hunk, const QByteArrayList &lines)
{
    if (lines == m_changes.at(file).spliceOf(hunk).lines)
        return;
    HunkProgress &progress = m_progress[file][hunk];
    progress.rewrite =
        lines == m_proposals.at(file).spliceOf(hunk).lines ? std::nullopt : std::optional(lines);
    progress.isSeen = true;
    assemble(file);
    // The comments refer to the rewritten text, so the rewrite is stored before they move.
    emit progressed({.hunks = {{file, hunk, progress}}});
    emit fileReplaced(file);
    emit changed({file});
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
        ProgressUpdate update;
        for (int hunk = 0; hunk < change.hunks().size(); ++hunk) {
            HunkProgress &progress = m_progress[file][hunk];
            if (collides({file, hunk})
                && (!collided.value(file).value(hunk)
                    || replacedBy(change, hunk) != replacedBy(former[file], hunk)))
                noteNewCollision(progress);
            if (progress.rewrite)
                progress.rewrite = lineEnds.appliedTo(*progress.rewrite);
            update.hunks.append({file, hunk, progress});
        }
        saved.append(file);
        assemble(file);
        emit progressed(update);
        emit fileReplaced(file);
    }
    emit changed(saved);
    return saved;
}

void ReviewModel::assemble(int file)
{
    m_changes[file] = withRewritesOf(m_proposals.at(file), m_progress.at(file));
    if (const auto rename = m_renames.find(file); rename != m_renames.end())
        rename->change = {m_changes.at(file).path(), m_changes.at(rename->from).before(),
                          m_changes.at(file).after()};
}

void ReviewModel::report(const QList<HunkIndex> &hunks)
{
    if (hunks.isEmpty())
        return;
    ProgressUpdate update;
    QList<int> files;
    for (const HunkIndex &each : hunks) {
        update.hunks.append({each.file, each.hunk, progressOf(each)});
        // The next review may show the two files apart, so each needs the choice.
        if (const int former = fileShownAs(each.file, Side::Before); former != each.file) {
            HunkProgress &progress = m_progress[former][0];
            progress.choice = progressOf(each).choice;
            progress.isSeen = progressOf(each).isSeen;
            update.hunks.append({former, 0, progress});
        }
        if (!files.endsWith(each.file))
            files.append(each.file);
    }
    emit progressed(update);
    emit changed(files);
}

} // namespace systole
