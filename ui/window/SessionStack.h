#pragma once

#include "core/session/Backend.h"
#include "ui/highlight/Highlighter.h"
#include "ui/window/Command.h"
#include "ui/window/WindowLayout.h"

#include <QStackedWidget>

namespace systole {

class SessionSidebar;
class SessionView;
class WelcomePage;

/// Opens and closes sessions, and shows one of them or the welcome page. The sidebar is kept in step.
class SessionStack : public QStackedWidget
{
    Q_OBJECT

public:
    /// `settings` are those that hold outside any project. All four must outlive this.
    SessionStack(Backend &backend, SessionSidebar &sidebar, const Settings &settings, WindowLayout &layout);

    /// Opens the session. If it is a new one without a folder, takes the working folder if there is a key and
    /// that folder can be a project.
    void start(const SessionChoice &choice);

    /// A new one goes by way of the welcome page if there is no key yet. Then finds `phrase` in the chat.
    void open(const SessionChoice &choice, const QString &phrase = {});
    void openFolder(const QString &folder) { open({.folder = folder}); }
    void pickFolder();
    /// In the project that was shown last.
    void newSession();

    void showNeighbour(int direction);
    /// Asks first if it is at work.
    void closeShown();
    /// For when the settings may have changed behind it.
    void refreshWelcome();

    /// Null while none is.
    SessionView *shown() const;
    const QList<SessionView *> &sessions() const { return m_sessions; }

signals:
    /// What is shown, or how one of the sessions stands.
    void changed();
    void needsUser(const systole::SessionView *session, const QString &summary);
    /// It has been shown or closed.
    void attendedTo(const QString &sessionId);
    void windowCommanded(systole::WindowCommand command);
    void menuRequested(const QPoint &topRight);
    void saveStarted(const QFuture<systole::Result<void>> &saving);

private:
    void connectSidebar();
    void plan(const SessionChoice &choice, const QString &phrase);
    /// Calls `then` with whether the chosen provider has the key that it needs, or else `retry`, if another
    /// has become the chosen one.
    void checkKey(const Settings &settings, const std::function<void(bool)> &then,
                  const std::function<void()> &retry);
    void startWithoutFolder(const Settings &settings);
    void addSession(const SessionPlan &plan, const QString &phrase);
    void showSession(SessionView *session, const QString &phrase = {});
    void switchSession(SessionView *session, const OtherSessionWanted &wish);
    void closeSession(SessionView *session, const QString &reason);
    /// Closes it, and shows another or a new one.
    void leaveSession(SessionView *session);
    void deleteSession(const QString &id);
    SessionView *sessionWithId(const QString &id) const;

    WelcomePage *welcomePage();
    void showWelcome(const Settings &settings, const QString &destination);
    void showProblem(const QString &text);

    Backend &m_backend;
    SessionSidebar &m_sidebar;
    const Settings &m_settings;
    WindowLayout &m_layout;
    Highlighter m_highlighter;
    WelcomePage *m_welcome = nullptr; ///< Most runs never need it.
    QList<SessionView *> m_sessions;
    SessionView *m_lastSession = nullptr;
    std::optional<SessionChoice> m_pendingChoice; ///< Waits for a key.
    QString m_openingId; ///< A stored session that is being loaded.
    QString m_pendingWarning; ///< Waits for a session.
};

} // namespace systole
