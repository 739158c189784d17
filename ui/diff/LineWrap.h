#pragma once

#include "ui/diff/DiffRows.h"

namespace systole {

/// Breaks a line of UTF-8, without its end, into pieces of at most `columns` cells. There is always one.
QList<LinePiece> wrapLine(QByteArrayView line, int columns);

/// Gives each piece of a long line a row of its own, so that no change lies past the edge of the view.
QList<DiffRow> wrapRows(const QList<DiffRow> &rows, const FileChange &change, int columns);

} // namespace systole
