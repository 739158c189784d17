#pragma once

#include "core/session/Backend.h"
#include "ui/desktop/Notifier.h"
#include "ui/desktop/SessionBus.h"
#include "ui/desktop/ThemeKeeper.h"
#include "ui/highlight/Highlighter.h"
#include "ui/settings/SettingsDialog.h"
#include "ui/window/Command.h"
#include "ui/window/WindowLayout.h"

#include <QMainWindow>

class QStackedWidget;

namespace systole {

class MainMenu;
class SessionSidebar;
class SessionView;
class StatusBar;
class WelcomePage;

/// Holds the sessions, and shows one of them or the welcome page.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// `settings` are those that hold outside any project. The layout is kept in `layoutFile`.
    MainWindow(Backend &backend, const Settings &settings, const QString &layoutFile);
    ~MainWindow() override;

    /// Opens the session. If it is a new one without a folder, takes the working folder if there is a key and
    /// that folder can be a project.
    void start(const SessionChoice &choice);

protected:
    void changeEvent(QEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void connectSidebar();
    void run(WindowCommand command);

    /// Goes by way of the welcome page if there is no key yet. Then finds `phrase` in the chat.
    void open(const SessionChoice &choice, const QString &phrase = {});
    void openFolder(const QString &folder) { open({.folder = folder}); }
    void pickFolder();
    void addSession(const SessionPlan &plan, const QString &phrase);
    void showSession(SessionView *session, const QString &phrase = {});
    void showNeighbour(int direction);
    void switchSession(SessionView *session, const OtherSessionWanted &wish);
    void askToClose(SessionView *session);
    void closeSession(SessionView *session, const QString &reason);
    /// Closes it, and shows another or a new one.
    void leaveSession(SessionView *session);
    void deleteSession(const QString &id);

    WelcomePage *welcomePage();
    void showWelcome(Backend::KeySource keySource, const QString &destination);
    void showProblem(const QString &text);
    void changeKey();
    void openSettings(SettingsDialog::Page page);
    void reloadSettingsAfter(const QFuture<Result<void>> &saving);
    void notify(SessionView *session, const QString &summary);
    void refresh();
    SessionView *shownSession() const;
    SessionView *sessionWithId(const QString &id) const;

    Backend &m_backend;
    Settings m_settings;
    QString m_layoutFile;
    WindowLayout m_layout;
    QUrl m_server; ///< Of the project that was opened last.
    Highlighter m_highlighter;
    SessionBus m_bus;
    ThemeKeeper m_theme;
    Notifier m_notifier;

    MainMenu *m_menu;
    SessionSidebar *m_sidebar;
    QStackedWidget *m_pages;
    WelcomePage *m_welcome = nullptr; ///< Most runs never need it.
    StatusBar *m_statusBar;

    QList<SessionView *> m_sessions;
    SessionView *m_lastSession = nullptr;
    std::optional<SessionChoice> m_pendingChoice; ///< Waits for a key.
    QString m_openingId; ///< A stored session that is being loaded.
    QString m_pendingWarning; ///< Waits for a session.
    bool m_quitConfirmed = false;
};

} // namespace systole
