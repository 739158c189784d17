#include "core/workspace/Rebase.h"

namespace systole {
namespace {

/// Two insertions at one place collide too: nothing says which comes first.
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

/// A line without an end must stay the last, or it would run into the next. Returns whether it had to grow.
bool growOverOpenEnds(Splice &splice, const QByteArrayList &lines)
{
    const LineRange before = splice.replaced;
    if (splice.lines.isEmpty())
        return false;
    if (before.start > 0 && !lines[before.start - 1].endsWith('\n'))
        splice.replaced = {before.start - 1, 1};
    else if (!splice.lines.constLast().endsWith('\n'))
        splice.replaced.count = int(lines.size()) - before.start;
    return splice.replaced != before;
}

} // namespace

Rebased rebase(const FileChange &change, const std::optional<TextFile> &current)
{
    const QByteArray content = current.value_or(TextFile()).content();
    const QByteArrayList lines = splitLines(content);
    const QList<Hunk> saved = diffLines(change.base().value_or(TextFile()).content(), content);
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

        // One saved change can reach into several hunks. The first of them gets its lines.
        const int start = std::max(taken, splice.replaced.start);
        taken = std::max(start, splice.replaced.end());
        splices.append({{start, taken - start}, splice.lines});
        collisions.append(cameOrWent || collided || grew);
    }
    return {FileChange(change.path(), current, splices, current.value_or(change.proposed())), collisions};
}

} // namespace systole
