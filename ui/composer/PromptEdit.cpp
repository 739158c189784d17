#include "ui/composer/PromptEdit.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>

namespace systole {
namespace {

constexpr int maxVisibleLines = 10;
constexpr std::chrono::seconds typingPause(2);

} // namespace

PromptEdit::PromptEdit(QWidget *parent)
    : QPlainTextEdit(parent)
{
    setAccessibleName(tr("Message"));
    setTabChangesFocus(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &PromptEdit::fitHeight);
    fitHeight();
}

bool PromptEdit::isComposing() const
{
    return !textCursor().block().layout()->preeditAreaText().isEmpty();
}

void PromptEdit::keyPressEvent(QKeyEvent *event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier))
        m_inUse.setRemainingTime(typingPause);
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QPlainTextEdit::keyPressEvent(event);
    else if (event->modifiers().testFlag(Qt::ShiftModifier))
        insertPlainText(QString(u'\n'));
    else if (!isComposing() && !event->modifiers().testFlag(Qt::ControlModifier)) // That one approves.
        emit submitted();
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
    // This kind of document measures its height in lines.
    const int lines = std::clamp(int(document()->size().height()), 1, maxVisibleLines);
    setVerticalScrollBarPolicy(lines == maxVisibleLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    setFixedHeight(lines * (fontMetrics().lineSpacing() + 1) + 2 * int(document()->documentMargin()) + 2);
}

} // namespace systole
