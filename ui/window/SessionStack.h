#pragma once

#include "core/remote/Hosts.h"
#include "ui/highlight/Highlighter.h"
#include "ui/window/Command.h"
#include "ui/window/OpenSessions.h"
#include "ui/window/SessionOpener.h"
#include "ui/window/WindowLayout.h"

#include <QPointer>
#include <QStackedWidget>

namespace systole {

class SessionSidebar;
class SessionView;

/// Holds the open sessions, shows one of them, and closes them. It keeps the sidebar up to date.
class SessionStack : public QStackedWidget
{
    Q_OBJECT

public:
    /// `settings` are the settings that apply outside any project. All four arguments must outlive the stack.
    SessionStack(Hosts &hosts, SessionSidebar &sidebar, const Settings &settings, WindowLayout &layout);
    /// Closes all sessions in parallel, so that quitting waits only for the slowest.
    ~SessionStack() override;

    /// Opens `choice`. Unlike open(), it accepts a new session without a
    /// folder.
    void start(const SessionChoice &choice);

    /// Opens the session if necessary, shows it, and searches its chat for `phrase`.
    void open(const SessionChoice &choice, const QString &phrase = {});
    /// Works like open(), but for a new session in a project that has an open session, shows that session
    /// instead.
    void showOrOpen(const SessionChoice &choice);
    /// Opens a session of an earlier run, and shows it if `isShown`. The future is false if it cannot be
    /// opened.
    QFuture<bool> restore(const OpenSessions::Entry &entry, bool isShown);
    /// Starts a session in the project that was shown last, or asks for a folder if no session is open.
    void newSession();
    SessionOpener &opener() { return m_opener; }

    /// Shows the next (`direction` 1) or previous (-1) open session, wrapping around. At least one session
    /// must be open.
    void showNeighbour(int direction);
    /// Closes the visible session. Asks first if the session is busy or has background jobs.
    void closeShown();

    /// Returns the visible session, or null if no session is shown.
    SessionView *shown() const;
    /// Returns the id of the next session that waits for the user or is unread. Empty if there is none.
    QString nextNeedingAttention() const;
    const QList<SessionView *> &sessions() const { return m_sessions; }

signals:
    /// Emitted when the visible page or the status of any session changes.
    void changed();
    void scrolled();
    /// Emitted for a session that the user or the restorer has opened.
    void sessionAdded(systole::SessionView *session, const systole::SessionInfo &info);
    void needsUser(const systole::SessionView *session, const QString &summary);
    /// Emitted when a session is shown or closed, so that its notification can be withdrawn.
    void seen(const QString &sessionId);
    void windowCommandTriggered(systole::WindowCommand command);
    void menuRequested(const QPoint &topRight);
    void saveStarted(const QFuture<systole::Result<void>> &saving);

private:
    void connectOpener();
    void connectSidebar();
    void connectHosts();

    /// Replaces the view of a remote session that this window has lost with a new one.
    void reopen(const QString &id);
    SessionView *addSession(const SessionInfo &info);
    void showSession(SessionView *session, const QString &phrase = {});
    void switchSession(SessionView *session, const OtherSessionWanted &wanted);
    void clearSession(SessionView *session);
    void closeSession(SessionView *session, const QString &reason);
    /// Closes `session`. If it was visible, shows another open session or starts a new one.
    void leaveSession(SessionView *session);
    void archiveSession(const QString &id);
    void deleteSession(const QString &id);
    SessionView *sessionWithId(const QString &id) const;

    void showProblem(const QString &text);

    Hosts &m_hosts;
    SessionSidebar &m_sidebar;
    const Settings &m_settings;
    WindowLayout &m_layout;
    SessionOpener m_opener;
    Highlighter m_highlighter;
    QList<SessionView *> m_sessions;
    /// The sessions that are closing, by id. They still hold the locks on their files.
    QHash<QString, QPointer<SessionView>> m_closing;
    QHash<QString, QFuture<bool>> m_restoring; ///< The sessions that restore() is loading, by id.
    SessionView *m_lastSession = nullptr;
    QSet<QString> m_reopening;
    QString m_pendingWarning; ///< A warning for the next session that is shown.
};

} // namespace systole
