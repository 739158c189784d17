#include "ui/textview/TextRows.h"

namespace systole {

TextPosition JoinedLine::positionOf(qsizetype offset) const
{
    const qsizetype row = std::ranges::upper_bound(rowStarts, offset) - rowStarts.begin() - 1;
    return {firstRow + row, offset - rowStarts.at(row)};
}

JoinedLine TextRows::lineFrom(qint64 row, qsizetype maxRows) const
{
    JoinedLine line{.firstRow = row};
    for (bool continues = true; continues && row < end && line.rowStarts.size() < maxRows; ++row) {
        const TextRow next = at(row);
        line.rowStarts.append(line.text.size());
        line.text += next.text;
        continues = next.continues;
    }
    return line;
}

JoinedLine TextRows::lineAround(qint64 row) const
{
    constexpr qsizetype reach = 8;
    qint64 start = row;
    while (start > std::max(first, row - reach) && at(start - 1).continues)
        --start;
    return lineFrom(start, row - start + reach);
}

QString TextRows::textOf(const TextExtent &extent) const
{
    QString text;
    for (qint64 row = std::max(first, extent.start.row); row < end && row <= extent.end.row; ++row) {
        const TextRow next = at(row);
        const QStringView upToEnd =
            row == extent.end.row ? QStringView(next.text).left(extent.end.offset) : next.text;
        text += upToEnd.mid(row == extent.start.row ? extent.start.offset : 0);
        if (row < extent.end.row && !next.continues)
            text += u'\n';
    }
    return text;
}

QList<TextExtent> TextRows::find(const QString &phrase, const std::stop_token &stop) const
{
    QList<TextExtent> matches;
    for (qint64 row = first; row < end && !phrase.isEmpty() && !stop.stop_requested();) {
        const JoinedLine line = lineFrom(row);
        for (qsizetype start = 0; (start = line.text.indexOf(phrase, start, Qt::CaseInsensitive)) >= 0;
             start += phrase.size()) {
            matches.append(line.extentOf(start, phrase.size()));
            if (matches.size() == maxMatches)
                return matches;
        }
        row = line.endRow();
    }
    return matches;
}

} // namespace systole
