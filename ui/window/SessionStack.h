#pragma once

#include "core/session/Backend.h"
#include "ui/highlight/Highlighter.h"
#include "ui/window/Command.h"
#include "ui/window/SessionOpener.h"
#include "ui/window/WindowLayout.h"

#include <QPointer>
#include <QStackedWidget>

namespace systole {

class SessionSidebar;
class SessionView;

/// Holds the open sessions, shows one of them, and closes them. The sidebar is kept in step.
class SessionStack : public QStackedWidget
{
    Q_OBJECT

public:
    /// `settings` are those that hold outside any project. All four must outlive this.
    SessionStack(Backend &backend, SessionSidebar &sidebar, const Settings &settings, WindowLayout &layout);
    /// Has all sessions close at once, so that quitting waits only for the slowest.
    ~SessionStack() override;

    /// As open(), except that a new one may go without a folder.
    void start(const SessionChoice &choice);

    /// Shows the session, once it is open, and finds `phrase` in its chat.
    void open(const SessionChoice &choice, const QString &phrase = {});
    /// In the project that was shown last.
    void newSession();
    SessionOpener &opener() { return m_opener; }

    void showNeighbour(int direction);
    /// Asks first if it is at work.
    void closeShown();

    /// Null while none is.
    SessionView *shown() const;
    const QList<SessionView *> &sessions() const { return m_sessions; }

signals:
    /// What is shown, or how one of the sessions stands.
    void changed();
    void needsUser(const systole::SessionView *session, const QString &summary);
    /// It has been shown or closed.
    void seen(const QString &sessionId);
    void windowCommanded(systole::WindowCommand command);
    void menuRequested(const QPoint &topRight);
    void saveStarted(const QFuture<systole::Result<void>> &saving);

private:
    void connectOpener();
    void connectSidebar();
    void addSession(const SessionInfo &info, const QString &phrase);
    void showSession(SessionView *session, const QString &phrase = {});
    void switchSession(SessionView *session, const OtherSessionWanted &wish);
    void clearSession(SessionView *session);
    void closeSession(SessionView *session, const QString &reason);
    /// Closes it, and shows another or a new one.
    void leaveSession(SessionView *session);
    void deleteSession(const QString &id);
    SessionView *sessionWithId(const QString &id) const;

    void showProblem(const QString &text);

    Backend &m_backend;
    SessionSidebar &m_sidebar;
    const Settings &m_settings;
    WindowLayout &m_layout;
    SessionOpener m_opener;
    Highlighter m_highlighter;
    QList<SessionView *> m_sessions;
    QHash<QString, QPointer<SessionView>> m_closing; ///< By id. These still hold their files' locks.
    SessionView *m_lastSession = nullptr;
    QString m_pendingWarning; ///< Waits for a session.
};

} // namespace systole
