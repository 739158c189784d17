#include "ui/diff/DiffText.h"

#include "ui/widgets/DisplayText.h"

#include <QCoreApplication>

namespace systole {
namespace {

class DiffText
{
    Q_DECLARE_TR_FUNCTIONS(DiffText)
};

QString lineText(const FileChange &change, const DiffRow &row, Side side)
{
    const LinePiece &piece = row.pieceOn(side);
    if (row.lineOn(side) == DiffRow::none || piece.byteStart < 0)
        return {};
    QString text = withInvisiblesShown(
        QString::fromUtf8(change.linesOn(side)[row.lineOn(side)].sliced(piece.byteStart, piece.byteCount)));
    if (piece.byteStart > 0)
        return text;
    const QString form = row.kind == DiffRow::Kind::Context ? DiffText::tr("Line %1: %2")
        : side == Side::Before                              ? DiffText::tr("Removed line %1: %2")
                                                            : DiffText::tr("Added line %1: %2");
    return form.arg(QString::number(row.lineOn(side) + 1), text);
}

} // namespace

QString describeRow(const DiffFile &file, const DiffRow &row)
{
    const FileChange &change = file.change;
    const HunkState state = file.states.value(row.hunk);
    switch (row.kind) {
    case DiffRow::Kind::Header:
        return (state.choice == HunkChoice::Accept       ? DiffText::tr("Hunk %1, accepted: %2")
                    : state.choice == HunkChoice::Reject ? DiffText::tr("Hunk %1, rejected: %2")
                                                         : DiffText::tr("Hunk %1, for later: %2"))
                   .arg(QString::number(row.hunk + 1), file.titleOf(row.hunk))
            + (state.author.isEmpty() ? QString() : u' ' + DiffText::tr("by %1").arg(state.author));
    case DiffRow::Kind::Fold:
        return DiffText::tr("%n unchanged line(s)", nullptr, row.hiddenLines);
    case DiffRow::Kind::Context:
        return lineText(change, row, Side::After);
    case DiffRow::Kind::Change:
        return QString(lineText(change, row, Side::Before) + u'\n' + lineText(change, row, Side::After))
            .trimmed();
    case DiffRow::Kind::HiddenHunk:
        return DiffText::tr("Hunk %1 is hidden").arg(row.hunk + 1);
    case DiffRow::Kind::FileHeader:
        return file.name;
    case DiffRow::Kind::Inset:
        break;
    }
    return {};
}

} // namespace systole
