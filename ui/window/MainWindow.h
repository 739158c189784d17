#pragma once

#include "core/session/Backend.h"
#include "ui/desktop/Notifier.h"
#include "ui/desktop/SessionBus.h"
#include "ui/desktop/ThemeKeeper.h"
#include "ui/settings/SettingsDialog.h"
#include "ui/window/Command.h"
#include "ui/window/WindowLayout.h"

#include <QMainWindow>

namespace systole {

class MainMenu;
class SessionSidebar;
class SessionStack;
class SessionView;
class StatusBar;

/// The frame around the sessions: menus, sidebar, status bar, settings, and the desktop's side of things.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// `settings` are those that hold outside any project. `locations` has the layout and the log.
    MainWindow(Backend &backend, const Settings &settings, const Locations &locations);
    ~MainWindow() override;

    /// As SessionStack::start().
    void start(const SessionChoice &choice);

protected:
    void changeEvent(QEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void connectParts();
    void run(WindowCommand command);
    void openSettings(SettingsDialog::Page page);
    void showLog();
    void reloadSettingsAfter(const QFuture<Result<void>> &saving);
    void notify(const SessionView *session, const QString &summary);
    void refresh();

    Backend &m_backend;
    Settings m_settings;
    Locations m_locations;
    WindowLayout m_layout;
    SessionBus m_bus;
    ThemeKeeper m_theme;
    Notifier m_notifier;
    MainMenu *m_menu;
    SessionSidebar *m_sidebar;
    SessionStack *m_stack;
    StatusBar *m_statusBar;
    bool m_quitConfirmed = false;
};

} // namespace systole
