#include "ui/textview/TextView.h"

#include "core/base/Async.h"
#include "core/base/Text.h"
#include "ui/chat/ChatSearch.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxLinksInMenu = 5;

QColor translucent(ColourRole token, float opacity)
{
    QColor fill = colour(token);
    fill.setAlphaF(opacity);
    return fill;
}

} // namespace

TextView::TextView(QWidget *parent)
    : RowView(parent)
    , m_sendButton(new Button(tr("Send to chat"), Button::Look::Outline, viewport()))
{
    setFocusPolicy(Qt::StrongFocus);
    viewport()->setCursor(Qt::IBeamCursor);
    m_sendButton->setObjectName(u"sendToChat"_s);
    m_sendButton->setHeight(24);
    m_sendButton->setLeadingIcon({u"chat"_s, &Theme::accent, 12});
    m_sendButton->setFocusPolicy(Qt::NoFocus);
    m_sendButton->setAutoFillBackground(true);
    m_sendButton->hide();
    connect(m_sendButton, &Button::clicked, this, &TextView::sendToChatRequested);
}

void TextView::setRows(const TextRows &rows)
{
    m_rows = rows;
    updateScrollBar();
    emit rowsChanged();
}

int TextView::rowsPerPage() const
{
    return std::max(1, (viewport()->height() - topMargin) / textLineHeight());
}

void TextView::updateScrollBar()
{
    const int last = std::max(0, rowCount() - rowsPerPage());
    m_topRow = m_followsEnd ? m_rows.first + last : std::clamp(m_topRow, m_rows.first, m_rows.first + last);
    const QScopedValueRollback adjusting(m_isAdjustingScrollBar, true);
    verticalScrollBar()->setRange(0, last);
    verticalScrollBar()->setPageStep(rowsPerPage());
    verticalScrollBar()->setValue(int(m_topRow - m_rows.first));
    refresh();
}

void TextView::scrollContentsBy(int, int dy)
{
    if (dy != 0 && !m_isAdjustingScrollBar) {
        m_topRow = m_rows.first + verticalScrollBar()->value();
        m_followsEnd = verticalScrollBar()->value() == verticalScrollBar()->maximum();
    }
    refresh();
}

void TextView::scrollTo(qint64 row)
{
    m_topRow = row;
    m_followsEnd = m_followsEnd && row + rowsPerPage() >= m_rows.end;
    updateScrollBar();
}

void TextView::followEnd()
{
    m_followsEnd = true;
    updateScrollBar();
}

void TextView::reveal(qint64 row)
{
    if (row < m_topRow || row >= m_topRow + rowsPerPage())
        scrollTo(row - rowsPerPage() / 2);
}

void TextView::refresh()
{
    const auto [start, end] = selection();
    const qint64 firstShown = std::max(start.row, m_topRow);
    const qint64 lastShown = std::min(end.row, m_topRow + rowsPerPage() - 1);
    const bool offersSending =
        hasSelection() && !m_isDragging && firstShown <= lastShown && m_markedPhrase.isEmpty();
    m_sendButton->setVisible(offersSending);
    if (offersSending) {
        m_sendButton->adjustSize();
        const int middle = rowRect(int((firstShown + lastShown) / 2 - m_rows.first)).center().y();
        m_sendButton->move(viewport()->width() - margin - m_sendButton->width(),
                           middle - m_sendButton->height() / 2);
    }
    viewport()->update();
}

QRect TextView::rowRect(int row) const
{
    constexpr qint64 farAway = 10'000;
    const int distance = int(std::clamp(m_rows.first + row - m_topRow, -farAway, farAway));
    return {0, topMargin + distance * textLineHeight(), viewport()->width(), textLineHeight()};
}

TextPosition TextView::positionAt(QPoint point) const
{
    const qint64 row = m_topRow + qint64(std::floor(qreal(point.y() - topMargin) / textLineHeight()));
    if (row < m_rows.first || rowCount() == 0)
        return {m_rows.first, 0};
    if (row >= m_rows.end)
        return {m_rows.end - 1, m_rows.at(m_rows.end - 1).text.size()};
    return {row, offsetAt(row, point.x() - textLeft())};
}

void TextView::moveCursor(TextPosition position, bool extends)
{
    if (rowCount() == 0)
        return;
    const qint64 row = std::clamp(position.row, m_rows.first, m_rows.end - 1);
    const qsizetype length = m_rows.at(row).text.size();
    m_cursor = {row, position.row > row ? length : std::clamp<qsizetype>(position.offset, 0, length)};
    m_anchor = extends ? m_anchor : m_cursor;
    scrollTo(std::clamp(m_topRow, row - rowsPerPage() + 1, row));
    announceCurrentRow();
}

void TextView::select(const TextExtent &extent)
{
    reveal(extent.start.row);
    m_anchor = extent.start;
    moveCursor(extent.end, true);
    revealCursorColumn();
}

void TextView::revealCursorColumn()
{
    if (const qreal x = m_rows.contains(m_cursor.row) ? textLeft() + xOf(m_cursor) : 0;
        x < margin || x > viewport()->width() - margin)
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() + int(x) - viewport()->width() / 2);
}

void TextView::clearSelection()
{
    m_anchor = m_cursor;
    refresh();
}

void TextView::selectAll()
{
    m_anchor = {m_rows.first, 0};
    m_cursor = {m_rows.end, 0};
    refresh();
}

void TextView::withTextOf(const TextExtent &extent, const std::function<void(const QString &)> &receiver)
{
    whenFinished(QtConcurrent::run(&TextRows::textOf, m_rows, extent), this, receiver);
}

void TextView::copy()
{
    if (hasSelection())
        withTextOf(selection(), [](const QString &text) { QGuiApplication::clipboard()->setText(text); });
}

void TextView::mark(const QString &phrase)
{
    m_markedPhrase = phrase;
    refresh();
}

QRectF TextView::rectOf(const TextExtent &extent, qint64 row) const
{
    if (row < extent.start.row || row > extent.end.row)
        return {};
    QRectF rect = rowRect(int(row - m_rows.first));
    rect.setLeft(textLeft() + (row == extent.start.row ? xOf(extent.start) : 0));
    rect.setRight(row == extent.end.row ? textLeft() + xOf(extent.end)
                                        : viewport()->width() - (margin / 2.0));
    return rect.normalized();
}

void TextView::paintEvent(QPaintEvent *)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colour(&Theme::panel));
    for (qint64 row = m_topRow; row < m_rows.end && row <= m_topRow + rowsPerPage(); ++row) {
        paintRow(painter, row, {textLeft(), qreal(rowRect(int(row - m_rows.first)).top())});
        // These are painted over the text, because a terminal's cells have backgrounds of their own.
        for (const qsizetype offset :
             m_markedPhrase.isEmpty() ? QList<qsizetype>() : offsetsOf(m_markedPhrase, m_rows.at(row).text))
            painter.fillRect(rectOf({{row, offset}, {row, offset + m_markedPhrase.size()}}, row),
                             translucent(&Theme::amberMark, 0.3F));
        painter.fillRect(rectOf(selection(), row), translucent(&Theme::accent, 0.25F));
        if (const QRectF link = m_hoveredLink ? rectOf(*m_hoveredLink, row) : QRectF(); !link.isEmpty())
            painter.fillRect(QRectF(link.left(), link.bottom() - 3, link.width(), 1), colour(&Theme::accent));
    }
}

void TextView::resizeEvent(QResizeEvent *)
{
    updateScrollBar();
}

void TextView::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::FontChange)
        updateScrollBar();
    RowView::changeEvent(event);
}

std::optional<TextLink> TextView::linkAt(QPoint point) const
{
    const qint64 row = positionAt(point).row;
    for (const TextLink &link : m_rows.contains(row) ? linksIn(m_rows.lineAround(row)) : QList<TextLink>()) {
        if (rectOf(link.extent, row).contains(point))
            return link;
    }
    return std::nullopt;
}

QList<TextLink> TextView::linksAtCursor() const
{
    return m_rows.contains(m_cursor.row) ? linksIn(m_rows.lineAround(m_cursor.row)) : QList<TextLink>();
}

void TextView::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    const bool extends = event->modifiers().testFlag(Qt::ShiftModifier) && hasSelection();
    m_isDragging = true;
    m_cursor = positionAt(event->pos());
    if (!extends)
        m_anchor = m_cursor;
    refresh();
}

void TextView::mouseMoveEvent(QMouseEvent *event)
{
    if (m_isDragging) {
        moveCursor(positionAt(event->pos()), true);
        return;
    }
    const auto link = opensLinksWith(event->modifiers()) ? linkAt(event->pos()) : std::nullopt;
    viewport()->setCursor(link ? Qt::PointingHandCursor : Qt::IBeamCursor);
    if (const auto extent = link ? std::optional(link->extent) : std::nullopt;
        std::exchange(m_hoveredLink, extent) != extent)
        viewport()->update();
}

void TextView::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    const bool wasDragging = std::exchange(m_isDragging, false);
    refresh();
    if (hasSelection() && QGuiApplication::clipboard()->supportsSelection())
        withTextOf(selection(), [](const QString &text) {
            QGuiApplication::clipboard()->setText(text, QClipboard::Selection);
        });
    if (const auto link = linkAt(event->pos());
        link && wasDragging && !hasSelection() && opensLinksWith(event->modifiers()))
        emit linkActivated(link->target);
}

void TextView::mouseDoubleClickEvent(QMouseEvent *event)
{
    static const QRegularExpression word(uR"([\w./~@+-]+)"_s, QRegularExpression::UseUnicodePropertiesOption);
    const TextPosition position = positionAt(event->pos());
    if (!m_rows.contains(position.row))
        return;
    const JoinedLine line = m_rows.lineAround(position.row);
    for (const QRegularExpressionMatch &match : word.globalMatch(line.text)) {
        if (const TextExtent extent = line.extentOf(match.capturedStart(), match.capturedLength());
            extent.start <= position && position <= extent.end)
            select(extent);
    }
}

void TextView::addEditActions(QMenu &menu)
{
    menu.addAction(tr("&Copy"), this, &TextView::copy)->setEnabled(hasSelection());
    menu.addAction(tr("Select &All"), this, &TextView::selectAll);
}

void TextView::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const qint64 row =
        event->reason() == QContextMenuEvent::Keyboard ? m_cursor.row : positionAt(event->pos()).row;
    for (const TextLink &link :
         m_rows.contains(row) ? linksIn(m_rows.lineAround(row)).mid(0, maxLinksInMenu) : QList<TextLink>())
        menu->addAction(tr("Open %1").arg(plainCaption(abridged(link.text(), 80))), this,
                        [this, link] { emit linkActivated(link.target); });
    menu->addAction(tr("&Send to Chat"), this, &TextView::sendToChatRequested)->setEnabled(hasSelection());
    menu->addSeparator();
    addEditActions(*menu);
    menu->popup(event->globalPos());
}

} // namespace systole
