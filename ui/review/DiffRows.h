#pragma once

#include "core/workspace/ChangeSet.h"

#include <QSet>

namespace systole {

enum class DiffStyle {
    Unified,
    Split ///< Side by side, with a header above each hunk.
};

inline constexpr int tabColumns = 4;

/// The part of a line that one row shows.
struct LinePiece {
    int byteStart = -1; ///< Negative if the line has ended in an earlier row.
    int byteCount = 0;
    int textStart = 0; ///< In UTF-16.

    int byteEnd() const { return byteStart + byteCount; }
    bool operator==(const LinePiece &) const = default;
};

struct DiffRow {
    enum class Kind { Context, Change, Fold, Header };
    static constexpr int none = -1;

    Kind kind = Kind::Context;
    int hunk = none; ///< For context: the hunk that it is shown for.
    int before = none; ///< Line indexes; for a fold, of the first line that it hides.
    int after = none;
    int hiddenLines = 0;

    // wrapRows() fills these in.
    LinePiece beforePiece;
    LinePiece afterPiece;
    bool restIsLeftOut = false; ///< Of a very long line that has not changed.

    bool operator==(const DiffRow &) const = default;
};

/// The rows of a diff. Unchanged lines far from a hunk are folded, unless `openFolds` has the fold's
/// `before`.
QList<DiffRow> diffRows(const FileChange &change, DiffStyle style, const QSet<int> &openFolds);

struct TextRange {
    int start = 0;
    int length = 0;
    bool operator==(const TextRange &) const = default;
};

struct WordChanges {
    QList<TextRange> before;
    QList<TextRange> after;
};

/// The words in which two versions of a line differ; none if the lines have little in common, or are huge.
WordChanges changedWords(const QString &before, const QString &after);

/// The first line of a hunk that says something, to know it by.
QString hunkTitle(const FileChange &change, int hunk);

} // namespace systole
