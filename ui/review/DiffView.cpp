#include "ui/review/DiffView.h"

#include "ui/highlight/Highlighter.h"
#include "ui/review/ChangeText.h"
#include "ui/review/LineWrap.h"

#include <QFileInfo>
#include <QMouseEvent>
#include <QScrollBar>

namespace systole {

DiffView::DiffView(DiffStyle style, Highlighter &highlighter, QWidget *parent)
    : QAbstractScrollArea(parent)
    , m_style(style)
    , m_highlighter(highlighter)
{
    setAccessibleName(tr("Diff"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setMouseTracking(true);
    verticalScrollBar()->setSingleStep(lineHeight);
}

void DiffView::setChange(const std::optional<FileChange> &change)
{
    ++m_changesShown;
    m_painter.reset();
    m_caption.clear();
    m_openFolds.clear();
    m_accepted.clear();
    m_currentHunk = DiffRow::none;
    if (change && m_style == DiffStyle::Unified && countLines(change->hunks()) == LineCounts()) {
        m_caption = describeChange(*change);
    } else if (change) {
        m_painter.emplace(*change, m_style);
        requestColours(DiffPainter::Side::After, change->proposed().content());
        requestColours(DiffPainter::Side::Before, change->base().value_or(TextFile()).content());
    }
    rebuildRows();
    verticalScrollBar()->setValue(0);
}

void DiffView::setAccepted(const QList<bool> &accepted)
{
    m_accepted = accepted;
    viewport()->update();
}

void DiffView::setCurrentHunk(int hunk)
{
    m_currentHunk = hunk;
    QRect extent;
    for (qsizetype row = 0; row < m_rows.size(); ++row) {
        if (m_rows[row].hunk == hunk)
            extent |= rowRect(row);
    }
    const int below = std::max(0, extent.bottom() + 1 - viewport()->height());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + std::min(below, extent.top()));
    viewport()->update();
}

QRect DiffView::headerRect(int hunk) const
{
    const qsizetype row = m_rows.indexOf({DiffRow::Kind::Header, hunk});
    return row < 0 ? QRect() : rowRect(row);
}

void DiffView::paintEvent(QPaintEvent *event)
{
    QPainter painter(viewport());
    painter.fillRect(event->rect(), colour(&Theme::bg));
    paintRuns(painter, QRectF(16, 8, width() - 32, lineHeight), {Run::hint(m_caption)});
    for (qsizetype index = rowAt(event->rect().top());
         index < m_rows.size() && rowRect(index).top() <= event->rect().bottom(); ++index) {
        const DiffRow &row = m_rows.at(index);
        m_painter->paint(
            painter, rowRect(index), row,
            {m_accepted.value(row.hunk, true), row.hunk != DiffRow::none && row.hunk == m_currentHunk});
    }
}

void DiffView::resizeEvent(QResizeEvent *)
{
    if (m_painter && m_painter->columnsIn(width()) != m_columns)
        rebuildRows();
    else
        updateScrollBars();
}

void DiffView::mousePressEvent(QMouseEvent *event)
{
    const qsizetype index = rowAt(event->pos().y());
    if (event->button() != Qt::LeftButton || index == m_rows.size())
        return;
    const DiffRow row = m_rows.at(index);
    const bool onAccept = DiffPainter::acceptButton(rowRect(index)).contains(event->pos());
    const bool onReject = DiffPainter::rejectButton(rowRect(index)).contains(event->pos());
    if (row.kind == DiffRow::Kind::Fold) {
        m_openFolds.insert(row.before);
        rebuildRows();
    } else if (row.kind == DiffRow::Kind::Header && (onAccept || onReject)) {
        emit hunkDecided(row.hunk, onAccept);
    } else if (row.hunk != DiffRow::none) {
        emit hunkClicked(row.hunk);
    }
}

void DiffView::mouseMoveEvent(QMouseEvent *event)
{
    const qsizetype index = rowAt(event->pos().y());
    const DiffRow::Kind kind = m_rows.value(index).kind;
    const bool onButton = kind == DiffRow::Kind::Header
        && (DiffPainter::acceptButton(rowRect(index)) | DiffPainter::rejectButton(rowRect(index)))
               .contains(event->pos());
    viewport()->setCursor(onButton || kind == DiffRow::Kind::Fold ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void DiffView::requestColours(DiffPainter::Side side, const QByteArray &content)
{
    m_highlighter.request(
        this, std::to_underlying(side),
        {.fileName = QFileInfo(m_painter->change().path()).fileName(), .text = QString::fromUtf8(content)},
        [this, side, shown = m_changesShown](const highlighting::Colours &colours) {
            if (shown == m_changesShown) {
                m_painter->setColours(side, colours);
                viewport()->update();
            }
        });
}

void DiffView::rebuildRows()
{
    m_rows.clear();
    if (m_painter) {
        m_columns = m_painter->columnsIn(width());
        m_rows =
            wrapRows(diffRows(m_painter->change(), m_style, m_openFolds), m_painter->change(), m_columns);
    }
    m_bottoms.clear();
    int bottom = 0;
    for (const DiffRow &row : std::as_const(m_rows))
        m_bottoms.append(bottom += DiffPainter::heightOf(row));
    updateScrollBars();
    viewport()->update();
}

void DiffView::updateScrollBars()
{
    const QSize size = viewport()->size();
    verticalScrollBar()->setPageStep(size.height());
    verticalScrollBar()->setRange(0, std::max(0, m_bottoms.value(m_bottoms.size() - 1) - size.height()));
}

qsizetype DiffView::rowAt(int y) const
{
    return std::ranges::upper_bound(m_bottoms, y + verticalScrollBar()->value()) - m_bottoms.begin();
}

QRect DiffView::rowRect(qsizetype row) const
{
    const int top = m_bottoms.value(row - 1);
    return {0, top - verticalScrollBar()->value(), viewport()->width(), m_bottoms[row] - top};
}

} // namespace systole
