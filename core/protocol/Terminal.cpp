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

} // namespace systole
