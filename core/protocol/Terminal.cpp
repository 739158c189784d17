#include "core/protocol/Terminal.h"

namespace systole {

QString TerminalLine::text() const
{
    QString all;
    for (const CellRun &run : runs)
        all += run.text;
    return all;
}

int TerminalLine::columnOf(qsizetype offset) const
{
    int column = 0;
    for (const CellRun &run : runs) {
        if (offset < run.text.size())
            return run.cells == 1 ? column : column + int(offset) * (run.isWide ? 2 : 1);
        offset -= run.text.size();
        column += run.columns();
    }
    return column;
}

qsizetype TerminalLine::offsetAt(int column) const
{
    qsizetype offset = 0;
    for (const CellRun &run : runs) {
        if (column < run.columns())
            return offset + std::max(0, column) / (run.isWide ? 2 : 1);
        offset += run.text.size();
        column -= run.columns();
    }
    return offset;
}

void TerminalFrame::append(const TerminalFrame &next)
{
    // A screen that has grown takes lines back from the scrollback.
    const qint64 firstOwn = screenLine - scrolledOut.size();
    const qint64 firstOfNext = next.screenLine - next.scrolledOut.size();
    QList<TerminalLine> lines = std::move(scrolledOut);
    lines.resize(firstOfNext > screenLine ? 0 : std::max<qint64>(0, firstOfNext - firstOwn));
    lines += next.scrolledOut;
    const qint64 room = std::min<qint64>(maxScrollback, next.screenLine - next.oldestLine);
    lines.remove(0, std::max<qint64>(0, lines.size() - room));
    *this = next;
    scrolledOut = std::move(lines);
}

} // namespace systole
