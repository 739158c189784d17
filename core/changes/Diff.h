#pragma once

#include <QByteArrayList>

#include <optional>

namespace systole {

/// The 0-based lines from `start` up to but excluding `end()`. An empty range is the position before line
/// `start`.
struct LineRange {
    int start = 0;
    int count = 0;

    int end() const { return start + count; }
    bool touches(const LineRange &other) const { return start <= other.end() && other.start <= end(); }
    /// Returns true if the ranges share a line. An empty range overlaps any range that it touches.
    bool overlaps(const LineRange &other) const
    {
        return count == 0 || other.count == 0 ? touches(other) : start < other.end() && other.start < end();
    }
    bool operator==(const LineRange &) const = default;
};

enum class Side { Before, After };

/// Identifies a line of a diff by its side and its 0-based index on that side.
struct DiffLine {
    Side side = Side::After;
    int index = 0;
    bool operator==(const DiffLine &) const = default;
};

/// One run of changed lines, without context.
struct Hunk {
    LineRange before;
    LineRange after;

    const LineRange &on(Side side) const { return side == Side::Before ? before : after; }
    bool operator==(const Hunk &) const = default;
};

/// Splits `text` into lines that keep their line endings, so that joining the lines restores `text`.
QByteArrayList splitLines(const QByteArray &text);

QByteArrayView withoutLineEnd(QByteArrayView line);

QList<Hunk> diffLines(const QByteArray &before, const QByteArray &after);

/// Returns the position of `range` after `hunks` are applied. The range grows to cover hunks that it
/// overlaps.
LineRange mapThrough(const LineRange &range, const QList<Hunk> &hunks);

/// Merges the changes that `ours` and `theirs` made to `base`. Returns nullopt if they conflict.
std::optional<QByteArray> mergeLines(const QByteArray &base, const QByteArray &ours,
                                     const QByteArray &theirs);
/// Works like mergeLines(), but puts both sides of each conflict between markers that carry these labels.
QByteArray mergeWithMarkers(const QByteArray &base, const QByteArray &ours, const QByteArray &theirs,
                            const char *ourLabel, const char *theirLabel);

} // namespace systole
