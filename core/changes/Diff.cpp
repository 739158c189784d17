#include "core/changes/Diff.h"

#include "core/git/Libgit2.h"

#include <QScopeGuard>

#include <git2/diff.h>
#include <git2/merge.h>

namespace systole {
namespace {

LineRange rangeFromGit(int start, int count)
{
    // Git counts from 1, but names an empty range by the line before it.
    return {count == 0 ? start : start - 1, count};
}

/// Returns how many bytes of whole lines `before` and `after` share at their start and at their end. A few of
/// the shared lines are not counted, so that the diff can still slide a hunk to where it reads best.
std::pair<qsizetype, qsizetype> sharedEnds(QByteArrayView before, QByteArrayView after)
{
    constexpr int marginLines = 50;
    qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype room = std::min(before.size(), after.size()) - head;
    qsizetype tail =
        std::mismatch(before.rbegin(), before.rbegin() + room, after.rbegin()).first - before.rbegin();
    for (int line = 0; line < marginLines; ++line) {
        head = head > 1 ? before.first(head - 1).lastIndexOf('\n') + 1 : 0;
        const qsizetype lineEnd = before.last(tail).indexOf('\n');
        tail = lineEnd < 0 ? 0 : tail - lineEnd - 1;
    }
    return {head, tail};
}

git_merge_file_input mergeInput(const QByteArray &text)
{
    git_merge_file_input input = GIT_MERGE_FILE_INPUT_INIT;
    input.ptr = text.constData();
    input.size = text.size();
    return input;
}

/// Returns the merged text, and true if there was no conflict.
std::pair<QByteArray, bool> mergeTexts(const QByteArray &base, const QByteArray &ours,
                                       const QByteArray &theirs, const git_merge_file_options *options)
{
    initialiseLibgit2();
    const git_merge_file_input baseInput = mergeInput(base);
    const git_merge_file_input oursInput = mergeInput(ours);
    const git_merge_file_input theirsInput = mergeInput(theirs);
    git_merge_file_result result{};
    const auto release = qScopeGuard([&result] { git_merge_file_result_free(&result); });
    const bool hasRun = git_merge_file(&result, &baseInput, &oursInput, &theirsInput, options) == 0;
    return {QByteArray(result.ptr, qsizetype(result.len)), hasRun && result.automergeable};
}

} // namespace

QByteArrayList splitLines(const QByteArray &text)
{
    QByteArrayList lines;
    for (qsizetype start = 0; start < text.size();) {
        const qsizetype newline = text.indexOf('\n', start);
        const qsizetype end = newline < 0 ? text.size() : newline + 1;
        lines.append(text.sliced(start, end - start));
        start = end;
    }
    return lines;
}

QByteArrayView withoutLineEnd(QByteArrayView line)
{
    return line.chopped(line.endsWith("\r\n") ? 2 : line.endsWith('\n') ? 1 : 0);
}

QList<Hunk> diffLines(const QByteArray &before, const QByteArray &after)
{
    initialiseLibgit2();
    git_diff_options options = GIT_DIFF_OPTIONS_INIT;
    options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
    options.context_lines = 0;

    QList<Hunk> hunks;
    const auto collect = [](const git_diff_delta *, const git_diff_hunk *hunk, void *list) {
        static_cast<QList<Hunk> *>(list)->append(
            {rangeFromGit(hunk->old_start, hunk->old_lines), rangeFromGit(hunk->new_start, hunk->new_lines)});
        return 0;
    };
    // libgit2 hashes all that it is given, which takes longer than the diff.
    const auto [head, tail] = sharedEnds(before, after);
    if (git_diff_buffers(before.constData() + head, before.size() - head - tail, nullptr,
                         after.constData() + head, after.size() - head - tail, nullptr, &options, nullptr,
                         nullptr, collect, nullptr, &hunks)
        != 0)
        qBadAlloc(); // Comparing two buffers can fail only for lack of memory.
    const int skippedLines = int(std::count(before.begin(), before.begin() + head, '\n'));
    for (Hunk &hunk : hunks) {
        hunk.before.start += skippedLines;
        hunk.after.start += skippedLines;
    }
    return hunks;
}

LineRange mapThrough(const LineRange &range, const QList<Hunk> &hunks)
{
    // A range boundary that lies inside a hunk moves out to that hunk's edge.
    const auto map = [&hunks](int line, bool isEnd) {
        const auto next =
            std::ranges::upper_bound(hunks, line, {}, [](const Hunk &hunk) { return hunk.before.end(); });
        if (next != hunks.end() && next->before.start < line)
            return isEnd ? next->after.end() : next->after.start;
        return next == hunks.begin() ? line
                                     : line + std::prev(next)->after.end() - std::prev(next)->before.end();
    };
    const int start = map(range.start, false);
    const int end = map(range.end(), true);
    return {start, std::max(0, end - start)};
}

std::optional<QByteArray> mergeLines(const QByteArray &base, const QByteArray &ours, const QByteArray &theirs)
{
    if (ours == base || ours == theirs)
        return theirs;
    if (theirs == base)
        return ours;

    const auto [merged, isClean] = mergeTexts(base, ours, theirs, nullptr);
    return isClean ? std::optional(merged) : std::nullopt;
}

QByteArray mergeWithMarkers(const QByteArray &base, const QByteArray &ours, const QByteArray &theirs,
                            const char *ourLabel, const char *theirLabel)
{
    const git_merge_file_options options{
        .version = GIT_MERGE_FILE_OPTIONS_VERSION, .our_label = ourLabel, .their_label = theirLabel};
    return mergeTexts(base, ours, theirs, &options).first;
}

} // namespace systole
