#pragma once

#include "core/session/Backend.h"
#include "ui/desktop/Notifier.h"
#include "ui/desktop/SessionBus.h"
#include "ui/desktop/ThemeController.h"
#include "ui/jobs/JobPresenter.h"
#include "ui/remote/RemotePresenter.h"
#include "ui/settings/SettingsDialog.h"
#include "ui/window/Command.h"
#include "ui/window/WindowLayout.h"

#include <QMainWindow>
#include <QTimer>

namespace systole {

class MainMenu;
class SessionRestorer;
class SessionSidebar;
class SessionStack;
class SessionView;
class StatusBar;

/// The application's window. It surrounds the sessions with the menus, sidebar and status bar, opens the
/// settings, and handles the desktop's theme and notifications.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// `settings` are the settings that apply outside any project. `locations` gives the paths of the window
    /// layout and the log.
    MainWindow(Backend &backend, const Settings &settings, const Locations &locations);
    ~MainWindow() override;

    /// Only the Main window restores the sessions of the last run, and can be brought back once it has been
    /// closed.
    enum class Role { Main, Extra };
    /// Opens the first session. See SessionStack::start().
    void start(const SessionChoice &choice, Role role = Role::Extra);
    /// Comes to the front for a later launch of Systole, and opens `choice` unless it names no folder or
    /// session.
    void openFromOutside(const SessionChoice &choice, const QString &activationToken);

signals:
    /// Emitted when the window has been closed, and the last of the sessions that went on is done.
    void finishedInBackground();

protected:
    void changeEvent(QEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void connectParts();
    void connectJobs();
    void run(WindowCommand command);
    void openSettings(SettingsDialog::Page page);
    void showLog();
    void applyWindowSettings();
    void resizeText(int size);
    void bringForward();
    void markSeen(const QString &sessionId);
    bool anySessionIsBusy() const;
    void reloadSettingsAfter(const QFuture<Result<void>> &saving);
    void notify(const SessionView *session, const QString &summary);
    void showNotification(const QString &sessionId, const QString &title, const QString &text);
    void refresh();

    Backend &m_backend;
    Settings m_settings;
    Locations m_locations;
    WindowLayout m_layout;
    SystemClock m_clock;

    Hosts m_hosts;
    SessionBus m_bus;
    ThemeController m_theme;
    Notifier m_notifier;
    MainMenu *m_menu;
    SessionSidebar *m_sidebar;
    SessionStack *m_stack;
    StatusBar *m_statusBar;
    JobPresenter m_jobs;
    RemotePresenter m_remotes;
    std::unique_ptr<SessionRestorer> m_restorer; ///< Set for the Main window.
    QStringList m_keyProblems; ///< The problems of the setting "keybindings" that the user has yet to see.
    std::optional<QMap<QString, QString>> m_appliedKeys;
    int m_settingsReads = 0;
    QTimer m_exit;
    bool m_isInBackground = false; ///< True while the window is closed, and its sessions go on.
    bool m_quitConfirmed = false;
    bool m_hasDockedReview = false;
    bool m_sidebarYields = false; ///< True while the sidebar is hidden only to make room for a docked review.
};

} // namespace systole
