#include "ui/composer/PromptHistory.h"

#include "ui/composer/PromptEdit.h"

#include <QKeyEvent>

namespace systole {

PromptHistory::PromptHistory(PromptEdit &edit, QObject *parent)
    : QObject(parent)
    , m_edit(edit)
{
    edit.installEventFilter(this);
    setPrompts({});
}

void PromptHistory::setPrompts(const QStringList &prompts)
{
    m_prompts = prompts;
    m_versions = prompts + QStringList(1, QString());
    m_position = prompts.size();
}

void PromptHistory::add(const QString &prompt)
{
    QStringList prompts = m_prompts;
    prompts.removeAll(prompt);
    // A draft that was left for an earlier prompt can be found again.
    if (m_position < m_prompts.size() && !m_versions.constLast().isEmpty())
        prompts.append(m_versions.constLast());
    prompts.append(prompt);
    setPrompts(prompts);
}

bool PromptHistory::eventFilter(QObject *, QEvent *event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto *key = static_cast<QKeyEvent *>(event);
    const bool isUp = key->matches(QKeySequence::MoveToPreviousLine);
    const qsizetype next = m_position + (isUp ? -1 : 1);
    if ((!isUp && !key->matches(QKeySequence::MoveToNextLine)) || next < 0 || next >= m_versions.size()
        || m_edit.isComposing()
        || m_edit.textCursor().movePosition(isUp ? QTextCursor::Up : QTextCursor::Down))
        return false;

    m_versions[std::exchange(m_position, next)] = m_edit.text();
    m_edit.setPlainText(m_versions.at(next));
    m_edit.moveCursor(QTextCursor::End);
    return true;
}

} // namespace systole
