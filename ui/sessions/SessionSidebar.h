#pragma once

#include "ui/sessions/SessionStatus.h"
#include "ui/theme/RunDelegate.h"
#include "ui/theme/Widgets.h"

class QListWidget;
class QListWidgetItem;
class QMenu;

namespace systole {

class Button;

/// The open and the stored sessions, grouped by project.
class SessionSidebar : public Surface
{
    Q_OBJECT

public:
    explicit SessionSidebar(QWidget *parent = nullptr);

    /// Adds the session if it is new: one that is open above the others of its project, a stored one below.
    void setStatus(const QString &sessionId, const SessionStatus &status);
    void remove(const QString &sessionId);

    /// A menu of the project's other sessions, of which a pick is sessionPicked(). Null if there are none.
    QMenu *makeMenu(const QString &root, const QString &exceptId);

    /// An empty id selects none.
    void setCurrent(const QString &sessionId);

signals:
    void sessionPicked(const QString &sessionId);
    void newSessionRequested();
    void settingsRequested();

private:
    QListWidgetItem *findItem(int role, const QString &value) const;
    RunDelegate::Content describe(const QModelIndex &index) const;

    QHash<QString, SessionStatus> m_statuses;
    Button *m_new;
    QListWidget *m_list;
    QWidget *m_emptyState;
};

} // namespace systole
