#include "ui/chat/ChatView.h"

#include "core/base/Overloaded.h"
#include "ui/chat/OutputExcerpt.h"
#include "ui/widgets/Box.h"
#include "ui/widgets/Browser.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Keys.h"

#include <QApplication>
#include <QClipboard>

#include <QKeyEvent>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBoundaryFinder>
#include <QToolTip>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int bottomPadding = 12;

/// Returns a tool tip that says what a click would do, if the row does not make that clear. A link's text may
/// differ from its target.
QString toolTipFor(const RowAction &action)
{
    return std::visit(
        Overloaded{[](const OpenLink &link) { return link.url.toString(QUrl::FullyEncoded); },
                   [](const FilePlace &place) {
                       return ChatView::tr("Show %1").arg(
                           u"%1:%2"_s.arg(place.path, QString::number(place.line)));
                   },
                   [](const EditMessage &) { return ChatView::tr("Edit this message, and branch from it"); },
                   [](const auto &) { return QString(); }},
        action);
}

} // namespace

ChatView::ChatView(ChatModel &model, Highlighter &highlighter, QWidget *parent)
    : RowView(parent)
    , m_model(model)
    , m_layouts(model, highlighter)
{
    setAccessibleName(tr("Conversation"));
    setFocusPolicy(Qt::StrongFocus);
    verticalScrollBar()->setSingleStep(lineHeight);
    connect(&m_layouts, &LayoutCache::changed, this, &ChatView::layOutViewport);
    connect(&model, &ChatModel::replaced, this, [this] {
        m_selection = {};
        goToWantedPlace();
    });
    connect(&model, &ChatModel::announced, this, &ChatView::announce);
}

void ChatView::followEnd()
{
    m_wantedPlace = {};
    m_following = true;
    layOutViewport();
}

void ChatView::holdAtStart()
{
    m_mayFollow = false;
    m_following = false;
    m_anchorRow = 0;
}

ChatPlace ChatView::place() const
{
    for (int row = std::min(m_anchorRow, rowCount() - 1); row >= 0 && !m_following; --row) {
        if (const auto *prompt = std::get_if<PromptRow>(&m_model.row(row));
            prompt && !prompt->messageId.isEmpty())
            return {prompt->messageId, m_anchorRow - row, m_anchorOffset};
    }
    return m_wantedPlace;
}

/// The place stays wanted until the user scrolls, because a long history is loaded in two steps.
void ChatView::goToWantedPlace()
{
    for (int row = rowCount() - 1; row >= 0 && !m_wantedPlace.messageId.isEmpty(); --row) {
        if (const auto *prompt = std::get_if<PromptRow>(&m_model.row(row));
            prompt && prompt->messageId == m_wantedPlace.messageId) {
            m_following = false;
            m_anchorRow = std::clamp(row + m_wantedPlace.rowsBelow, 0, rowCount() - 1);
            m_anchorOffset = m_wantedPlace.offset;
            layOutViewport();
            return;
        }
    }
}

QString ChatView::rowText(int row) const
{
    QStringList parts{plainText(m_model.row(row))};
    const auto *tools = std::get_if<ToolsRow>(&m_model.row(row));
    for (const ToolsRow::Call &call : tools ? tools->calls : QList<ToolsRow::Call>()) {
        if (call.open)
            parts.append(OutputExcerpt::of(call).text);
    }
    return parts.join(u'\n');
}

void ChatView::mark(const QString &phrase)
{
    if (!std::exchange(m_markedPhrase, phrase).isEmpty() && !phrase.isEmpty())
        m_selection.anchor = m_selection.cursor;
    viewport()->update();
}

void ChatView::showMatch(const ChatMatch &match, const QString &phrase)
{
    if (match.row >= rowCount())
        return;
    pinScroll();
    m_model.unfold(match);
    const RowLayout &layout = m_layouts.layout(match.row);
    qsizetype start = -1;
    if (const auto *tools = std::get_if<ToolsRow>(&m_model.row(match.row)); !tools)
        start = offsetsOf(phrase, layout.text()).value(match.earlier, -1);
    else if (match.outputOffset)
        start = OutputExcerpt::of(tools->calls.value(match.call)).wantedOffset;

    const int offset = std::max<int>(0, start);
    m_selection = {{match.row, offset}, {match.row, start < 0 ? 0 : offset + int(phrase.size())}};
    const int top = start < 0 ? 0 : qRound(layout.topOf(offset));
    if (const int y = rowRect(match.row).top() + top; y < 0 || y > viewport()->height() - 2 * lineHeight) {
        m_anchorRow = match.row;
        m_anchorOffset = top - viewport()->height() / 2;
    }
    layOutViewport();
    m_following = m_mayFollow && verticalScrollBar()->value() == verticalScrollBar()->maximum();
}

QRect ChatView::rowRect(int row) const
{
    const HeightIndex &heights = m_layouts.heights();
    return {0, heights.top(row) - verticalScrollBar()->value(), viewport()->width(), heights.height(row)};
}

void ChatView::layOutViewport()
{
    const HeightIndex &heights = m_layouts.heights();
    const int screen = viewport()->height();
    if (m_following || m_anchorRow >= heights.count()) {
        m_following = true;
        m_anchorRow = heights.count();
    }
    // One screenful above the anchor is laid out too, so that scrolling up never meets an estimated height.
    for (int row = m_anchorRow - 1, filled = 0;
         isVisible() && row >= 0 && filled < screen * (m_following ? 2 : 1); --row)
        filled += m_layouts.layout(row).height();
    for (int row = m_anchorRow, filled = -m_anchorOffset;
         isVisible() && row < heights.count() && filled < screen; ++row)
        filled += m_layouts.layout(row).height();

    const QScopedValueRollback guard(m_adjustingScrollBar, true);
    QScrollBar *bar = verticalScrollBar();
    bar->setPageStep(screen);
    bar->setRange(0, std::max(0, heights.total() + bottomPadding - screen));
    bar->setValue(m_following ? bar->maximum() : heights.top(m_anchorRow) + m_anchorOffset);
    m_following |= m_mayFollow && bar->maximum() == 0;
    viewport()->update();
}

void ChatView::scrollContentsBy(int, int)
{
    if (m_adjustingScrollBar || m_model.rowCount() == 0)
        return;
    const int y = verticalScrollBar()->value();
    m_following = y == verticalScrollBar()->maximum();
    m_anchorRow = m_layouts.heights().rowAt(y);
    m_anchorOffset = y - m_layouts.heights().top(m_anchorRow);
    layOutViewport();
    m_wantedPlace = {};
    emit scrolled();
}

void ChatView::resizeEvent(QResizeEvent *)
{
    // The scroll bar lies within the margin, so the text does not move when the bar appears or disappears.
    m_layouts.setWidth(width());
    layOutViewport();
}

void ChatView::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        m_layouts.forgetLayouts();
    if (event->type() == QEvent::FontChange)
        layOutViewport();
    RowView::changeEvent(event);
}

void ChatView::showEvent(QShowEvent *)
{
    layOutViewport();
}

void ChatView::paintEvent(QPaintEvent *)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colour(&Theme::bg));
    if (m_model.rowCount() == 0) {
        paintEmptyState(painter);
        return;
    }
    for (int row = rowAt({}); row < m_model.rowCount() && rowRect(row).top() < viewport()->height(); ++row) {
        const RowLayout &layout = m_layouts.layout(row);
        const QRect rect = rowRect(row);
        const auto [start, end] = m_selection.rangeIn(row);
        painter.save();
        painter.setClipRect(rect);
        painter.translate(rect.topLeft());
        layout.paint(painter, start, end, m_markedPhrase);
        if (row == currentRow())
            paintFocus(painter, layout);
        painter.restore();
    }
}

void ChatView::paintFocus(QPainter &painter, const RowLayout &layout) const
{
    const bool hasKeyboard = m_showsKeyboardFocus && hasFocus();
    // A match in a call's input has no text to select, so the focus bar marks its row instead.
    if (hasKeyboard || (!m_markedPhrase.isEmpty() && m_selection.isEmpty()))
        painter.fillRect(QRect(10, 0, 2, layout.height()), colour(&Theme::accent));
    if (hasKeyboard && m_currentControl < layout.controls().size())
        paintBox(painter, layout.controls()[m_currentControl].rect.adjusted(-2, 0, 2, 0).toRect(), nullptr,
                 &Theme::accent, 4);
}

void ChatView::paintEmptyState(QPainter &painter) const
{
    const QRect middle(0, viewport()->height() / 2 - 16, viewport()->width(), lineHeight);
    Icon{u"logo"_s, &Theme::accent, 28}.paint(painter, middle.translated(0, -36));
    painter.setFont(uiFont(15, QFont::DemiBold));
    painter.setPen(colour(&Theme::text));
    painter.drawText(middle, Qt::AlignCenter, tr("What should we work on?"));
    painter.setFont(uiFont());
    painter.setPen(colour(&Theme::faint));
    painter.drawText(middle.translated(0, 26), Qt::AlignCenter,
                     tr("Describe a bug or a change, or ask about the code."));
}

int ChatView::rowAt(QPoint point) const
{
    return m_layouts.heights().rowAt(point.y() + verticalScrollBar()->value());
}

ChatPosition ChatView::positionAt(QPoint point)
{
    if (m_model.rowCount() == 0)
        return {};
    const int row = rowAt(point);
    return {row, m_layouts.layout(row).offsetAt(point - rowRect(row).topLeft())};
}

std::optional<RowAction> ChatView::actionAt(QPoint point)
{
    if (m_model.rowCount() == 0)
        return std::nullopt;
    const int row = rowAt(point);
    return m_layouts.layout(row).actionAt(point - rowRect(row).topLeft());
}

void ChatView::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    m_showsKeyboardFocus = false;
    m_currentControl = 0;
    m_selection.cursor = positionAt(event->pos());
    if (!event->modifiers().testFlag(Qt::ShiftModifier))
        m_selection.anchor = m_selection.cursor;
    viewport()->update();
}

void ChatView::mouseMoveEvent(QMouseEvent *event)
{
    const QPoint point = event->pos();
    if (event->buttons().testFlag(Qt::LeftButton)) {
        const int overshoot = point.y() - std::clamp(point.y(), 0, viewport()->height());
        verticalScrollBar()->setValue(verticalScrollBar()->value() + overshoot);
        m_selection.cursor = positionAt(point);
        viewport()->update();
    } else if (m_model.rowCount() > 0) {
        const bool onText = m_layouts.layout(rowAt(point)).hasTextAt(point - rowRect(rowAt(point)).topLeft());
        viewport()->setCursor(actionAt(point) ? Qt::PointingHandCursor
                                  : onText    ? Qt::IBeamCursor
                                              : Qt::ArrowCursor);
    }
}

void ChatView::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    if (!m_selection.isEmpty() && QGuiApplication::clipboard()->supportsSelection())
        QGuiApplication::clipboard()->setText(selectedText(), QClipboard::Selection);
    if (const auto action = actionAt(event->pos()); action && m_selection.isEmpty())
        perform(rowAt(event->pos()), *action);
}

void ChatView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (m_model.rowCount() == 0 || actionAt(event->pos()))
        return;
    const ChatPosition position = positionAt(event->pos());
    const QString text = m_layouts.layout(position.row).text();
    QTextBoundaryFinder words(QTextBoundaryFinder::Word, text);
    words.setPosition(position.offset);
    const int start = words.isAtBoundary() ? position.offset : words.toPreviousBoundary();
    m_selection = {{position.row, std::max(0, start)},
                   {position.row, std::max<int>(position.offset, words.toNextBoundary())}};
    viewport()->update();
}

void ChatView::keyPressEvent(QKeyEvent *event)
{
    const bool extend = event->modifiers().testFlag(Qt::ShiftModifier);
    const int key = event->key();
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->matches(QKeySequence::SelectAll)) {
        selectAll();
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        moveToRow(currentRow() + (key == Qt::Key_Up ? -1 : 1), extend);
    } else if (key == Qt::Key_Home || key == Qt::Key_End) {
        moveToRow(key == Qt::Key_Home ? 0 : m_model.rowCount(), extend);
    } else if ((key == Qt::Key_Left || key == Qt::Key_Right) && currentRow() >= 0) {
        moveToControl(key == Qt::Key_Left ? -1 : 1);
    } else if ((isEnter(*event) || key == Qt::Key_Space) && currentRow() >= 0) {
        if (const auto controls = m_layouts.layout(currentRow()).controls();
            m_currentControl < controls.size())
            perform(currentRow(), controls[m_currentControl].action);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void ChatView::focusInEvent(QFocusEvent *event)
{
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason)
        moveToRow(m_model.rowCount() == 0 ? 0 : rowAt({0, viewport()->height() - 1}), false);
    QAbstractScrollArea::focusInEvent(event);
}

void ChatView::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Copy"), QKeySequence::Copy, this, &ChatView::copy)
        ->setEnabled(!m_selection.isEmpty());
    menu->addAction(tr("Select &All"), QKeySequence::SelectAll, this, &ChatView::selectAll);
    const int row = event->reason() == QContextMenuEvent::Keyboard ? currentRow() : rowAt(event->pos());
    const auto *prompt =
        row >= 0 && row < m_model.rowCount() ? std::get_if<PromptRow>(&m_model.row(row)) : nullptr;
    if (const QString id = prompt ? prompt->messageId : QString(); !id.isEmpty()) {
        menu->addAction(tr("&Edit and Branch"), this, [this, id] { emit editRequested(id); });
        menu->addAction(tr("&Rewind to Before This…"), this, [this, id] { emit rewindRequested(id); });
    }
    menu->popup(event->globalPos());
}

bool ChatView::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const auto action = actionAt(help->pos());
    QToolTip::showText(help->globalPos(), action ? plainToolTip(toolTipFor(*action)) : QString(), viewport());
    return true;
}

void ChatView::perform(int row, const RowAction &action)
{
    std::visit(Overloaded{[this, row](const ToggleRow &toggle) {
                              pinScroll();
                              m_model.toggle(row, toggle.part);
                              m_following = verticalScrollBar()->value() == verticalScrollBar()->maximum();
                          },
                          [this](const CopyText &copy) {
                              QGuiApplication::clipboard()->setText(copy.text);
                              QToolTip::showText(QCursor::pos(), tr("Copied"), viewport());
                          },
                          [this](const OpenLink &link) { openInBrowser(link.url, this); },
                          [this](const FilePlace &place) { emit placeClicked(place); },
                          [this](const EditMessage &edit) { emit editRequested(edit.messageId); },
                          [this](const RewindTo &point) { emit rewindRequested(point.pointId); },
                          [this](const OutputSource &source) { emit outputRequested(source); },
                          [this](const RaiseCap &) { emit capRaiseRequested(); },
                          [this](const ChangeKey &) { emit keyChangeRequested(); }},
               action);
}

/// Anchors the view to its top row, so that the visible content stays in place if a row grows.
void ChatView::pinScroll()
{
    m_following = false;
    m_anchorRow = rowAt({});
    m_anchorOffset = -rowRect(m_anchorRow).top();
}

void ChatView::moveToControl(int direction)
{
    const QList<RowLayout::Control> &controls = m_layouts.layout(currentRow()).controls();
    if (controls.isEmpty())
        return;
    m_showsKeyboardFocus = true;
    m_currentControl = std::clamp<int>(m_currentControl + direction, 0, controls.size() - 1);
    announce(toolTipFor(controls[m_currentControl].action));
    viewport()->update();
}

void ChatView::moveToRow(int row, bool extendSelection)
{
    if (m_model.rowCount() == 0)
        return;
    m_showsKeyboardFocus = true;
    m_currentControl = 0;
    row = std::clamp(row, 0, m_model.rowCount() - 1);
    if (extendSelection) {
        const bool downwards = row >= m_selection.anchor.row;
        m_selection = {{m_selection.anchor.row, downwards ? 0 : ChatPosition::rowEnd},
                       {row, downwards ? ChatPosition::rowEnd : 0}};
    } else {
        m_selection = {{row, 0}, {row, 0}};
    }

    m_layouts.layout(row);
    const QRect rect = rowRect(row);
    const int below = std::max(0, rect.bottom() + 1 + bottomPadding - viewport()->height());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + std::min(below, rect.top()));
    viewport()->update();
    announceCurrentRow();
}

void ChatView::selectAll()
{
    m_selection = {{0, 0}, {std::max(0, m_model.rowCount() - 1), ChatPosition::rowEnd}};
    viewport()->update();
}

void ChatView::copy()
{
    if (!m_selection.isEmpty())
        QGuiApplication::clipboard()->setText(selectedText());
}

} // namespace systole
