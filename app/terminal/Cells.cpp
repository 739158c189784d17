#include "app/terminal/Cells.h"

namespace systole {
namespace {

/// libvterm marks the second column of a wide character with this code.
constexpr uint32_t secondHalf = 0xffffffff;

int colourOf(const VTermColor &colour)
{
    if (colour.type & VTERM_COLOR_DEFAULT_MASK)
        return CellStyle::defaultColour;
    if (VTERM_COLOR_IS_INDEXED(&colour))
        return colour.indexed.idx;
    return CellStyle::trueColour | colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue;
}

VTermColor toVTermColour(int colour, VTermColorType defaultType)
{
    VTermColor converted{};
    if (colour == CellStyle::defaultColour)
        converted.type = defaultType;
    else if (colour < CellStyle::trueColour)
        vterm_color_indexed(&converted, colour);
    else
        vterm_color_rgb(&converted, colour >> 16, colour >> 8, colour);
    return converted;
}

CellStyle styleOf(const VTermScreenCell &cell)
{
    const VTermScreenCellAttrs &attributes = cell.attrs;
    return {colourOf(cell.fg),         colourOf(cell.bg),      attributes.bold != 0,   attributes.italic != 0,
            attributes.underline != 0, attributes.strike != 0, attributes.reverse != 0};
}

VTermScreenCell emptyCell(const CellStyle &style)
{
    VTermScreenCell cell{};
    cell.width = 1;
    cell.attrs.bold = style.isBold;
    cell.attrs.italic = style.isItalic;
    cell.attrs.underline = style.isUnderlined;
    cell.attrs.strike = style.isStruckOut;
    cell.attrs.reverse = style.isReversed;
    cell.fg = toVTermColour(style.foreground, VTERM_COLOR_DEFAULT_FG);
    cell.bg = toVTermColour(style.background, VTERM_COLOR_DEFAULT_BG);
    return cell;
}

bool showsNothing(const VTermScreenCell &cell)
{
    return cell.chars[0] == 0 && VTERM_COLOR_IS_DEFAULT_BG(&cell.bg) && !cell.attrs.reverse;
}

} // namespace

TerminalLine lineOf(std::span<const VTermScreenCell> cells)
{
    while (!cells.empty() && showsNothing(cells.back()))
        cells = cells.first(cells.size() - 1);
    TerminalLine line;
    for (std::size_t column = 0; column < cells.size(); column += line.runs.constLast().isWide ? 2 : 1) {
        const VTermScreenCell &cell = cells[column];
        const bool isBlank = cell.chars[0] == 0 || cell.chars[0] == secondHalf;
        const bool isWide = !isBlank && cell.width == 2;
        const bool isOneUnit = isBlank || (cell.chars[1] == 0 && !QChar::requiresSurrogates(cell.chars[0]));
        const CellStyle style = styleOf(cell);
        if (const CellRun *last = line.runs.isEmpty() ? nullptr : &line.runs.constLast(); !last || !isOneUnit
            || last->text.size() != last->cells || last->isWide != isWide || last->style != style)
            line.runs.append({.isWide = isWide, .style = style});
        CellRun &run = line.runs.last();
        ++run.cells;
        if (isOneUnit) {
            run.text += isBlank ? QChar(u' ') : QChar(cell.chars[0]);
            continue;
        }
        for (const uint32_t character : std::span(std::begin(cell.chars), std::ranges::find(cell.chars, 0U)))
            run.text += QChar::fromUcs4(character);
    }
    return line;
}

void fillCells(std::span<VTermScreenCell> cells, const TerminalLine &line)
{
    std::ranges::fill(cells, emptyCell({}));
    for (const CellRun &run : line.runs) {
        const std::size_t width = run.isWide ? 2 : 1;
        for (int index = 0; index < run.cells; ++index) {
            if (cells.size() < width)
                return;
            VTermScreenCell &cell = cells.front() = emptyCell(run.style);
            cell.width = char(width);
            const QString text = run.cells == 1 ? run.text : run.text.sliced(index, 1);
            std::ranges::copy(text.toUcs4().mid(0, VTERM_MAX_CHARS_PER_CELL), std::begin(cell.chars));
            cells = cells.subspan(width);
        }
    }
}

} // namespace systole
