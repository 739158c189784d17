#pragma once

#include <QFuture>
#include <QObject>
#include <QStringList>

namespace systole {

class PromptEdit;

/// Adds a prompt history to a text box. Up on the first line recalls earlier prompts, and Down on the last
/// line leads back to the unsent text. Edits made while browsing are kept.
class PromptHistory : public QObject
{
    Q_OBJECT

public:
    using Source = std::function<QFuture<QStringList>()>;

    /// `otherSessions` gives the prompts of other sessions, oldest first. It is called when Up reaches them.
    PromptHistory(PromptEdit &edit, Source otherSessions, QObject *parent);

    /// Sets the earlier prompts, oldest first.
    void setPrompts(const QStringList &prompts);
    void add(const QString &prompt);

    /// Returns the texts that the user typed or edited and then left by moving to another prompt.
    QStringList unsent() const;
    /// Returns true if the box holds an earlier prompt that has not been edited.
    bool showsEarlierPrompt() const;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void reset(const QStringList &prompts);
    void moveTo(qsizetype position);
    void loadOtherSessions();

    PromptEdit &m_edit;
    Source m_otherSessions;
    bool m_hasOtherSessions = false;
    QStringList m_prompts;
    QStringList m_versions; ///< The prompts with the user's edits, followed by the new, unsent text.
    qsizetype m_position = 0;
};

} // namespace systole
