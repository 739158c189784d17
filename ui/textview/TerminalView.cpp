#include "ui/textview/TerminalView.h"

#include "ui/theme/Theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QScrollBar>
#include <QWheelEvent>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int wheelUp = 4;
constexpr int wheelDown = 5;
constexpr int linesPerWheelStep = 3;

int buttonNumberOf(Qt::MouseButton button)
{
    return button == Qt::LeftButton ? 1 : button == Qt::MiddleButton ? 2 : button == Qt::RightButton ? 3 : 0;
}

/// Programs in a terminal use nearly every key. The window keeps the shortcuts that they have no code for.
bool isWindowsKey(const QKeyEvent &event)
{
    const Qt::KeyboardModifiers modifiers = event.modifiers();
    const int key = event.key();
    const bool hasControlCode =
        (key >= Qt::Key_At && key <= Qt::Key_Underscore) || key == Qt::Key_Space || key == Qt::Key_Slash;
    const bool movesCursor =
        (key >= Qt::Key_Home && key <= Qt::Key_Down) || key == Qt::Key_Backspace || key == Qt::Key_Delete;
    return modifiers.testFlag(Qt::MetaModifier)
        || (modifiers.testFlag(Qt::ControlModifier)
            && (modifiers.testAnyFlags(Qt::ShiftModifier | Qt::AltModifier)
                || !(hasControlCode || movesCursor)));
}

TextRow rowOf(const TerminalLine &line)
{
    QString text = line.text();
    while (!line.wraps && text.endsWith(u' '))
        text.chop(1);
    return {text, line.wraps};
}

} // namespace

TerminalView::TerminalView(QWidget *parent)
    : TextView(parent)
{
    setObjectName(u"terminal"_s);
    setAttribute(Qt::WA_InputMethodEnabled);
    // A scroll bar that comes and goes would change the number of columns.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    followEnd();
}

void TerminalView::present(const TerminalFrame &frame)
{
    const qint64 firstNew = frame.screenLine - frame.scrolledOut.size();
    const qint64 firstKept =
        std::clamp(std::max(frame.oldestLine, frame.screenLine - TerminalFrame::maxScrollback),
                   std::min(m_firstLine, firstNew), firstNew);
    const bool hasGap = firstNew > m_firstLine + m_lines.size();
    m_lines = (hasGap ? QList<TerminalLine>() : m_lines.mid(firstKept - m_firstLine, firstNew - firstKept))
        + frame.scrolledOut + frame.screen;
    m_firstLine = frame.screenLine + frame.screen.size() - m_lines.size();
    m_frame = frame;
    m_frame.scrolledOut.clear();
    m_frame.screen.clear();

    // A full-screen program's lines do not follow the scrollback.
    const qint64 firstShown = frame.isAlternateScreen ? frame.screenLine : m_firstLine;
    setRows({firstShown, m_firstLine + m_lines.size(),
             [lines = m_lines, first = m_firstLine](qint64 row) { return rowOf(lines.at(row - first)); }});
    if (hasFocus())
        QGuiApplication::inputMethod()->update(Qt::ImCursorRectangle);
    if (!hasSelection())
        announceCurrentRow();
}

TerminalSize TerminalView::gridSize() const
{
    return TerminalSize{rowsPerPage(),
                        int((viewport()->width() - margin - margin / 2.0) / m_painter.cellWidth())}
        .bounded();
}

int TerminalView::currentRow() const
{
    return hasSelection() ? TextView::currentRow() : int(cursorLine() - rows().first);
}

qreal TerminalView::xOf(TextPosition position) const
{
    return lineAt(position.row).columnOf(position.offset) * m_painter.cellWidth();
}

qsizetype TerminalView::offsetAt(qint64 row, qreal x) const
{
    return lineAt(row).offsetAt(qRound(x / m_painter.cellWidth()));
}

void TerminalView::paintRow(QPainter &painter, qint64 row, QPointF origin)
{
    m_painter.paintLine(painter, lineAt(row), origin);
    if (row != cursorLine())
        return;
    if (m_preedit.isEmpty())
        m_painter.paintCursor(painter, lineAt(row), m_frame.cursorColumn, m_frame.cursor, origin, hasFocus());
    else
        m_painter.paintPreedit(painter, m_preedit,
                               origin + QPointF(m_frame.cursorColumn * m_painter.cellWidth(), 0));
}

void TerminalView::addEditActions(QMenu &menu)
{
    TextView::addEditActions(menu);
    menu.addAction(tr("&Paste"), this, &TerminalView::paste);
}

void TerminalView::paste()
{
    type(TerminalPaste{QGuiApplication::clipboard()->text()});
}

void TerminalView::type(const TerminalInput &input)
{
    clearSelection();
    followEnd();
    emit inputMade(input);
}

bool TerminalView::event(QEvent *event)
{
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        viewport()->update();
    if (event->type() != QEvent::ShortcutOverride)
        return TextView::event(event);
    const auto &key = *static_cast<QKeyEvent *>(event);
    event->setAccepted(!isWindowsKey(key) || actionFor(key));
    return true;
}

/// Returns what the view itself does for the key, or null if the key is the program's.
std::function<void()> TerminalView::actionFor(const QKeyEvent &event)
{
    const auto scroll = [this](QScrollBar::SliderAction action) {
        return [this, action] { verticalScrollBar()->triggerAction(action); };
    };
    const auto is = [&event](Qt::KeyboardModifiers modifiers, Qt::Key key) {
        return event.key() == key && (event.modifiers() & ~Qt::KeypadModifier) == modifiers;
    };
    constexpr Qt::KeyboardModifiers both = Qt::ControlModifier | Qt::ShiftModifier;
    if (is(both, Qt::Key_C))
        return [this] { copy(); };
    if (is(both, Qt::Key_V) || is(Qt::ShiftModifier, Qt::Key_Insert))
        return [this] { paste(); };
    if (is(both, Qt::Key_F))
        return [this] { emit findRequested(); };
    if (is(both, Qt::Key_Up) || is(both, Qt::Key_Down))
        return [this, direction = event.key() == Qt::Key_Up ? -1 : 1] { extendSelection(direction); };
    if (is(Qt::ShiftModifier, Qt::Key_PageUp))
        return scroll(QScrollBar::SliderPageStepSub);
    if (is(Qt::ShiftModifier, Qt::Key_PageDown))
        return scroll(QScrollBar::SliderPageStepAdd);
    return nullptr;
}

/// A new selection starts above the cursor's line, which usually holds only the prompt.
void TerminalView::extendSelection(int direction)
{
    if (!hasSelection())
        moveCursor({cursorLine(), 0}, false);
    moveCursor({cursorPosition().row + direction, 0}, true);
}

void TerminalView::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    const bool isModifier = (key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock) || key == Qt::Key_AltGr
        || key == Qt::Key_Menu || key == Qt::Key_Super_L;
    if (const auto action = actionFor(*event))
        action();
    else if (isModifier)
        event->ignore();
    else
        type(TerminalKey{key, int(event->modifiers().toInt()), event->text()});
}

void TerminalView::inputMethodEvent(QInputMethodEvent *event)
{
    m_preedit = event->preeditString();
    if (!event->commitString().isEmpty())
        type(TerminalKey{.text = event->commitString()});
    viewport()->update();
}

QVariant TerminalView::inputMethodQuery(Qt::InputMethodQuery query) const
{
    if (query == Qt::ImHints)
        return Qt::InputMethodHints(Qt::ImhNoAutoUppercase | Qt::ImhNoPredictiveText).toInt();
    if (query != Qt::ImCursorRectangle)
        return TextView::inputMethodQuery(query);
    const QRect line = rowRect(int(cursorLine() - rows().first));
    return QRect(int(textLeft() + m_frame.cursorColumn * m_painter.cellWidth()), line.top(), 1,
                 line.height());
}

void TerminalView::reportSize()
{
    if (const TerminalSize size = gridSize(); std::exchange(m_reportedSize, size) != size)
        emit inputMade(size);
}

void TerminalView::resizeEvent(QResizeEvent *event)
{
    TextView::resizeEvent(event);
    reportSize();
}

void TerminalView::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::FontChange) {
        m_painter = TerminalPainter();
        if (isVisible())
            reportSize();
    }
    TextView::changeEvent(event);
}

bool TerminalView::forwardMouse(const QSinglePointEvent &event, int button, bool isPressed)
{
    if (!m_frame.wantsMouse || event.modifiers().testFlag(Qt::ShiftModifier))
        return false;
    const QPointF point = event.position();
    const qint64 row = topRow() + int(point.y() - topMargin) / textLineHeight() - m_frame.screenLine;
    emit inputMade(TerminalMouse{int(row), int((point.x() - textLeft()) / m_painter.cellWidth()), button,
                                 isPressed, int(event.modifiers().toInt())});
    return true;
}

void TerminalView::mousePressEvent(QMouseEvent *event)
{
    if (forwardMouse(*event, buttonNumberOf(event->button()), true))
        clearSelection();
    else if (event->button() == Qt::MiddleButton)
        type(TerminalPaste{QGuiApplication::clipboard()->text(QClipboard::Selection)});
    else
        TextView::mousePressEvent(event);
}

void TerminalView::mouseMoveEvent(QMouseEvent *event)
{
    if (isDragging() || !forwardMouse(*event, 0, false))
        TextView::mouseMoveEvent(event);
}

void TerminalView::mouseReleaseEvent(QMouseEvent *event)
{
    if (isDragging() || !forwardMouse(*event, buttonNumberOf(event->button()), false))
        TextView::mouseReleaseEvent(event);
}

void TerminalView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (!forwardMouse(*event, buttonNumberOf(event->button()), true))
        TextView::mouseDoubleClickEvent(event);
}

void TerminalView::wheelEvent(QWheelEvent *event)
{
    if (!m_frame.wantsMouse && !m_frame.isAlternateScreen) {
        TextView::wheelEvent(event);
        return;
    }
    m_wheelRemainder += event->angleDelta().y();
    const bool isUp = m_wheelRemainder > 0;
    for (int step = std::abs(m_wheelRemainder) / QWheelEvent::DefaultDeltasPerStep; step > 0; --step) {
        // A pager that does not ask for the mouse scrolls by the arrow keys.
        const bool isForwarded = forwardMouse(*event, isUp ? wheelUp : wheelDown, true);
        for (int line = 0; !isForwarded && m_frame.isAlternateScreen && line < linesPerWheelStep; ++line)
            emit inputMade(TerminalKey{isUp ? Qt::Key_Up : Qt::Key_Down});
    }
    m_wheelRemainder %= QWheelEvent::DefaultDeltasPerStep;
}

void TerminalView::contextMenuEvent(QContextMenuEvent *event)
{
    if (!m_frame.wantsMouse || event->reason() != QContextMenuEvent::Mouse
        || event->modifiers().testFlag(Qt::ShiftModifier))
        TextView::contextMenuEvent(event);
}

} // namespace systole
