#include "ui/composer/PromptHistory.h"

#include "core/base/Async.h"
#include "ui/composer/PromptEdit.h"

#include <QKeyEvent>

namespace systole {

PromptHistory::PromptHistory(PromptEdit &edit, Source otherSessions, QObject *parent)
    : QObject(parent)
    , m_edit(edit)
    , m_otherSessions(std::move(otherSessions))
{
    edit.installEventFilter(this);
    reset({});
}

void PromptHistory::setPrompts(const QStringList &prompts)
{
    m_hasOtherSessions = false;
    reset(prompts + unsent());
}

void PromptHistory::add(const QString &prompt)
{
    QStringList prompts = m_prompts + unsent();
    prompts.removeAll(prompt);
    reset(prompts + QStringList{prompt});
}

bool PromptHistory::showsEarlierPrompt() const
{
    return m_position < m_prompts.size() && m_edit.text() == m_prompts.at(m_position);
}

QStringList PromptHistory::unsent() const
{
    QStringList texts;
    for (qsizetype index = 0; index < m_versions.size(); ++index) {
        if (index != m_position && !m_versions[index].isEmpty()
            && m_versions[index] != m_prompts.value(index))
            texts.append(m_versions[index]);
    }
    return texts;
}

void PromptHistory::reset(const QStringList &prompts)
{
    m_prompts = prompts;
    m_versions = prompts + QStringList(1, QString());
    m_position = prompts.size();
}

bool PromptHistory::eventFilter(QObject *, QEvent *event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto *key = static_cast<QKeyEvent *>(event);
    const bool isUp = key->matches(QKeySequence::MoveToPreviousLine);
    const qsizetype next = m_position + (isUp ? -1 : 1);
    if ((!isUp && !key->matches(QKeySequence::MoveToNextLine)) || next >= m_versions.size()
        || m_edit.isComposing()
        || m_edit.textCursor().movePosition(isUp ? QTextCursor::Up : QTextCursor::Down))
        return false;

    if (next >= 0)
        moveTo(next);
    else if (m_otherSessions && !std::exchange(m_hasOtherSessions, true))
        loadOtherSessions();
    return next >= 0;
}

void PromptHistory::moveTo(qsizetype position)
{
    m_versions[std::exchange(m_position, position)] = m_edit.text();
    m_edit.selectAll();
    m_edit.insertPlainText(m_versions.at(position));
}

void PromptHistory::loadOtherSessions()
{
    whenFinished(m_otherSessions(), this, [this, shown = m_edit.text()](QStringList older) {
        older.removeIf([this](const QString &prompt) { return m_prompts.contains(prompt); });
        const bool isStillWanted = m_position == 0 && m_edit.text() == shown && !older.isEmpty();
        m_prompts = older + m_prompts;
        m_versions = older + m_versions;
        m_position += older.size();
        if (isStillWanted)
            moveTo(m_position - 1);
    });
}

} // namespace systole
