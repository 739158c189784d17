#include "ui/composer/PromptEdit.h"

#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Keys.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>

namespace systole {
namespace {

constexpr std::chrono::seconds typingPause(2);

} // namespace

PromptEdit::PromptEdit(int maxVisibleLines, QWidget *parent)
    : QPlainTextEdit(parent)
    , m_maxVisibleLines(maxVisibleLines)
{
    setAccessibleName(tr("Message"));
    setTabChangesFocus(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &PromptEdit::fitHeight);
    fitHeight();
}

QString PromptEdit::text() const
{
    return exactTextOf(*document());
}

bool PromptEdit::isComposing() const
{
    return !textCursor().block().layout()->preeditAreaText().isEmpty();
}

/// Accepts the suggestion here, because Tab would move the focus before keyPressEvent() saw the key.
bool PromptEdit::event(QEvent *event)
{
    const auto *press = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event) : nullptr;
    const bool takes = press && press->modifiers() == Qt::NoModifier
        && (press->key() == Qt::Key_Tab || press->key() == Qt::Key_Right);
    if (!takes || m_suggestion.isEmpty() || !document()->isEmpty() || isComposing())
        return QPlainTextEdit::event(event);
    insertPlainText(std::exchange(m_suggestion, {}));
    return true;
}

void PromptEdit::keyPressEvent(QKeyEvent *event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier))
        m_inUse.setRemainingTime(typingPause);
    if (!isEnter(*event))
        QPlainTextEdit::keyPressEvent(event);
    else if (event->modifiers().testFlag(Qt::ShiftModifier))
        insertPlainText(QString(u'\n'));
    else if (event->modifiers().testFlag(Qt::ControlModifier)) // Ctrl+Enter is the shortcut for approving.
        event->ignore();
    else
        emit submitted();
}

void PromptEdit::resizeEvent(QResizeEvent *event)
{
    QPlainTextEdit::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitHeight();
}

void PromptEdit::changeEvent(QEvent *event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        fitHeight();
}

void PromptEdit::focusInEvent(QFocusEvent *event)
{
    QPlainTextEdit::focusInEvent(event);
    emit focusChanged();
}

void PromptEdit::focusOutEvent(QFocusEvent *event)
{
    QPlainTextEdit::focusOutEvent(event);
    emit focusChanged();
}

void PromptEdit::fitHeight()
{
    // QPlainTextDocumentLayout lays out a block only on demand, which blockBoundingRect() forces.
    int lines = 0;
    for (QTextBlock block = document()->begin(); block.isValid() && lines < m_maxVisibleLines;
         block = block.next()) {
        document()->documentLayout()->blockBoundingRect(block);
        lines = std::min(lines + std::max(1, block.layout()->lineCount()), m_maxVisibleLines);
    }
    setVerticalScrollBarPolicy(lines == m_maxVisibleLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    setFixedHeight(lines * (fontMetrics().lineSpacing() + 1) + 2 * int(document()->documentMargin()) + 2);
}

} // namespace systole
