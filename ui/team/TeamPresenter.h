#pragma once

#include "core/protocol/SessionConnection.h"
#include "ui/composer/ModelMenu.h"

#include <QPointer>

class QStackedWidget;

namespace systole {

class Button;
class ChatView;
class ComparisonDialog;
class Composer;
class Highlighter;
class TeammatePage;

/// Shows a session's teammates and attempts: their chats, and the dialogs that start and compare attempts.
class TeamPresenter : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        SessionConnection &session;
        QString root;
        Highlighter &highlighter;
        ModelMenu::ListModels listModels;
        Composer &composer;
        QStackedWidget &pages; ///< Its first page is the lead's chat.
        Button &attemptsButton; ///< Opens the comparison, and is hidden while there are no attempts.
    };

    explicit TeamPresenter(const Parts &parts);

    void apply(const Event &event);

    bool hasMembers() const { return !m_members.isEmpty(); }
    /// Returns the name of the member whose chat is shown. Empty while the lead's is.
    QString shownName() const;
    /// Shows a member's chat, or the lead's if `name` is empty.
    void show(const QString &name);
    /// Shows the next member's chat, and the lead's after the last.
    void showNext();
    /// Opens the comparison if there are attempts, and otherwise the dialog that starts some.
    void openAttempts();

signals:
    void shownChanged();
    /// Emitted once for each member, so that the links in its chat can be connected.
    void chatCreated(systole::ChatView *view);
    void warned(const QString &text);
    void attemptsEnded();

private:
    QList<TeammateStatus> attempts() const;
    void present(const QList<TeammateStatus> &members);
    void presentAttempts();
    TeammatePage *pageOf(const QString &name);
    void askForAttempts();
    void compare();

    Parts m_parts;
    QList<TeammateStatus> m_members;
    QHash<QString, TeammatePage *> m_pages;
    ModelChanged m_model;
    qint64 m_contextTokens = 0;
    QPointer<ComparisonDialog> m_comparison;
};

} // namespace systole
