#pragma once

#include "ui/diff/DiffRows.h"

namespace systole {

/// Splits a UTF-8 line, given without its line ending, into pieces of at most `columns` cells. Returns at
/// least one piece.
QList<LinePiece> wrapLine(QByteArrayView line, int columns);

/// Gives each piece of a long line a row of its own, so that no change lies past the edge of the view.
QList<DiffRow> wrapRows(const QList<DiffRow> &rows, const FileChange &change, int columns);

} // namespace systole
