#pragma once

#include "ui/textview/TerminalPainter.h"
#include "ui/textview/TextView.h"

#include <QSinglePointEvent>

namespace systole {

/// Shows a terminal's frames and keeps its scrollback. It turns keys, pastes and the mouse into
/// TerminalInput.
class TerminalView : public TextView
{
    Q_OBJECT

public:
    explicit TerminalView(QWidget *parent = nullptr);

    void present(const TerminalFrame &frame);
    /// Returns how many cells fit into the view.
    TerminalSize gridSize() const;

    int currentRow() const override;

public slots:
    void paste();

signals:
    void inputMade(const systole::TerminalInput &input);
    void findRequested();

protected:
    qreal xOf(TextPosition position) const override;
    qsizetype offsetAt(qint64 row, qreal x) const override;
    void paintRow(QPainter &painter, qint64 row, QPointF origin) override;
    bool opensLinksWith(Qt::KeyboardModifiers modifiers) const override
    {
        return modifiers.testFlag(Qt::ControlModifier);
    }
    void addEditActions(QMenu &menu) override;

    bool event(QEvent *event) override;
    bool focusNextPrevChild(bool) override { return false; }
    void keyPressEvent(QKeyEvent *event) override;
    void inputMethodEvent(QInputMethodEvent *event) override;
    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    const TerminalLine &lineAt(qint64 row) const { return m_lines.at(row - m_firstLine); }
    qint64 cursorLine() const { return m_frame.screenLine + m_frame.cursorRow; }
    std::function<void()> actionFor(const QKeyEvent &event);
    void extendSelection(int direction);
    void type(const TerminalInput &input);
    /// Returns false if the mouse event is the view's, and not the program's.
    bool forwardMouse(const QSinglePointEvent &event, int button, bool isPressed);
    void reportSize();

    TerminalPainter m_painter;
    TerminalFrame m_frame; ///< The last frame, without its lines.
    QList<TerminalLine> m_lines; ///< The scrollback, followed by the screen.
    qint64 m_firstLine = 0;
    TerminalSize m_reportedSize;
    QString m_preedit;
    int m_wheelRemainder = 0;
};

} // namespace systole
