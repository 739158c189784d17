#pragma once

#include "core/changes/ChangeSet.h"

#include <QSet>

#include <variant>

namespace systole {

enum class DiffStyle {
    Compact, ///< One column.
    Unified, ///< One column, with a header above each hunk.
    Split ///< The same, side by side.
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
    enum class Kind { Context, Change, Fold, Header, Inset };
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

    int inset = none; ///< Its index among the places that withInsets() was given.

    int lineOn(Side side) const { return side == Side::Before ? before : after; }
    bool shows(const DiffLine &line) const { return kind != Kind::Fold && lineOn(line.side) == line.index; }
    bool startsALine() const { return beforePiece.byteStart == 0 || afterPiece.byteStart == 0; }
    /// The row's line on that side if it has a choice. An unchanged line counts as one of the new file.
    std::optional<DiffLine> lineNearest(Side side) const;
    bool operator==(const DiffRow &) const = default;
};

/// The rows of a diff. Unchanged lines far from a hunk are folded, unless `openFolds` has the fold's
/// `before`.
QList<DiffRow> diffRows(const FileChange &change, DiffStyle style, const QSet<int> &openFolds);

/// Under a line, or in place of the new lines of the hunk with that index.
using InsetPlace = std::variant<DiffLine, int>;

/// The folds that need to be open for the lines among `places` to show.
QSet<int> foldsHiding(const QList<InsetPlace> &places, const FileChange &change);

/// Adds a row for each place that is there. A hunk comes before any line among them.
QList<DiffRow> withInsets(QList<DiffRow> rows, const QList<InsetPlace> &places);

} // namespace systole
