#pragma once

#include <QByteArrayList>

#include <optional>

namespace systole {

/// Lines `start` up to `end()`, counted from 0. An empty range is the place before line `start`.
struct LineRange {
    int start = 0;
    int count = 0;

    int end() const { return start + count; }
    bool touches(const LineRange &other) const { return start <= other.end() && other.start <= end(); }
    bool operator==(const LineRange &) const = default;
};

enum class Side { Before, After };

/// A line of a diff, counted from 0 on its side.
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

/// The lines with their ends, so that joining them gives `text` again.
QByteArrayList splitLines(const QByteArray &text);

QByteArrayView withoutLineEnd(QByteArrayView line);

QList<Hunk> diffLines(const QByteArray &before, const QByteArray &after);

/// Where the lines of `range` stand after `hunks`; it grows to cover the hunks that it reaches into.
LineRange mapThrough(const LineRange &range, const QList<Hunk> &hunks);

/// Both sides' changes to `base`, or nothing if they collide.
std::optional<QByteArray> mergeLines(const QByteArray &base, const QByteArray &ours,
                                     const QByteArray &theirs);

} // namespace systole
