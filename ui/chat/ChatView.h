#pragma once

#include "ui/chat/ChatPlace.h"
#include "ui/chat/ChatSelection.h"
#include "ui/chat/LayoutCache.h"
#include "ui/widgets/RowView.h"

namespace systole {

/// Shows the chat, painting only the visible rows. While scrolled to the end, the view follows new rows.
/// Otherwise the top row stays in place, whatever changes above or below.
class ChatView : public RowView
{
    Q_OBJECT

public:
    ChatView(ChatModel &model, Highlighter &highlighter, QWidget *parent = nullptr);

    const ChatModel &model() const { return m_model; }
    const LayoutCache &layouts() const { return m_layouts; }

    /// Scrolls to the end, and follows new rows from then on.
    void followEnd();
    /// Keeps the view at the top instead of following the end. Use this to show a document.
    void holdAtStart();
    ChatPlace place() const;
    /// Scrolls to `place`, as soon as the history that holds it has been loaded.
    void restorePlace(const ChatPlace &place) { m_wantedPlace = place; }

    int rowCount() const override { return m_model.rowCount(); }
    QString rowText(int row) const override;
    QRect rowRect(int row) const override;
    int rowAt(QPoint point) const override;
    int currentRow() const override { return std::min(m_selection.cursor.row, rowCount() - 1); }
    QString selectedText() { return m_selection.text(m_model, m_layouts); }

    /// Highlights each visible occurrence of `phrase`.
    void mark(const QString &phrase);
    /// Expands the match's row, selects the match and scrolls it into view.
    void showMatch(const ChatMatch &match, const QString &phrase);

public slots:
    void copy();
    void selectAll();

signals:
    void editRequested(const QString &messageId);
    void outputRequested(const systole::OutputSource &source);
    /// Emitted when the user scrolls.
    void scrolled();
    void placeClicked(const systole::FilePlace &place);
    /// Emitted when the user clicks the link to the provider's settings, in a notice about the API key.
    void keyChangeRequested();
    /// Emitted when the user clicks the link that raises the spending cap.
    void capRaiseRequested();
    void rewindRequested(const QString &pointId);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;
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
    void paintFocus(QPainter &painter, const RowLayout &layout) const;
    void paintEmptyState(QPainter &painter) const;
    ChatPosition positionAt(QPoint point);
    std::optional<RowAction> actionAt(QPoint point);
    void perform(int row, const RowAction &action);
    void moveToRow(int row, bool extendSelection);
    void moveToControl(int direction);
    void pinScroll();
    void goToWantedPlace();

    ChatModel &m_model;
    LayoutCache m_layouts;
    bool m_following = true;
    bool m_mayFollow = true;
    int m_anchorRow = 0;
    int m_anchorOffset = 0;
    ChatPlace m_wantedPlace;
    bool m_adjustingScrollBar = false;
    ChatSelection m_selection;
    bool m_showsKeyboardFocus = false;
    int m_currentControl = 0; ///< An index into the controls of the current row.
    QString m_markedPhrase;
};

} // namespace systole
