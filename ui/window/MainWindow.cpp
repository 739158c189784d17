#include "ui/window/MainWindow.h"

#include "core/base/Resources.h"
#include "ui/composer/AttachmentBar.h"
#include "ui/review/ReviewDock.h"
#include "ui/sessions/SessionSidebar.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/window/LogDialog.h"
#include "ui/window/MainMenu.h"
#include "ui/window/SessionStack.h"
#include "ui/window/SessionView.h"
#include "ui/window/StatusBar.h"

#include <QApplication>
#include <QDragEnterEvent>
#include <QMimeData>
#include <QScreen>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

WindowCommand commandFor(ThemeChoice theme)
{
    switch (theme) {
    case ThemeChoice::Light:
        return WindowCommand::LightTheme;
    case ThemeChoice::Dark:
        return WindowCommand::DarkTheme;
    case ThemeChoice::System:
        break;
    }
    return WindowCommand::SystemTheme;
}

QString droppedPath(const QDropEvent *event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    return urls.size() == 1 ? urls.first().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(Backend &backend, const Settings &settings, const Locations &locations)
    : m_backend(backend)
    , m_settings(settings)
    , m_locations(locations)
    , m_layout(WindowLayout::load(locations.windowLayout()))
    , m_theme(m_bus, settings.window.theme)
    , m_notifier(m_bus)
    , m_menu(new MainMenu)
    , m_sidebar(new SessionSidebar(backend, m_layout.collapsedProjects))
    , m_stack(new SessionStack(backend, *m_sidebar, m_settings, m_layout))
    , m_statusBar(new StatusBar)
{
    QHBoxLayout *body = row(nullptr);
    body->addWidget(m_sidebar);
    body->addWidget(m_stack, 1);
    setMenuBar(m_menu);
    setCentralWidget(new QWidget);
    QVBoxLayout *layout = column(centralWidget());
    layout->addLayout(body, 1);
    layout->addWidget(m_statusBar);
    setAcceptDrops(true);
    setMinimumSize(1000, 640);
    if (!restoreGeometry(m_layout.geometry))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(0, 32)));

    connectParts();
    refresh();
}

MainWindow::~MainWindow()
{
    m_layout.geometry = saveGeometry();
    m_layout.save(m_locations.windowLayout());
    delete centralWidget(); // The views refer to members of this window, so they must be destroyed first.
}

void MainWindow::start(const SessionChoice &choice)
{
    m_stack->start(choice);
}

void MainWindow::connectParts()
{
    connect(m_stack, &SessionStack::changed, this, &MainWindow::refresh);
    connect(m_stack, &SessionStack::needsUser, this, &MainWindow::notify);
    connect(m_stack, &SessionStack::seen, &m_notifier, &Notifier::withdraw);
    connect(m_stack, &SessionStack::windowCommandTriggered, this, &MainWindow::run);
    connect(m_stack, &SessionStack::menuRequested, m_menu, &MainMenu::showSessionMenu);
    connect(m_stack, &SessionStack::saveStarted, this, &MainWindow::reloadSettingsAfter);
    connect(m_menu, &MainMenu::windowCommandTriggered, this, &MainWindow::run);
    connect(m_menu, &MainMenu::sessionCommandTriggered, this,
            [this](SessionCommand command) { m_stack->shown()->run(command); });
    connect(m_statusBar, &StatusBar::sandboxClicked, this, [this] { run(WindowCommand::Permissions); });
    connect(m_statusBar, &StatusBar::gaugeClicked, this,
            [this] { m_stack->shown()->run(SessionCommand::Inspect); });
    connect(&m_notifier, &Notifier::clicked, this, [this](const QString &id) {
        m_stack->open({.kind = SessionChoice::Kind::Stored, .id = id});
        setWindowState(windowState() & ~Qt::WindowMinimized);
        raise();
        activateWindow();
    });
}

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

void MainWindow::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && m_stack->shown())
        m_notifier.withdraw(m_stack->shown()->sessionId());
    QMainWindow::changeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (m_quitConfirmed || std::ranges::none_of(m_stack->sessions(), [](const SessionView *session) {
            return session->status().isBusyOrHasJobs();
        }))
        return;
    event->ignore();
    MessageDialog::confirm(
        this, tr("Quit Systole?"),
        tr("A session is still running. Quitting stops it, and its background jobs. What you "
           "have queued comes back when you reopen it."),
        tr("Quit"), [this] {
            m_quitConfirmed = true;
            close();
        });
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(m_stack->shown() ? AttachmentBar::canAttach(*event->mimeData())
                                        : !droppedPath(event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    if (m_stack->shown())
        m_stack->shown()->attach(*event->mimeData());
    else
        m_stack->opener().openFolder(droppedPath(event));
}

void MainWindow::openSettings(SettingsDialog::Page page)
{
    const SessionStatus status = m_stack->shown() ? m_stack->shown()->status() : SessionStatus();
    auto *dialog = new SettingsDialog(m_backend, page, status, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &SettingsDialog::saveStarted, this, &MainWindow::reloadSettingsAfter);
    connect(dialog, &QDialog::finished, &m_stack->opener(), &SessionOpener::refreshWelcome);
    if (SessionView *session = m_stack->shown()) {
        connect(session, &SessionView::serversChanged, dialog, &SettingsDialog::showServers);
        connect(dialog, &SettingsDialog::serverRestartRequested, session, &SessionView::restartServer);
    }
    dialog->open();
}

void MainWindow::showLog()
{
    auto *dialog = new LogDialog(m_locations.log(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void MainWindow::reloadSettingsAfter(const QFuture<Result<void>> &saving)
{
    whenFinished(saving, this, [this](const Result<void> &saved) {
        if (!saved && m_stack->shown())
            m_stack->shown()->warn(saved.error().message);
        for (SessionView *session : m_stack->sessions())
            session->reloadPermissions();
    });
    whenFinished(m_backend.readSettings({}), this, [this](const Result<Settings> &settings) {
        m_settings = settings.value_or(m_settings);
        m_theme.choose(m_settings.window.theme);
        refresh();
    });
}

void MainWindow::notify(const SessionView *session, const QString &summary)
{
    const bool isInView = session == m_stack->shown() && QApplication::activeWindow();
    const SessionStatus &status = session->status();
    if (m_settings.window.notifications && !isInView)
        m_notifier.notify(session->sessionId(), u"%1 · %2"_s.arg(status.shownTitle(), status.projectName()),
                          summary);
}

void MainWindow::refresh()
{
    const SessionView *session = m_stack->shown();
    const SessionStatus *status = session ? &session->status() : nullptr;
    constexpr int widthForAllColumns = 1800;
    if (const bool isDocked = session && !session->reviewDock().isHidden();
        std::exchange(m_hasDockedReview, isDocked) != isDocked)
        m_sidebarYields = isDocked && width() < widthForAllColumns;
    m_sidebar->setVisible(m_layout.showsSessions && !m_sidebarYields);
    m_statusBar->present(status, m_settings.chosenProvider());
    // "[*]" in a title is Qt's placeholder for the modified mark. Doubling it shows it literally.
    setWindowTitle(status ? u"%1 · %2 — Systole"_s.arg(status->shownTitle(), status->projectName())
                                .replace(u"[*]"_s, u"[*][*]"_s)
                          : u"Systole"_s);

    using enum WindowCommand;
    m_menu->enableSessionCommands(
        [session](SessionCommand command) { return session && session->canRun(command); });
    for (const WindowCommand command : {TogglePanels, Close})
        m_menu->action(command)->setEnabled(session);
    for (const WindowCommand command : {Rename, Delete})
        m_menu->action(command)->setEnabled(status && !status->title.isEmpty());
    for (const WindowCommand command : {NextSession, PreviousSession})
        m_menu->action(command)->setEnabled(m_stack->sessions().size() > 1);
    m_menu->action(ToggleSessions)->setChecked(!m_sidebar->isHidden());
    m_menu->action(TogglePanels)->setChecked(m_layout.showsPanels && !m_hasDockedReview);
    m_menu->action(commandFor(m_settings.window.theme))->setChecked(true);
}

} // namespace systole
