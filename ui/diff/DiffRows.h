#pragma once

#include "core/changes/ChangeSet.h"

#include <QSet>

#include <variant>

namespace systole {

enum class DiffStyle {
    Compact, ///< One column, without hunk headers.
    Unified, ///< One column, with a header above each hunk.
    Split ///< Old and new lines side by side, with a header above each hunk.
};

inline constexpr int tabColumns = 4;

/// The part of a line that one row shows.
struct LinePiece {
    int byteStart = -1; ///< Negative if the line ended in an earlier row.
    int byteCount = 0;
    int textStart = 0; ///< The piece's offset in the line, in UTF-16 code units.

    int byteEnd() const { return byteStart + byteCount; }
    bool operator==(const LinePiece &) const = default;
};

/// One displayed row of a diff: a line, a fold of unchanged lines, a header, a hidden hunk or an inset
/// widget.
struct DiffRow {
    enum class Kind { Context, Change, Fold, Header, Inset, FileHeader, HiddenHunk };
    static constexpr int none = -1;

    Kind kind = Kind::Context;
    int hunk = none; ///< The hunk's index. A context row has the index of the hunk that it accompanies.
    /// `before` and `after` are line indexes. For a fold, they give the first hidden line.
    int before = none;
    int after = none;
    int hiddenLines = 0;

    // wrapRows() fills in the next three fields.
    LinePiece beforePiece;
    LinePiece afterPiece;
    bool restIsLeftOut = false; ///< True if a very long unchanged line is cut off after this row.

    int inset = none; ///< For an inset row, its index in the `places` passed to withInsets().

    int file = 0; ///< The row's file in a DiffLayout.

    const LinePiece &pieceOn(Side side) const { return side == Side::Before ? beforePiece : afterPiece; }
    int lineOn(Side side) const { return side == Side::Before ? before : after; }
    bool shows(const DiffLine &line) const { return kind != Kind::Fold && lineOn(line.side) == line.index; }
    bool startsALine() const { return beforePiece.byteStart == 0 || afterPiece.byteStart == 0; }
    /// Returns the row's line, preferring `side` if the row has two changed lines. An unchanged line is
    /// returned as a line of the new file.
    std::optional<DiffLine> lineNearest(Side side) const;
    bool operator==(const DiffRow &) const = default;
};

/// Returns the rows of a diff. Unchanged lines far from any hunk are folded, unless `openFolds` contains the
/// fold's DiffRow::before.
QList<DiffRow> diffRows(const FileChange &change, DiffStyle style, const QSet<int> &openFolds);

/// The position of an inset, which is a widget between the rows. A DiffLine puts the inset below that line. A
/// hunk's index puts the inset in place of that hunk's new lines.
using InsetPlace = std::variant<DiffLine, int>;

/// Returns the folds that must be open for the lines in `places` to be visible.
QSet<int> foldsHiding(const QList<InsetPlace> &places, const FileChange &change);

/// Returns `rows` with an inset row for each of `places`, skipping lines that are not shown. In `places`, a
/// hunk must come before any line.
QList<DiffRow> withInsets(QList<DiffRow> rows, const QList<InsetPlace> &places);

} // namespace systole
