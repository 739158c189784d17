#include "ui/diff/LineWrap.h"

namespace systole {
namespace {

constexpr qsizetype maxContextPieces = 4;

struct Character {
    int bytes = 1;
    int units = 1; ///< The length in UTF-16 code units.
    int cells = 1;
};

/// Measures the first character of `text`. A byte that is invalid UTF-8 is shown as one replacement
/// character.
Character firstCharacter(QByteArrayView text)
{
    const auto lead = static_cast<uchar>(text.front());
    if (lead < 0x80)
        return {.cells = lead == '\t' ? tabColumns : 1};
    const int length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (text.size() < length || !text.first(length).isValidUtf8())
        return {.cells = 2};
    return {length, length == 4 ? 2 : 1, length == 2 ? 1 : length - 1};
}

QList<LinePiece> piecesOf(const QByteArrayList &lines, int index, int columns)
{
    return index == DiffRow::none ? QList<LinePiece>() : wrapLine(withoutLineEnd(lines[index]), columns);
}

} // namespace

QList<LinePiece> wrapLine(QByteArrayView line, int columns)
{
    QList<LinePiece> pieces;
    LinePiece piece{0, 0, 0};
    do {
        LinePiece afterSpace = piece;
        int spaceUnits = 0;
        int units = 0;
        for (int cells = 0; piece.byteEnd() < line.size();) {
            const Character next = firstCharacter(line.sliced(piece.byteEnd()));
            if (cells > 0 && cells + next.cells > columns) {
                if (afterSpace.byteCount > piece.byteCount / 2) {
                    piece = afterSpace;
                    units = spaceUnits;
                }
                break;
            }
            cells += next.cells;
            units += next.units;
            piece.byteCount += next.bytes;
            if (line[piece.byteEnd() - 1] == ' ') {
                afterSpace = piece;
                spaceUnits = units;
            }
        }
        pieces.append(piece);
        piece = {piece.byteEnd(), 0, piece.textStart + units};
    } while (piece.byteStart < line.size());
    return pieces;
}

QList<DiffRow> wrapRows(const QList<DiffRow> &rows, const FileChange &change, int columns)
{
    QList<DiffRow> wrapped;
    for (DiffRow row : rows) {
        if (row.kind != DiffRow::Kind::Context && row.kind != DiffRow::Kind::Change) {
            wrapped.append(row);
            continue;
        }
        // Most lines are too short to need measuring.
        const auto wholeLine = [&](Side side) -> std::optional<LinePiece> {
            if (row.lineOn(side) == DiffRow::none)
                return LinePiece();
            const QByteArrayView line = withoutLineEnd(change.linesOn(side)[row.lineOn(side)]);
            const qsizetype wide =
                std::ranges::count_if(line, [](char byte) { return byte == '\t' || (byte & 0x80); });
            return line.size() + wide * (tabColumns - 1) <= columns
                ? std::optional(LinePiece{0, int(line.size())})
                : std::nullopt;
        };
        if (const auto left = wholeLine(Side::Before), right = wholeLine(Side::After); left && right) {
            row.beforePiece = *left;
            row.afterPiece = *right;
            wrapped.append(row);
            continue;
        }
        const QList<LinePiece> before = piecesOf(change.baseLines(), row.before, columns);
        const QList<LinePiece> after = piecesOf(change.proposedLines(), row.after, columns);
        const qsizetype all = std::max(before.size(), after.size());
        const qsizetype shown = row.kind == DiffRow::Kind::Context ? std::min(all, maxContextPieces) : all;
        for (qsizetype index = 0; index < shown; ++index) {
            row.beforePiece = before.value(index);
            row.afterPiece = after.value(index);
            row.restIsLeftOut = index + 1 == shown && shown < all;
            wrapped.append(row);
        }
    }
    return wrapped;
}

} // namespace systole
