#include "core/changes/Rebase.h"

namespace systole {
namespace {

/// Returns the line ending that `content` uses. Empty if it has no line endings, or both kinds.
QByteArray onlyLineEndOf(const QByteArray &content)
{
    const qsizetype all = content.count('\n');
    const qsizetype crlf = content.count("\r\n");
    return all == 0 || (crlf > 0 && crlf < all) ? "" : crlf > 0 ? "\r\n" : "\n";
}

/// Two insertions at one position also collide, because their order is undefined.
bool collides(const LineRange &range, const QList<Hunk> &saved)
{
    auto other =
        std::ranges::lower_bound(saved, range.start, {}, [](const Hunk &hunk) { return hunk.before.end(); });
    for (; other != saved.end() && other->before.start <= range.end(); ++other) {
        if (other->before == range
            || (other->before.start < range.end() && range.start < other->before.end()))
            return true;
    }
    return false;
}

/// A line without a line ending must stay last, or it would join the next line. Extends `splice` to ensure
/// that, and returns true if the splice was extended.
bool growOverOpenEnds(Splice &splice, const QByteArrayList &lines)
{
    const LineRange before = splice.replaced;
    if (before.start > 0 && !lines[before.start - 1].endsWith('\n'))
        splice.replaced = {before.start - 1, 1};
    else if (!splice.lines.isEmpty() && !splice.lines.constLast().endsWith('\n'))
        splice.replaced.count = int(lines.size()) - before.start;
    return splice.replaced != before;
}

} // namespace

QList<Hunk> lineByLine(const QList<Hunk> &hunks)
{
    QList<Hunk> result;
    for (const auto &[before, after] : hunks) {
        if (before.count != after.count)
            result.append(Hunk{before, after});
        for (int line = 0; before.count == after.count && line < before.count; ++line)
            result.append(Hunk{{before.start + line, 1}, {after.start + line, 1}});
    }
    return result;
}

LineEndChange::LineEndChange(const std::optional<TextFile> &former, const std::optional<TextFile> &current)
    : m_from(onlyLineEndOf(former.value_or(TextFile()).content()))
    , m_to(onlyLineEndOf(current.value_or(TextFile()).content()))
{
}

QByteArrayList LineEndChange::appliedTo(QByteArrayList lines) const
{
    if (m_from.isEmpty() || m_to.isEmpty() || m_from == m_to)
        return lines;
    for (QByteArray &line : lines) {
        if (line.endsWith('\n'))
            line = withoutLineEnd(line).toByteArray() + m_to;
    }
    return lines;
}

Rebased rebase(const FileChange &change, const std::optional<TextFile> &current)
{
    const QByteArray content = current.value_or(TextFile()).content();
    const QByteArrayList lines = splitLines(content);
    const LineEndChange lineEnds(change.base(), current);
    const QList<Hunk> saved = lineByLine(diffLines(lineEnds.appliedTo(change.baseLines()).join(), content));
    const bool cameOrWent = current.has_value() != change.base().has_value();

    QList<Splice> splices;
    QList<bool> collisions;
    int taken = 0;
    for (qsizetype hunk = 0; hunk < change.hunks().size(); ++hunk) {
        Splice splice = change.spliceOf(hunk);
        const bool collided = collides(splice.replaced, saved);
        const LineRange moved = mapThrough(splice.replaced, saved);
        if (cameOrWent)
            splice.replaced = {0, int(lines.size())};
        else
            splice.replaced = {moved.start,
                               collided && splice.replaced.count > 0 ? moved.count : splice.replaced.count};
        const bool grew = growOverOpenEnds(splice, lines);

        // One saved change can overlap several hunks. The first of those hunks gets the change's lines.
        const int start = std::max(taken, splice.replaced.start);
        taken = std::max(start, splice.replaced.end());
        splices.append({{start, taken - start}, lineEnds.appliedTo(splice.lines)});
        collisions.append(cameOrWent || collided || grew);
    }
    const FileChange rebased(change.path(), current, splices, current.value_or(change.proposed()));
    return {rebased.withModes(change.before().mode, change.after().mode), collisions};
}

std::optional<QByteArray> replayChange(const QByteArray &from, const QByteArray &to, const QByteArray &target)
{
    if (target == from || target == to)
        return to;
    if (from == to)
        return target;
    const FileChange change({}, FileState::file(from), FileState::file(to));
    const auto text = TextFile::decode(target);
    if (!text || !change.isPlainEdit())
        return std::nullopt;
    const Rebased rebased = rebase(change, *text);
    return rebased.collisions.contains(true) ? std::nullopt : std::optional(rebased.change.after().bytes);
}

QByteArray withChangesBeside(const QByteArray &base, const QByteArray &wanted, const QByteArray &other)
{
    const FileChange change({}, FileState::file(base), FileState::file(wanted));
    const FileChange others({}, FileState::file(base), FileState::file(other));
    if (base == other || !change.isPlainEdit() || !others.isPlainEdit())
        return base == other ? wanted : base;
    QByteArray content;
    int copied = 0;
    for (const Hunk &hunk : lineByLine(change.hunks())) {
        if (std::ranges::any_of(others.hunks(),
                                [&hunk](const Hunk &each) { return each.before.overlaps(hunk.before); }))
            continue;
        content += change.baseLines().sliced(copied, hunk.before.start - copied).join()
            + change.proposedLines().sliced(hunk.after.start, hunk.after.count).join();
        copied = hunk.before.end();
    }
    return change.base()
        .value_or(TextFile())
        .withContent(content + change.baseLines().sliced(copied).join())
        .encode();
}

} // namespace systole
