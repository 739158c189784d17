#pragma once

#include "ui/textview/TextLinks.h"
#include "ui/widgets/RowView.h"

class QMenu;

namespace systole {

class Button;

/// The base class for the terminal and the viewer. It scrolls through rows of one height, of which it touches
/// only the visible ones, and handles the selection and the links.
class TextView : public RowView
{
    Q_OBJECT

public:
    const TextRows &rows() const { return m_rows; }
    qint64 topRow() const { return m_topRow; }

    TextExtent selection() const { return {std::min(m_anchor, m_cursor), std::max(m_anchor, m_cursor)}; }
    bool hasSelection() const { return m_anchor != m_cursor; }
    /// Selects the text and scrolls it into view.
    void select(const TextExtent &extent);
    /// Calls `receiver` with the text of `extent`, which is put together on another thread.
    void withTextOf(const TextExtent &extent, const std::function<void(const QString &)> &receiver);
    /// Highlights each visible occurrence of `phrase`.
    void mark(const QString &phrase);
    /// Scrolls to the end, and follows new rows from then on.
    void followEnd();

    int rowCount() const override { return int(m_rows.end - m_rows.first); }
    QString rowText(int row) const override { return m_rows.at(m_rows.first + row).text; }
    QRect rowRect(int row) const override;
    int rowAt(QPoint point) const override { return int(positionAt(point).row - m_rows.first); }
    int currentRow() const override { return int(m_cursor.row - m_rows.first); }

public slots:
    void copy();
    void selectAll();

signals:
    void rowsChanged();
    void sendToChatRequested();
    void linkActivated(const systole::TextLink::Target &target);

protected:
    static constexpr int margin = 24;
    static constexpr int topMargin = 6;

    explicit TextView(QWidget *parent);

    // In these three functions, x is measured from the start of the row's text.
    virtual qreal xOf(TextPosition position) const = 0;
    virtual qsizetype offsetAt(qint64 row, qreal x) const = 0;
    virtual void paintRow(QPainter &painter, qint64 row, QPointF origin) = 0;
    /// Returns the x coordinate in the viewport at which the rows' text starts.
    virtual qreal textLeft() const { return margin; }
    /// Returns true if a click with these modifiers opens a link.
    virtual bool opensLinksWith(Qt::KeyboardModifiers modifiers) const = 0;
    virtual void addEditActions(QMenu &menu);

    void setRows(const TextRows &rows);
    int rowsPerPage() const;
    TextPosition positionAt(QPoint point) const;
    TextPosition cursorPosition() const { return m_cursor; }
    /// Moves the selection's moving end, and scrolls there. Unless `extends` is set, the selection is
    /// dropped.
    void moveCursor(TextPosition position, bool extends);
    void clearSelection();
    bool isDragging() const { return m_isDragging; }
    /// Scrolls sideways to the selection's moving end, if that is out of view.
    void revealCursorColumn();
    /// Scrolls so that `row` is in the middle, unless it is visible already.
    void reveal(qint64 row);
    /// Returns the links in the line of the selection's moving end.
    QList<TextLink> linksAtCursor() const;

    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    void scrollTo(qint64 row);
    void updateScrollBar();
    void refresh();
    QRectF rectOf(const TextExtent &extent, qint64 row) const;
    std::optional<TextLink> linkAt(QPoint point) const;

    TextRows m_rows;
    qint64 m_topRow = 0;
    bool m_followsEnd = false;
    bool m_isAdjustingScrollBar = false;
    bool m_isDragging = false;
    TextPosition m_anchor;
    TextPosition m_cursor;
    QString m_markedPhrase;
    std::optional<TextExtent> m_hoveredLink;
    Button *m_sendButton;
};

} // namespace systole
