#include "ui/diff/DiffView.h"

#include "ui/diff/ChangeText.h"
#include "ui/diff/DiffText.h"
#include "ui/diff/LineWrap.h"
#include "ui/highlight/Highlighter.h"

#include <QFileInfo>
#include <QMouseEvent>
#include <QScrollBar>

namespace systole {
namespace {

constexpr QMargins insetMargins(0, 8, 16, 8);

using Kind = DiffRow::Kind;

DiffLine firstLineOf(const Hunk &hunk)
{
    const Side side = hunk.after.count > 0 || hunk.before.count == 0 ? Side::After : Side::Before;
    return {side, hunk.on(side).start};
}

} // namespace

DiffView::DiffView(DiffStyle style, Highlighter &highlighter, QWidget *parent)
    : RowView(parent)
    , m_style(style)
    , m_highlighter(highlighter)
{
    setAccessibleName(tr("Diff"));
    verticalScrollBar()->setSingleStep(lineHeight);
}

void DiffView::setChange(const std::optional<FileChange> &change)
{
    ++m_changeGeneration;
    m_painter.reset();
    m_caption.clear();
    m_openFolds.clear();
    m_states.clear();
    m_currentHunk = DiffRow::none;
    m_currentLine.reset();
    setInsets({});
    rebuildRows();
    if (change && m_style == DiffStyle::Compact && countLines(change->hunks()) == LineCounts())
        m_caption = describeChange(*change);
    else if (change)
        updateChange(*change);
    setAccessibleDescription(m_caption);
}

void DiffView::updateChange(const FileChange &change)
{
    ++m_changeGeneration;
    m_painter.emplace(change, m_style);
    requestColours(Side::After, change.proposed().content());
    requestColours(Side::Before, change.base().value_or(TextFile()).content());
    rebuildRows();
    if (m_currentHunk != DiffRow::none)
        m_currentLine = firstLineOf(change.hunks()[m_currentHunk]);
}

void DiffView::setDiffStyle(DiffStyle style)
{
    m_style = style;
    if (m_painter) {
        m_painter->setStyle(style);
        rebuildRows();
        setCurrentHunk(m_currentHunk);
    }
}

void DiffView::setHunkStates(const QList<HunkState> &states)
{
    m_states = states;
    viewport()->update();
}

void DiffView::setCurrentHunk(int hunk)
{
    m_currentHunk = hunk;
    if (!m_painter)
        return;
    QRect extent;
    for (qsizetype row = 0; row < m_rows.size(); ++row) {
        if (m_rows.at(row).hunk == hunk)
            extent |= rowRect(row);
    }
    reveal(extent);

    if (m_rows.value(currentRow()).hunk != hunk)
        m_currentLine = firstLineOf(m_painter->change().hunks()[hunk]);
    announceCurrentRow();
    viewport()->update();
}

void DiffView::toggleFolds()
{
    const qsizetype wereOpen = m_openFolds.size();
    for (const DiffRow &row : std::as_const(m_rows)) {
        if (row.kind == Kind::Fold)
            m_openFolds.insert(row.before);
    }
    if (m_openFolds.size() == wereOpen)
        m_openFolds.clear();
    rebuildRows();
    setCurrentHunk(m_currentHunk);
}

void DiffView::setInsets(const QList<Inset> &insets)
{
    if (insets.isEmpty() && m_insets.isEmpty())
        return;
    for (const Inset &former : std::exchange(m_insets, insets)) {
        if (std::ranges::find(insets, former.widget, &Inset::widget) == insets.end())
            former.widget->hide();
    }
    rebuildRows();
}

void DiffView::focusInset(QWidget *widget)
{
    widget->setFocus();
    reveal(widget->geometry() + insetMargins);
}

QRect DiffView::headerRect(int hunk) const
{
    const qsizetype row = m_rows.indexOf({Kind::Header, hunk});
    return row < 0 ? QRect() : rowRect(row);
}

QString DiffView::rowText(int row) const
{
    return describeRow(m_painter->change(), m_rows.at(row), m_states.value(m_rows.at(row).hunk));
}

bool DiffView::viewportEvent(QEvent *event)
{
    // An inset has grown or shrunk.
    if (event->type() == QEvent::LayoutRequest) {
        layOutRows();
        for (const Inset &inset : std::as_const(m_insets)) {
            if (inset.widget->hasFocus())
                reveal(inset.widget->geometry() + insetMargins);
        }
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void DiffView::scrollContentsBy(int, int)
{
    placeInsets();
    viewport()->update();
}

void DiffView::paintEvent(QPaintEvent *event)
{
    QPainter painter(viewport());
    painter.fillRect(event->rect(), colour(&Theme::bg));
    paintSpans(painter, QRectF(16, 8, width() - 32, lineHeight), {TextSpan::hint(m_caption)});
    for (qsizetype index = rowAt(event->rect().topLeft());
         index < m_rows.size() && rowRect(index).top() <= event->rect().bottom(); ++index) {
        const DiffRow &row = m_rows.at(index);
        m_painter->paint(painter, rowRect(index), row, m_states.value(row.hunk),
                         {row.hunk != DiffRow::none && row.hunk == m_currentHunk, m_currentLine});
    }
}

void DiffView::resizeEvent(QResizeEvent *)
{
    if (m_painter && m_painter->columnsIn(width()) != m_columns)
        rebuildRows();
    else
        layOutRows();
}

void DiffView::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (m_currentLine && (key == Qt::Key_Up || key == Qt::Key_Down))
        moveCurrentLine(key == Qt::Key_Up ? -1 : 1, m_currentLine->side);
    else if (m_currentLine && (key == Qt::Key_Left || key == Qt::Key_Right))
        moveCurrentLine(0, key == Qt::Key_Left ? Side::Before : Side::After);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void DiffView::mousePressEvent(QMouseEvent *event)
{
    const qsizetype index = rowAt(event->pos());
    if (index == m_rows.size())
        return;
    const DiffRow row = m_rows.at(index);
    if (row.kind == Kind::Fold) {
        m_openFolds.insert(row.before);
        rebuildRows();
    } else {
        pointAt(index, event->pos().x() < viewport()->width() / 2 ? Side::Before : Side::After);
        if (const auto button = buttonAt(event->pos()); button && event->button() == Qt::LeftButton)
            emit buttonClicked(*button);
    }
}

void DiffView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (m_currentLine && m_rows.value(rowAt(event->pos())).shows(*m_currentLine))
        emit lineDoubleClicked();
    else if (buttonAt(event->pos()) != HunkButton::Edit)
        mousePressEvent(event);
}

void DiffView::mouseMoveEvent(QMouseEvent *event)
{
    const bool isClickable = buttonAt(event->pos()) || m_rows.value(rowAt(event->pos())).kind == Kind::Fold;
    viewport()->setCursor(isClickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void DiffView::requestColours(Side side, const QByteArray &content)
{
    m_highlighter.request(
        this, std::to_underlying(side),
        {.fileName = QFileInfo(m_painter->change().path()).fileName(), .text = QString::fromUtf8(content)},
        [this, side, shown = m_changeGeneration](const highlighting::Colours &colours) {
            if (shown == m_changeGeneration) {
                m_painter->setColours(side, colours);
                viewport()->update();
            }
        });
}

void DiffView::rebuildRows()
{
    m_rows.clear();
    m_insetRows.clear();
    if (m_painter) {
        const FileChange &change = m_painter->change();
        QList<InsetPlace> places;
        for (const Inset &inset : std::as_const(m_insets))
            places.append(inset.place);
        m_columns = m_painter->columnsIn(width());
        m_openFolds += foldsHiding(places, change);
        m_rows = withInsets(wrapRows(diffRows(change, m_style, m_openFolds), change, m_columns), places);
    }
    for (int inset = 0; inset < m_insets.size(); ++inset) {
        const qsizetype row =
            std::ranges::find(std::as_const(m_rows), inset, &DiffRow::inset) - m_rows.cbegin();
        m_insets.at(inset).widget->setVisible(row < m_rows.size());
        if (row < m_rows.size())
            m_insetRows.append(row);
    }
    layOutRows();
}

void DiffView::layOutRows()
{
    m_bottoms.clear();
    int bottom = 0;
    for (const DiffRow &row : std::as_const(m_rows)) {
        m_bottoms.append(bottom += DiffPainter::heightOf(row));
        if (row.kind == Kind::Inset) {
            const int insetBottom =
                insetRect(m_bottoms.size() - 1).bottom() + 1 + verticalScrollBar()->value();
            m_bottoms.last() = bottom = std::max(bottom, insetBottom + insetMargins.bottom());
        }
    }
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setRange(0, std::max(0, bottom - viewport()->height()));
    placeInsets();
    viewport()->update();
}

void DiffView::placeInsets()
{
    for (const qsizetype row : std::as_const(m_insetRows))
        m_insets.at(m_rows.at(row).inset).widget->setGeometry(insetRect(row));
}

/// Scrolls `rect` into view. If `rect` does not fit, its top is shown.
void DiffView::reveal(const QRect &rect)
{
    const int below = std::max(0, rect.bottom() + 1 - viewport()->height());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + std::min(below, rect.top()));
}

void DiffView::pointAt(qsizetype row, Side side)
{
    const DiffRow target = m_rows.at(row);
    if (const auto line = target.lineNearest(side))
        m_currentLine = line;
    announceCurrentRow();
    viewport()->update();
    // In a review there is always a current hunk, so a row outside any hunk leaves the current hunk
    // unchanged.
    if (target.hunk != DiffRow::none || m_style == DiffStyle::Compact) {
        m_currentHunk = target.hunk;
        emit hunkReached(target.hunk);
    }
}

void DiffView::moveCurrentLine(int direction, Side side)
{
    qsizetype row = currentRow();
    if (row == m_rows.size())
        row = rowAt({});
    for (row += direction; row >= 0 && row < m_rows.size(); row += direction) {
        if (m_rows.at(row).startsALine()) {
            reveal(rowRect(row).adjusted(0, -3 * lineHeight, 0, 3 * lineHeight));
            pointAt(row, side);
            return;
        }
        if (direction == 0)
            return;
    }
}

std::optional<HunkButton> DiffView::buttonAt(const QPoint &position) const
{
    const qsizetype row = rowAt(position);
    for (const HunkButton button : {HunkButton::Accept, HunkButton::Reject, HunkButton::Edit}) {
        if (m_rows.value(row).kind == Kind::Header
            && (button != HunkButton::Edit || m_painter->change().isPlainEdit())
            && DiffPainter::buttonRect(rowRect(row), button).contains(position))
            return button;
    }
    return std::nullopt;
}

int DiffView::currentRow() const
{
    return std::ranges::find_if(
               m_rows, [this](const DiffRow &row) { return m_currentLine && row.shows(*m_currentLine); })
        - m_rows.begin();
}

int DiffView::rowAt(QPoint point) const
{
    return std::ranges::upper_bound(m_bottoms, point.y() + verticalScrollBar()->value()) - m_bottoms.begin();
}

QRect DiffView::rowRect(int row) const
{
    const int top = m_bottoms.value(row - 1);
    return {0, top - verticalScrollBar()->value(), viewport()->width(), m_bottoms[row] - top};
}

QRect DiffView::insetRect(qsizetype row) const
{
    const Inset &inset = m_insets[m_rows[row].inset];
    const auto *line = std::get_if<DiffLine>(&inset.place);
    // In the split style, an editor is placed beside the lines that it replaces.
    while (!line && m_style == DiffStyle::Split && m_rows.value(row - 1).kind == Kind::Change
           && m_rows[row - 1].hunk == m_rows[row].hunk)
        --row;
    QRect rect = m_painter->textArea(rowRect(row), line ? line->side : Side::After);
    rect.adjust(0, insetMargins.top(), -insetMargins.right(), 0);
    const QWidget *widget = inset.widget;
    rect.setHeight(widget->hasHeightForWidth() ? widget->heightForWidth(rect.width())
                                               : widget->sizeHint().height());
    return rect;
}

} // namespace systole
