// What a DiffView does for the mouse and the keys.

#include "ui/diff/DiffView.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMouseEvent>

namespace systole {

void DiffView::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    const bool selects = event->modifiers().testFlag(Qt::ShiftModifier);
    if (event->matches(QKeySequence::Copy)) {
        const bool hasLine = currentRow() < rowCount();
        const QString line = hasLine
            ? QString::fromUtf8(withoutLineEnd(
                  m_layout.file(m_current.file).change.linesOn(m_currentLine->side)[m_currentLine->index]))
            : QString();
        QGuiApplication::clipboard()->setText(m_selection.isEmpty() ? line : selectedText());
    } else if (m_currentLine && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        moveCurrentLine(key == Qt::Key_Up ? -1 : 1, m_currentLine->side, selects);
    } else if (m_currentLine && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        moveCurrentLine(0, key == Qt::Key_Left ? Side::Before : Side::After, false);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void DiffView::mousePressEvent(QMouseEvent *event)
{
    m_isSelecting = false;
    const qsizetype index = rowAt(event->pos());
    if (index == rows().size())
        return;
    const DiffRow row = rows().at(index);
    if (row.kind == DiffRow::Kind::Fold) {
        m_layout.editFile(row.file).openFolds.insert(row.before);
        rebuildRows();
        return;
    }
    if (row.kind == DiffRow::Kind::FileHeader) {
        setCollapsed(row.file, !isCollapsed(row.file));
        return;
    }
    if (row.kind == DiffRow::Kind::HiddenHunk)
        return;

    const Side side = event->pos().x() < viewport()->width() / 2 ? Side::Before : Side::After;
    const bool isLeftButton = event->button() == Qt::LeftButton;
    if (isLeftButton) {
        const bool extends = event->modifiers().testFlag(Qt::ShiftModifier);
        m_selection.side = extends ? m_selection.side : side;
        m_selection.cursor = positionAt(event->pos());
        m_selection.anchor = extends ? m_selection.anchor : m_selection.cursor;
        m_isSelecting = row.kind != DiffRow::Kind::Header;
    }
    const std::optional<HunkButton> button = buttonAt(event->pos());
    pointAt(index, side);
    if (button && isLeftButton)
        emit buttonClicked(*button);
}

void DiffView::mouseDoubleClickEvent(QMouseEvent *event)
{
    m_isSelecting = false;
    const DiffRow row = rows().value(rowAt(event->pos()));
    if (m_currentLine && row.file == m_current.file && row.shows(*m_currentLine))
        emit lineDoubleClicked();
    else if (buttonAt(event->pos()) != HunkButton::Edit)
        mousePressEvent(event);
}

void DiffView::mouseMoveEvent(QMouseEvent *event)
{
    if (m_isSelecting && event->buttons().testFlag(Qt::LeftButton) && !rows().isEmpty()) {
        m_selection.cursor = positionAt(event->pos());
        reveal(rowRect(m_selection.cursor.row));
        viewport()->update();
        return;
    }
    using Kind = DiffRow::Kind;
    const qsizetype index = rowAt(event->pos());
    const DiffRow::Kind kind = index < rows().size() ? rows().at(index).kind : Kind::Header;
    viewport()->setCursor(buttonAt(event->pos()) || kind == Kind::Fold || kind == Kind::FileHeader
                              ? Qt::PointingHandCursor
                              : kind == Kind::Context || kind == Kind::Change ? Qt::IBeamCursor
                                                                              : Qt::ArrowCursor);
}

void DiffView::pointAt(qsizetype row, Side side)
{
    const DiffRow target = rows().at(row);
    const bool isOtherFile = std::exchange(m_current.file, target.file) != target.file;
    if (const auto line = target.lineNearest(side); line || isOtherFile)
        m_currentLine = line;
    announceCurrentRow();
    viewport()->update();
    // In a review there is always a current hunk, so a row outside any hunk leaves the current hunk
    // unchanged.
    if (target.hunk != DiffRow::none || diffStyle() == DiffStyle::Compact || isOtherFile) {
        m_current.hunk = isOtherFile ? std::max(0, target.hunk) : target.hunk;
        emit hunkReached(m_current.hunk);
    }
}

/// With `selects`, the selection grows by whole lines.
void DiffView::moveCurrentLine(int direction, Side side, bool selects)
{
    const qsizetype start = currentRow() == rows().size() ? rowAt({}) : currentRow();
    qsizetype row = start + direction;
    while (direction != 0 && row >= 0 && row < rows().size() && !rows().at(row).startsALine())
        row += direction;
    if (row < 0 || row >= rows().size() || !rows().at(row).startsALine())
        return;

    const qsizetype anchor = m_selection.isEmpty() ? start : m_selection.anchor.row;
    qsizetype last = std::max(anchor, row);
    while (rows().value(last + 1).pieceOn(side).byteStart > 0)
        ++last;
    if (!selects)
        m_selection = {};
    else if (row >= anchor)
        m_selection = {{anchor, 0}, {last, DiffSelection::endOfLine}, side};
    else
        m_selection = {{last, DiffSelection::endOfLine}, {row, 0}, side};
    reveal(rowRect(row).adjusted(0, -3 * lineHeight, 0, 3 * lineHeight));
    pointAt(row, side);
}

std::optional<LineRange> DiffView::selectedLines() const
{
    if (m_selection.isEmpty() || !m_currentLine)
        return std::nullopt;
    const auto [first, last] = std::minmax(m_selection.anchor, m_selection.cursor);
    std::optional<LineRange> lines;
    // A selection that ends at the start of a line has nothing of that line.
    for (qsizetype index = first.row; index <= last.row - (last.offset == 0 ? 1 : 0); ++index) {
        const DiffRow &row = rows().at(index);
        if (const int line = row.lineOn(m_currentLine->side);
            row.file == m_current.file && line != DiffRow::none && row.kind != DiffRow::Kind::Fold)
            lines = lines ? LineRange{lines->start, line + 1 - lines->start} : LineRange{line, 1};
    }
    return lines;
}

DiffSelection::Position DiffView::positionAt(const QPoint &point) const
{
    const qsizetype index = std::min<qsizetype>(rowAt(point), rows().size() - 1);
    const DiffRow &row = rows().at(index);
    const Side side = m_selection.sideIn(row, diffStyle());
    if (row.pieceOn(side).byteStart < 0)
        return {index, 0};
    return {index, m_layout.painter(row.file).offsetAt(rowRect(index), row, side, point.x())};
}

std::optional<HunkButton> DiffView::buttonAt(const QPoint &position) const
{
    using enum HunkButton;
    const qsizetype index = rowAt(position);
    const DiffRow row = rows().value(index);
    for (const HunkButton button : {Accept, Reject, Later, Edit, Compare, Explain}) {
        if (row.kind == DiffRow::Kind::Header
            && (button != Explain || HunkIndex{row.file, row.hunk} == m_current)
            && m_headers.buttonRect(rowRect(index), m_layout.file(row.file), row.hunk, button)
                   .contains(position))
            return button;
    }
    return std::nullopt;
}

} // namespace systole
