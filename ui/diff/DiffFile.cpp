#include "ui/diff/DiffFile.h"

#include "ui/diff/Outline.h"

#include <QCoreApplication>

namespace systole {

QString DiffFile::titleOf(int hunk) const
{
    if (!rename)
        return hunkTitle(change, hunk);
    return rename->similarity == 100
        ? QCoreApplication::translate("DiffView", "renamed, with the same content")
        : QCoreApplication::translate("DiffView", "renamed, %1% alike").arg(rename->similarity);
}

QList<DiffRow> DiffFile::rowsIn(DiffStyle style) const
{
    QList<DiffRow> rows = diffRows(change, style, openFolds);
    if (!rename)
        return rows;
    rows.removeIf([](const DiffRow &row) { return row.kind == DiffRow::Kind::Header; });
    for (DiffRow &row : rows)
        row.hunk = std::min(row.hunk, 0);
    if (style != DiffStyle::Compact)
        rows.prepend({DiffRow::Kind::Header, 0});
    return rows;
}

} // namespace systole
