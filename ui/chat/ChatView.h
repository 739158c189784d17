#pragma once

#include "ui/chat/ChatSelection.h"
#include "ui/chat/LayoutCache.h"

#include <QAbstractScrollArea>

namespace systole {

/// Paints the rows in view, and no others. It follows the end of the chat while it is scrolled there;
/// otherwise it holds on to the row at its top, whatever changes around that.
class ChatView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    ChatView(ChatModel &model, Highlighter &highlighter, QWidget *parent = nullptr);

    const ChatModel &model() const { return m_model; }
    const LayoutCache &layouts() const { return m_layouts; }

    void followEnd();
    /// For a document, which is read from its top.
    void holdAtStart();

    /// In the viewport's coordinates.
    QRect rowRect(int row) const;
    int rowAt(QPoint point) const;
    /// The row that the keyboard acts on; -1 if there is none.
    int currentRow() const { return std::min(m_selection.cursor.row, m_model.rowCount() - 1); }
    QString selectedText() { return m_selection.text(m_model, m_layouts); }

signals:
    void keyChangeRequested();
    void capRaiseRequested();
    void rewindRequested(const QString &pointId);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    bool viewportEvent(QEvent *event) override;

private:
    void layOutViewport();
    void paintEmptyState(QPainter &painter) const;
    ChatPosition positionAt(QPoint point);
    std::optional<RowAction> actionAt(QPoint point);
    void perform(int row, const RowAction &action);
    void moveToRow(int row, bool extendSelection);
    void selectAll();
    void copySelection();

    ChatModel &m_model;
    LayoutCache m_layouts;
    bool m_following = true;
    bool m_mayFollow = true;
    int m_anchorRow = 0;
    int m_anchorOffset = 0;
    bool m_adjustingScrollBar = false;
    ChatSelection m_selection;
    bool m_showsKeyboardFocus = false;
};

} // namespace systole
