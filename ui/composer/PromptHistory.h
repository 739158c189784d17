#pragma once

#include <QObject>
#include <QStringList>

namespace systole {

class PromptEdit;

/// Up on the first line of a text box brings earlier prompts back, and Down on the last leads back to the
/// draft. Nothing that is typed on the way is lost.
class PromptHistory : public QObject
{
    Q_OBJECT

public:
    PromptHistory(PromptEdit &edit, QObject *parent);

    /// The oldest first.
    void setPrompts(const QStringList &prompts);
    void add(const QString &prompt);

    /// What was typed and then left for another prompt.
    QStringList unsent() const;
    /// Whether the box holds an earlier prompt, unchanged.
    bool showsEarlierPrompt() const;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void reset(const QStringList &prompts);

    PromptEdit &m_edit;
    QStringList m_prompts;
    QStringList m_versions; ///< The prompts as they have been edited, and then the draft.
    qsizetype m_position = 0;
};

} // namespace systole
