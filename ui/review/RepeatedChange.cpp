#include "ui/review/RepeatedChange.h"

#include <map>
#include <set>

namespace systole {
namespace {

constexpr qsizetype minHunks = 5;
constexpr qsizetype maxGroups = 20;
/// A longer text could not be shown in full, and the user would decide on what they cannot see.
constexpr qsizetype maxTextLength = 34;
constexpr qsizetype maxLineLength = 1000;

using Replacement = std::pair<QByteArray, QByteArray>;

/// Splits a line into words and single other characters.
QByteArrayList tokensOf(const QByteArray &line)
{
    const auto isInWord = [](uchar byte) {
        return byte >= 0x80 || byte == '_' || QChar::isLetterOrNumber(byte);
    };
    QByteArrayList tokens;
    for (qsizetype index = 0; index < line.size(); ++index) {
        if (index == 0 || !isInWord(line[index]) || !isInWord(line[index - 1]))
            tokens.emplace_back();
        tokens.last() += line[index];
    }
    return tokens;
}

/// Returns the one token that was replaced wherever the lines differ, or else all that lies between their
/// common start and their common end.
Replacement replacementIn(const QByteArray &oldLine, const QByteArray &newLine)
{
    QByteArrayList before = tokensOf(oldLine);
    QByteArrayList after = tokensOf(newLine);
    std::set<Replacement> pairs;
    for (qsizetype index = 0; before.size() == after.size() && index < before.size(); ++index) {
        if (before[index] != after[index])
            pairs.emplace(before[index], after[index]);
    }
    if (pairs.size() == 1)
        return *pairs.begin();

    while (!before.isEmpty() && !after.isEmpty() && before.first() == after.first()) {
        before.removeFirst();
        after.removeFirst();
    }
    while (!before.isEmpty() && !after.isEmpty() && before.last() == after.last()) {
        before.removeLast();
        after.removeLast();
    }
    return {before.join(), after.join()};
}

/// Returns the replacement that explains every line of the hunk, if there is one.
std::optional<Replacement> onlyReplacementIn(const FileChange &change, const Hunk &hunk)
{
    if (!change.isPlainEdit() || hunk.before.count != hunk.after.count)
        return std::nullopt;
    std::optional<Replacement> only;
    for (int line = 0; line < hunk.before.count; ++line) {
        const QByteArray &before = change.baseLines()[hunk.before.start + line];
        const QByteArray &after = change.proposedLines()[hunk.after.start + line];
        if (std::max(before.size(), after.size()) > maxLineLength)
            return std::nullopt;
        const Replacement next = replacementIn(before, after);
        if (only.value_or(next) != next || std::max(next.first.size(), next.second.size()) > maxTextLength
            || QByteArray(next.first + next.second).trimmed().isEmpty())
            return std::nullopt;
        only = next;
    }
    return only;
}

bool makesReplacement(const FileChange &change, const Hunk &hunk, const RepeatedChange &group)
{
    const QByteArray before = change.baseLines().sliced(hunk.before.start, hunk.before.count).join();
    const QByteArray after = change.proposedLines().sliced(hunk.after.start, hunk.after.count).join();
    return group.after.isEmpty()
        ? after.count(group.before) < before.count(group.before)
        : before.contains(group.before) && after.count(group.after) > before.count(group.after);
}

} // namespace

QList<RepeatedChange> findRepeatedChanges(const ChangeSet &changes)
{
    std::map<Replacement, QList<HunkIndex>> hunksByReplacement;
    QList<HunkIndex> all;
    for (int file = 0; file < changes.size(); ++file) {
        for (int hunk = 0; hunk < changes[file].hunks().size(); ++hunk) {
            all.append({file, hunk});
            if (const auto replacement = onlyReplacementIn(changes[file], changes[file].hunks()[hunk]))
                hunksByReplacement[*replacement].append({file, hunk});
        }
    }

    QList<RepeatedChange> groups;
    for (const auto &[replacement, hunks] : hunksByReplacement) {
        if (hunks.size() >= minHunks)
            groups.append({replacement.first, replacement.second, hunks});
    }
    std::ranges::sort(groups, {}, [](const RepeatedChange &each) {
        return std::pair(-each.hunks.size(), each.hunks.first());
    });
    groups = groups.mid(0, maxGroups);
    for (RepeatedChange &group : groups) {
        std::ranges::set_difference(all, group.hunks, std::back_inserter(group.exceptions));
        group.exceptions.removeIf([&](const HunkIndex &each) {
            return !makesReplacement(changes[each.file], changes[each.file].hunks()[each.hunk], group);
        });
    }
    return groups;
}

} // namespace systole
