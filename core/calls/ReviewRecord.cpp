#include "core/calls/ReviewRecord.h"

#include "core/base/Overloaded.h"
#include "core/changes/Rebase.h"
#include "core/platform/Files.h"
#include "core/protocol/ReviewRules.h"

namespace systole {
namespace {

using MarkedHunk = ReviewLog::MarkedHunk;

QByteArray baseTextOf(const FileChange &change)
{
    return change.base().value_or(TextFile()).content();
}

QString effectOf(const FileChange &change)
{
    if (change.isPlainEdit())
        return {};
    const bool linesTellTheContent = change.hunks() != QList{Hunk()};
    const auto describe = [linesTellTheContent](const FileState &state) {
        return QString(fileKindNames.name(state.kind) + QString::number(state.mode.value_or(0))
                       + (linesTellTheContent ? QString() : digestOf(state.bytes)));
    };
    return digestOf(QString(describe(change.before()) + describe(change.after())).toLatin1()).first(32);
}

/// Follows lines from one version of a text to another. Converting the line ends moves no line.
class LineMap
{
public:
    LineMap(QByteArray former, QByteArray current)
        : m_lineEnds(TextFile().withContent(former), TextFile().withContent(current))
    {
        if (former != current)
            m_hunks = lineByLine(diffLines(former.replace("\r\n", "\n"), current.replace("\r\n", "\n")));
    }

    LineRange placeOf(const LineRange &range) const
    {
        const LineRange moved = mapThrough(range, m_hunks);
        // Lines that were inserted directly below the range are no part of it.
        return {moved.start, keeps(range) ? range.count : moved.count};
    }

    /// Returns true if none of the lines in `range` has changed.
    bool keeps(const LineRange &range) const
    {
        return std::ranges::none_of(m_hunks, [&range](const Hunk &hunk) {
            return hunk.before.start < range.end() && range.start < hunk.before.end();
        });
    }

    QByteArrayList converted(const QByteArrayList &lines) const { return m_lineEnds.appliedTo(lines); }

private:
    LineEndChange m_lineEnds;
    QList<Hunk> m_hunks;
};

QList<qsizetype> hunksTouching(const LineRange &range, const FileChange &change)
{
    const QList<Hunk> &hunks = change.hunks();
    const auto endOf = [](const Hunk &hunk) { return hunk.before.end(); };
    QList<qsizetype> found;
    for (auto hunk = std::ranges::lower_bound(hunks, range.start, {}, endOf);
         hunk != hunks.end() && hunk->before.touches(range); ++hunk)
        found.append(hunk - hunks.begin());
    return found;
}

/// A stored hunk in the terms of the file as it is now.
struct Located {
    MarkedHunk entry;
    LineRange place;
    bool isIntact = false; ///< True if the lines that the hunk replaced have not changed.
    std::optional<qsizetype> sameHunk; ///< The current hunk that equals the stored one, if any.
};

Located locate(const MarkedHunk &entry, const LineMap &map, const FileChange &change, const QString &effect)
{
    Located found{entry, map.placeOf(entry.replaced), map.keeps(entry.replaced)};
    found.entry.lines = map.converted(entry.lines);
    if (entry.progress.rewrite)
        found.entry.progress.rewrite = map.converted(*entry.progress.rewrite);
    for (const qsizetype hunk : hunksTouching(found.place, change)) {
        if (found.isIntact && entry.effect == effect
            && change.spliceOf(hunk) == Splice{found.place, found.entry.lines})
            found.sameHunk = hunk;
    }
    return found;
}

/// Merges the user's rewrite of `former` with the lines that the model has `proposed` since. If both have
/// changed the same lines, the rewrite stays as it is. Returns nullopt if the proposal already has all of the
/// rewrite.
std::optional<QByteArrayList> mergedRewrite(const MarkedHunk &former, const QByteArrayList &proposed)
{
    const QByteArray rewrite = former.progress.rewrite->join();
    const QByteArray merged = mergeLines(former.lines.join(), rewrite, proposed.join()).value_or(rewrite);
    return merged == proposed.join() ? std::nullopt : std::optional(splitLines(merged));
}

/// Returns the progress on a hunk that has taken the place of the hunk `former`. Its lines are unseen, and
/// are not applied by default if the user did not want the former ones as they were.
HunkProgress afterChange(HunkProgress progress, const MarkedHunk &former, HunkChoice ifChanged)
{
    const HunkProgress &done = former.progress;
    progress.isSeen = false;
    progress.isNew = true;
    const bool hasLines = former.replaced.count > 0 || !former.lines.isEmpty();
    if (hasLines && (done.isSeen || done.seenLines))
        progress.seenLines = done.isSeen ? done.rewrite.value_or(former.lines) : done.seenLines;
    if (done.isUnwanted())
        progress.choice = ifChanged;
    return progress;
}

/// The latest entries of each kind in a ReviewLog.
struct LatestWork {
    explicit LatestWork(const QList<ReviewLog::Entry> &entries)
    {
        for (const ReviewLog::Entry &entry : entries)
            std::visit(
                Overloaded{[this](const MarkedHunk &hunk) { hunks[hunk.path].append(hunk); },
                           [this](const ReviewLog::Comments &file) { comments.insert(file.path, file); },
                           [this](const ReviewLog::Note &latest) { note = latest.text; }},
                entry);
    }

    QHash<QString, QList<MarkedHunk>> hunks; ///< All entries for each path, oldest first.
    QHash<QString, ReviewLog::Comments> comments;
    QString note;
};

bool isOnSelectedHunk(const LineComment &comment, const FileChange &change, const QList<bool> &selected)
{
    for (qsizetype index = 0; index < selected.size(); ++index) {
        if (selected[index] && change.hunks()[index].on(comment.line.side).overlaps(comment.lines()))
            return true;
    }
    return false;
}

} // namespace

ReviewProgress ReviewRecord::recall(const ReviewRequest &review)
{
    const LatestWork work(m_log.entries());
    if (work.hunks.isEmpty() && work.comments.isEmpty())
        return {};
    ReviewProgress progress{.note = work.note};
    const HunkChoice ifChanged = review.draft ? HunkChoice::Later : HunkChoice::Reject;
    for (int file = 0; file < review.changes.size(); ++file) {
        const FileChange &change = review.changes[file];
        progress.hunks.append(recallHunks(change, work.hunks.value(change.path()), ifChanged));
        for (LineComment comment :
             recallComments(change, progress.hunks.constLast(), work.comments.value(change.path()))) {
            comment.file = file;
            progress.comments.append(comment);
        }
    }
    for (const int file : renamedWithUnwantedHunks(review.changes, work.hunks))
        progress.hunks[file].first().choice = ifChanged;
    // A draft is one piece of work, while a tool's edits may have nothing to do with the last ones.
    const auto isUnknown = [](const QList<HunkProgress> &hunks) {
        return hunks.count({.isNew = true}) == hunks.size();
    };
    if (work.hunks.isEmpty() || (!review.draft && std::ranges::all_of(progress.hunks, isUnknown)))
        return {.comments = review.draft || review.git || work.hunks.isEmpty() ? progress.comments
                                                                               : QList<LineComment>()};
    return progress;
}

/// Returns the new files that resemble a file which is gone, and in which the user did not want some hunk.
QList<int> ReviewRecord::renamedWithUnwantedHunks(const ChangeSet &changes,
                                                  const QHash<QString, QList<MarkedHunk>> &marked) const
{
    QHash<QString, QList<MarkedHunk>> gone = marked;
    ChangeSet candidates;
    QList<int> created;
    for (int file = 0; file < changes.size(); ++file) {
        const FileChange &change = changes[file];
        if (change.after().exists())
            gone.remove(change.path());
        if (!change.before().exists() && !marked.contains(change.path())) {
            candidates.append(change);
            created.append(file);
        }
    }
    for (const QList<MarkedHunk> &entries : created.isEmpty() ? QList<QList<MarkedHunk>>() : gone.values()) {
        QMap<std::pair<QString, int>, MarkedHunk> latest;
        for (const MarkedHunk &entry : entries)
            latest.insert({entry.base, entry.replaced.start}, entry);
        const auto unwanted =
            std::ranges::find_if(std::as_const(latest), &HunkProgress::isUnwanted, &MarkedHunk::progress);
        if (unwanted == latest.cend())
            continue;
        // A file that was new itself is known only by its hunk.
        const QByteArray base = m_log.text(unwanted->base);
        candidates.append(
            {unwanted->path, FileState::file(base.isEmpty() ? unwanted->lines.join() : base), {}});
    }
    QList<int> files;
    for (const Rename &rename : findRenames(candidates))
        files.append(created[rename.to]);
    return files;
}

/// Replays what the user did in a file. Each later entry overrides what it concerns.
QList<HunkProgress> ReviewRecord::recallHunks(const FileChange &change, const QList<MarkedHunk> &marked,
                                              HunkChoice ifChanged) const
{
    const QByteArray base = baseTextOf(change);
    const QString effect = effectOf(change);
    std::map<QString, LineMap> maps;
    QList<Located> current;
    for (const MarkedHunk &entry : marked) {
        if (!maps.contains(entry.base))
            maps.try_emplace(entry.base, m_log.text(entry.base), base);
        const Located next = locate(entry, maps.at(entry.base), change, effect);
        // An entry for a hunk that is back as it was still counts, though the user has seen others there
        // since.
        current.removeIf([&next](const Located &earlier) {
            return earlier.place.overlaps(next.place)
                && (!earlier.sameHunk || earlier.sameHunk == next.sameHunk);
        });
        current.append(next);
    }

    QList<HunkProgress> progress(change.hunks().size(), {.isNew = true});
    for (const Located &each : std::as_const(current)) {
        if (each.sameHunk) {
            progress[*each.sameHunk] = each.entry.progress;
            progress[*each.sameHunk].isNew &= !each.entry.progress.isSeen;
            continue;
        }
        for (const qsizetype hunk : hunksTouching(each.place, change)) {
            const bool replacesSameLines =
                each.isIntact && change.hunks()[hunk].before == each.place && change.isPlainEdit();
            progress[hunk] = afterChange(progress[hunk], each.entry, ifChanged);
            if (replacesSameLines && each.entry.progress.rewrite)
                progress[hunk].rewrite = mergedRewrite(each.entry, change.spliceOf(hunk).lines);
        }
        // Where lines repeat, as closing braces do, the diff may show a block up to its own length away.
        const int slide = std::max<int>(each.entry.lines.size(), each.place.count);
        for (const qsizetype hunk :
             hunksTouching({each.place.start - slide, each.place.count + 2 * slide}, change)) {
            if (each.entry.progress.isUnwanted()
                && !std::ranges::count(current, std::optional(hunk), &Located::sameHunk))
                progress[hunk].choice = ifChanged;
        }
    }
    return progress;
}

QList<LineComment> ReviewRecord::recallComments(const FileChange &change, const QList<HunkProgress> &hunks,
                                                const ReviewLog::Comments &stored) const
{
    QList<LineComment> comments = stored.comments;
    if (comments.isEmpty())
        return comments;
    const FileChange shown = withRewritesOf(change, hunks);
    const LineMap before(m_log.text(stored.before), baseTextOf(shown));
    // In a file that has been deleted since, only the old side can show a comment.
    const LineMap after(m_log.text(stored.after),
                        shown.after().exists() ? shown.proposed().content() : baseTextOf(shown));
    for (LineComment &comment : comments) {
        DiffLine &line = comment.line;
        const int place = (line.side == Side::Before ? before : after).placeOf({line.index, 1}).start;
        if (shown.linesOn(line.side).isEmpty())
            line.side = line.side == Side::Before ? Side::After : Side::Before;
        line.index = std::max(0, std::min<int>(place, shown.linesOn(line.side).size() - 1));
    }
    return comments;
}

Result<void> ReviewRecord::save(const ReviewRequest &review, const ProgressUpdate &update, bool isFirst)
{
    QList<ProgressUpdate::Entry> hunks;
    for (int file = 0; isFirst && file < review.changes.size(); ++file) {
        for (int hunk = 0; hunk < review.changes[file].hunks().size(); ++hunk) {
            const HunkProgress known = review.progress.hunks.value(file).value(hunk);
            if (review.progress.hunks.isEmpty() || known.isNew)
                hunks.append({file, hunk, known});
        }
    }
    Result<void> saved = m_log.append(entriesFor(review.changes, hunks + update.hunks));

    QList<ReviewLog::Entry> entries;
    for (const int file : update.commentedFiles) {
        const FileChange &change = review.changes[file];
        const FileChange shown = withRewritesOf(
            change,
            recallHunks(change, LatestWork(m_log.entries()).hunks.value(change.path()), HunkChoice::Later));
        ReviewLog::Comments stored = commentsEntry(shown, update.comments);
        stored.comments.removeIf([file](const LineComment &comment) { return comment.file != file; });
        entries.append(stored);
    }
    if (update.note)
        entries.append(ReviewLog::Note{*update.note});
    return entries.isEmpty() ? saved : m_log.append(entries);
}

ReviewLog::Comments ReviewRecord::commentsEntry(const FileChange &shown, const QList<LineComment> &comments)
{
    return {shown.path(), m_log.addText(baseTextOf(shown)), m_log.addText(shown.proposed().content()),
            comments};
}

QList<ReviewLog::Entry> ReviewRecord::entriesFor(const ChangeSet &changes,
                                                 const QList<ProgressUpdate::Entry> &hunks)
{
    QList<ReviewLog::Entry> entries;
    QHash<int, std::pair<QString, QString>> baseAndEffect;
    for (const auto &[file, hunk, progress] : hunks) {
        const FileChange &change = changes[file];
        if (!baseAndEffect.contains(file))
            baseAndEffect.insert(file, {m_log.addText(baseTextOf(change)), effectOf(change)});
        const auto [base, effect] = baseAndEffect.value(file);
        const Splice splice = change.spliceOf(hunk);
        entries.append(MarkedHunk{change.path(), base, splice.replaced, splice.lines, effect, progress});
    }
    return entries;
}

Result<void> ReviewRecord::addComments(const FileChange &shown, const QList<LineComment> &added)
{
    const ReviewLog::Comments stored = LatestWork(m_log.entries()).comments.value(shown.path());
    return m_log.append({commentsEntry(shown, recallComments(shown, {}, stored) + added)});
}

QList<ReviewLog::Entry> ReviewRecord::changedComments(const std::function<bool(LineComment &)> &change)
{
    QList<ReviewLog::Entry> entries;
    for (ReviewLog::Comments file : LatestWork(m_log.entries()).comments) {
        if (std::ranges::count_if(file.comments, change) > 0)
            entries.append(file);
    }
    return entries;
}

Result<void> ReviewRecord::markSent(const QList<LineComment> &sent)
{
    const auto mark = [&sent](LineComment &comment) {
        const auto found = std::ranges::find(sent, comment.id, &LineComment::id);
        if (found == sent.end())
            return false;
        comment.remarks.append({Remark::Author::User, found->text});
        comment.text.clear();
        comment.number = found->number;
        return true;
    };
    return m_log.append(changedComments(mark) << ReviewLog::Note());
}

bool ReviewRecord::addAnswers(const QMap<int, QString> &answers)
{
    const QList<ReviewLog::Entry> entries = changedComments([&answers](LineComment &comment) {
        if (comment.remarks.isEmpty() || !answers.contains(comment.number))
            return false;
        // The model may say a first word on a comment before it has done the work.
        if (comment.remarks.constLast().author == Remark::Author::Model)
            comment.remarks.removeLast();
        comment.remarks.append({Remark::Author::Model, answers[comment.number]});
        return true;
    });
    // If this fails, the answers are still in the chat.
    if (!entries.isEmpty())
        std::ignore = m_log.append(entries);
    return !entries.isEmpty();
}

int ReviewRecord::highestCommentNumber()
{
    int highest = 0;
    for (const ReviewLog::Entry &entry : m_log.entries()) {
        const auto *file = std::get_if<ReviewLog::Comments>(&entry);
        for (const LineComment &comment : file ? file->comments : QList<LineComment>())
            highest = std::max(highest, comment.number);
    }
    return highest;
}

Result<void> ReviewRecord::conclude(const ReviewRequest &decided, const HunkSelection &later)
{
    const QList<ReviewLog::Entry> former = m_log.entries();
    if (former.isEmpty())
        return {};
    const ReviewProgress progress = recall(decided);
    QSet<QString> paths;
    QList<ProgressUpdate::Entry> kept;
    for (int file = 0; file < decided.changes.size(); ++file) {
        paths.insert(decided.changes[file].path());
        for (int hunk = 0; hunk < later.value(file).size(); ++hunk) {
            HunkProgress each = progress.hunks.value(file).value(hunk);
            each.choice = HunkChoice::Later;
            if (later[file][hunk])
                kept.append({file, hunk, each});
        }
    }
    QList<ReviewLog::Entry> entries = former;
    entries.removeIf([&paths](const ReviewLog::Entry &entry) {
        return std::visit(Overloaded{[](const ReviewLog::Note &) { return true; },
                                     [&paths](const auto &each) { return paths.contains(each.path); }},
                          entry);
    });
    for (int file = 0; file < later.size(); ++file) {
        if (!later[file].contains(true))
            continue;
        const FileChange shown = withRewritesOf(decided.changes[file], progress.hunks.value(file));
        QList<LineComment> comments;
        for (const LineComment &comment : progress.comments) {
            if (comment.file == file && isOnSelectedHunk(comment, shown, later[file]))
                comments.append(comment);
        }
        if (!comments.isEmpty())
            entries.append(commentsEntry(shown, comments));
    }
    return m_log.rewrite(entries + entriesFor(decided.changes, kept));
}

} // namespace systole
