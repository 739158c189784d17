#include "ui/diff/DiffSelection.h"

namespace systole {

Side DiffSelection::sideIn(const DiffRow &row, DiffStyle style) const
{
    return style == DiffStyle::Split ? side : row.after == DiffRow::none ? Side::Before : Side::After;
}

TextRange DiffSelection::rangeIn(qsizetype row) const
{
    const auto [first, last] = std::minmax(anchor, cursor);
    if (row < first.row || row > last.row)
        return {};
    const int start = row == first.row ? first.offset : 0;
    return {start, (row == last.row ? last.offset : endOfLine) - start};
}

QString DiffSelection::textIn(const DiffLayout &layout) const
{
    QString text;
    const auto [first, last] = std::minmax(anchor, cursor);
    for (qsizetype index = first.row; index <= last.row && !isEmpty(); ++index) {
        const DiffRow &row = layout.rows()[index];
        const Side shown = sideIn(row, layout.style());
        const LinePiece &piece = row.pieceOn(shown);
        if (piece.byteStart < 0)
            continue;
        const QByteArray &line = layout.file(row.file).change.linesOn(shown)[row.lineOn(shown)];
        const bool endsLine = row.restIsLeftOut || piece.byteEnd() == withoutLineEnd(line).size();
        QString part = QString::fromUtf8(
            withoutLineEnd(line)
                .sliced(piece.byteStart)
                .first(endsLine ? withoutLineEnd(line).size() - piece.byteStart : piece.byteCount));
        if (endsLine)
            part += u'\n';
        const TextRange range = rangeIn(index);
        const qsizetype start = std::max(0, range.start - piece.textStart);
        text += part.mid(
            start, std::max<qsizetype>(0, qsizetype(range.start) + range.length - piece.textStart - start));
    }
    return text;
}

} // namespace systole
