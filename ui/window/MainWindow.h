#pragma once

#include "core/session/Backend.h"
#include "ui/highlight/Highlighter.h"

#include <QMainWindow>

class QStackedWidget;

namespace systole {

class SessionSidebar;
class SessionView;
class StatusBar;
class WelcomePage;

/// Holds the sessions, and shows one of them or the welcome page.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// `settings` are those that hold outside any project.
    MainWindow(Backend &backend, const Settings &settings);

    /// Opens the session. If it is a new one without a folder, takes the working folder if there is a key and
    /// that folder can be a project.
    void start(const SessionChoice &choice);

    /// Goes by way of the welcome page if there is no key yet.
    void open(const SessionChoice &choice);

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void buildMenus();
    QAction *addSessionAction(QMenu *menu, const QString &text, const QKeySequence &key,
                              void (SessionView::*command)());
    void pickFolder();
    void newSession();
    void openFolder(const QString &folder) { open({.folder = folder}); }
    void listStoredSessions();
    void addSession(const SessionPlan &plan);
    void closeSession(SessionView *session);
    void switchSession(SessionView *session, const OtherSessionWanted &wish);
    void showSession(SessionView *session);
    void showWelcome(const QUrl &server, Backend::KeySource keySource, const QString &destination);
    void showProblem(const QString &text);
    void changeKey();
    void openSettings();
    void reloadPermissionsAfter(const QFuture<Result<void>> &saving);
    void leaveWelcome();
    void refresh();
    SessionView *shownSession() const;

    Backend &m_backend;
    QUrl m_server; ///< Of the project that was opened last.
    Highlighter m_highlighter;
    SessionSidebar *m_sidebar;
    QStackedWidget *m_pages;
    WelcomePage *m_welcome;
    StatusBar *m_statusBar;
    QHash<QString, SessionView *> m_sessions;
    SessionView *m_lastSession = nullptr;
    std::optional<SessionChoice> m_pendingChoice; ///< Waits for a key.
    QString m_openingId; ///< A stored session that is being loaded.
    bool m_quitConfirmed = false;
    QString m_pendingWarning; ///< Waits for a session.

    QAction *m_stop = nullptr;
    QAction *m_sendNow = nullptr;
    QAction *m_review = nullptr;
    QAction *m_rewind = nullptr;
    QAction *m_panels = nullptr;
};

} // namespace systole
