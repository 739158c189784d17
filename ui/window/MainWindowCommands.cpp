// What the MainWindow does for the commands of the menus and the command palette.

#include "ui/window/MainWindow.h"

#include "core/base/Resources.h"
#include "ui/review/ReviewDock.h"
#include "ui/sessions/SessionSidebar.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/window/LogDialog.h"
#include "ui/window/MainMenu.h"
#include "ui/window/SessionStack.h"
#include "ui/window/SessionView.h"

namespace systole {

void MainWindow::run(WindowCommand command)
{
    using enum WindowCommand;
    const auto saveTheme = [this](ThemeChoice theme) {
        m_theme.choose(m_settings.window.theme = theme);
        reloadSettingsAfter(m_backend.saveSetting(UserSetting::theme(theme)));
    };
    switch (command) {
    case NewSession:
        m_stack->newSession();
        break;
    case OpenFolder:
        m_stack->opener().pickFolder();
        break;
    case OpenRemote:
        m_remotes.pickFolder();
        break;
    case Reconnect:
        emit m_stack->shown()->reconnectRequested();
        break;
    case LendKey:
        m_remotes.offerKey(m_stack->shown());
        break;
    case Settings:
        openSettings(SettingsDialog::Page::General);
        break;
    case Permissions:
        openSettings(SettingsDialog::Page::Permissions);
        break;
    case Mcp:
        openSettings(SettingsDialog::Page::Mcp);
        break;
    case Memory:
        openSettings(SettingsDialog::Page::Memory);
        break;
    case SetUp:
        openSettings(SettingsDialog::Page::SetUp);
        break;
    case Jobs:
        m_jobs.pickJob();
        break;
    case Providers:
        openSettings(SettingsDialog::Page::Providers);
        break;
    case Quit:
        close();
        break;
    case SearchSessions:
        m_layout.showsSessions = true;
        m_sidebarYields = false;
        refresh();
        m_sidebar->focusSearch();
        break;
    case ToggleSessions:
        m_layout.showsSessions = m_sidebar->isHidden();
        m_sidebarYields = false;
        refresh();
        break;
    case TogglePanels:
        m_layout.showsPanels = m_stack->shown()->reviewDock().hideReview() || !m_layout.showsPanels;
        m_stack->shown()->followLayout();
        refresh();
        break;
    case SystemTheme:
        saveTheme(ThemeChoice::System);
        break;
    case LightTheme:
        saveTheme(ThemeChoice::Light);
        break;
    case DarkTheme:
        saveTheme(ThemeChoice::Dark);
        break;
    case LargerText:
    case SmallerText:
        resizeText(m_settings.window.textSize + (command == LargerText ? 1 : -1));
        break;
    case NormalText:
        resizeText(WindowSettings::normalTextSize);
        break;
    case Keys:
        openSettings(SettingsDialog::Page::Keys);
        break;
    case CommandPalette:
        m_menu->showPalette();
        break;
    case NextAttention:
        m_stack->open({.kind = SessionChoice::Kind::Stored, .id = m_stack->nextNeedingAttention()});
        break;
    case Pin:
    case Archive:
        m_sidebar->toggleMark(m_stack->shown()->sessionId(),
                              command == Pin ? SessionMark::Pinned : SessionMark::Archived);
        break;
    case NextSession:
        m_stack->showNeighbour(1);
        break;
    case PreviousSession:
        m_stack->showNeighbour(-1);
        break;
    case Rename:
        m_sidebar->askToRename(m_stack->shown()->sessionId());
        break;
    case Close:
        m_stack->closeShown();
        break;
    case Delete:
        m_sidebar->askToDelete(m_stack->shown()->sessionId());
        break;
    case ShowLog:
        showLog();
        break;
    case About:
        MessageDialog::inform(
            this, tr("About Systole"),
            tr("Systole %1, a coding agent that shows you each change first.\nMIT licence. Runs on Qt %2.")
                .arg(version(), QLatin1StringView(qVersion())));
        break;
    }
}

void MainWindow::resizeText(int size)
{
    m_settings.window.textSize =
        std::clamp(size, WindowSettings::smallestTextSize, WindowSettings::largestTextSize);
    applyWindowSettings();
    reloadSettingsAfter(m_backend.saveSetting(UserSetting::textSize(m_settings.window.textSize)));
}

void MainWindow::openSettings(SettingsDialog::Page page)
{
    // While a remote session is out of reach, the dialog shows this machine's settings.
    SessionView *session = m_stack->shown();
    session = session && m_hosts.linkOf(session->status().host).isConnected() ? session : nullptr;
    const SessionStatus status = session ? session->status() : SessionStatus();
    auto *dialog = new SettingsDialog(m_hosts.backendOf(status.host), page, status, m_menu->bindings(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (session != m_stack->shown())
        dialog->showCaution(tr("There is no connection to %1, so these are the settings of this machine.")
                                .arg(m_stack->shown()->status().host));
    connect(dialog, &SettingsDialog::saveStarted, this, &MainWindow::reloadSettingsAfter);
    connect(dialog, &QDialog::finished, &m_stack->opener(), &SessionOpener::refreshWelcome);
    if (session) {
        connect(session, &SessionView::serversChanged, dialog, &SettingsDialog::showServers);
        connect(dialog, &SettingsDialog::serverRestartRequested, session, &SessionView::restartServer);
        connect(dialog, &SettingsDialog::serverSignInRequested, session, &SessionView::signInToServer);
        connect(dialog, &SettingsDialog::serverSignOutRequested, session, &SessionView::signOutOfServer);
    }
    dialog->open();
}

void MainWindow::showLog()
{
    auto *dialog = new LogDialog(m_locations.log(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace systole
