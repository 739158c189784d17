#include "ui/window/MainWindow.h"

#include "ui/composer/AttachmentBar.h"
#include "ui/review/ReviewDock.h"
#include "ui/sessions/SessionSidebar.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/window/MainMenu.h"
#include "ui/window/SessionRestorer.h"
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
    , m_hosts(backend, m_settings.window, m_clock)
    , m_theme(m_bus, settings.window.theme)
    , m_notifier(m_bus)
    , m_menu(new MainMenu)
    , m_sidebar(new SessionSidebar(m_hosts, m_layout.collapsedProjects))
    , m_stack(new SessionStack(m_hosts, *m_sidebar, m_settings, m_layout))
    , m_statusBar(new StatusBar)
    , m_jobs(m_hosts, m_sidebar->jobTree())
    , m_remotes(m_hosts, *m_stack, *m_sidebar, m_layout.remoteFolders)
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
    connectJobs();
    applyWindowSettings();
    refresh();
}

MainWindow::~MainWindow()
{
    m_restorer.reset();
    m_layout.geometry = saveGeometry();
    m_layout.save(m_locations.windowLayout());
    m_hosts.disconnect();
    delete centralWidget(); // The views refer to members of this window, so they must be destroyed first.
}

void MainWindow::start(const SessionChoice &choice, Role role)
{
    m_sidebar->loadStored();
    if (role == Role::Extra) {
        m_stack->start(choice);
        return;
    }
    m_restorer = std::make_unique<SessionRestorer>(*m_stack, m_hosts, m_locations.openSessions());
    connect(m_sidebar, &SessionSidebar::hostRemovalRequested, m_restorer.get(), &SessionRestorer::forgetHost);
    m_restorer->start(choice);
}

void MainWindow::openFromOutside(const SessionChoice &choice, const QString &activationToken)
{
    if (!activationToken.isEmpty())
        qputenv("XDG_ACTIVATION_TOKEN", activationToken.toUtf8()); // Qt takes the token from there.
    bringForward();
    if (!choice.folder.isEmpty() || !choice.id.isEmpty())
        m_stack->showOrOpen(choice);
}

void MainWindow::bringForward()
{
    m_isInBackground = false;
    m_exit.stop();
    setWindowState(windowState() & ~Qt::WindowMinimized);
    show();
    raise();
    activateWindow();
}

void MainWindow::markSeen(const QString &sessionId)
{
    m_notifier.withdraw(sessionId);
    m_sidebar->setMark(sessionId, SessionMark::Unread, false);
}

bool MainWindow::anySessionIsBusy() const
{
    return m_jobs.runsAny() || std::ranges::any_of(m_stack->sessions(), [](const SessionView *session) {
               return session->status().host.isEmpty() && session->status().isBusy();
           });
}

void MainWindow::applyWindowSettings()
{
    m_theme.choose(m_settings.window.theme);
    setTextSize(m_settings.window.textSize);
    if (std::exchange(m_appliedKeys, m_settings.window.keyBindings) == m_settings.window.keyBindings)
        return;
    m_keyProblems = m_menu->applyKeys(m_settings.window.keyBindings);
    update();
}

void MainWindow::connectParts()
{
    connect(m_stack, &SessionStack::changed, this, &MainWindow::refresh);
    connect(m_sidebar, &SessionSidebar::loaded, this, &MainWindow::refresh);
    // The pause lets a queued prompt or a subagent's report start the next turn, and the session get its
    // title.
    m_exit.setSingleShot(true);
    m_exit.setInterval(std::chrono::seconds(2));
    connect(&m_exit, &QTimer::timeout, this, &MainWindow::finishedInBackground);
    connect(&m_hosts, &Hosts::linkChanged, this, [this] {
        refresh();
        m_jobs.refresh();
    });

    connect(&m_stack->opener(), &SessionOpener::remoteFolderRequested, &m_remotes,
            &RemotePresenter::pickFolder);
    connect(m_stack, &SessionStack::needsUser, this, &MainWindow::notify);
    connect(m_stack, &SessionStack::seen, this, &MainWindow::markSeen);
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
        bringForward();
    });
}

void MainWindow::connectJobs()
{
    connect(&m_jobs, &JobPresenter::changed, this, &MainWindow::refresh);
    connect(&m_jobs, &JobPresenter::sessionsAdded, m_sidebar, &SessionSidebar::loadStored);
    connect(&m_jobs, &JobPresenter::sessionRequested, this,
            [this](const QString &id) { m_stack->open({.kind = SessionChoice::Kind::Stored, .id = id}); });
    connect(&m_jobs, &JobPresenter::runEnded, this,
            [this](const QString &id, const QString &title, const QString &text) {
                if (m_settings.window.notifications)
                    showNotification(id, title, text);
            });
}

void MainWindow::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && m_stack->shown()) {
        markSeen(m_stack->shown()->sessionId());
        m_jobs.refresh();
    }
    QMainWindow::changeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    // Remote sessions go on without the window.
    const auto runsHere = [](const SessionView *session) {
        return session->status().host.isEmpty() && session->status().isBusyOrHasJobs();
    };
    const bool runsAnything = m_jobs.runsAny() || std::ranges::any_of(m_stack->sessions(), runsHere);
    const QStringList unreached = m_hosts.withUndeliveredRequests();
    if (m_quitConfirmed || (!runsAnything && unreached.isEmpty()))
        return;
    event->ignore();
    QList<MessageDialog::Choice> choices{{tr("Quit"), u"confirm"_s, Button::Look::Danger, [this] {
                                              m_quitConfirmed = true;
                                              close();
                                          }}};
    QStringList paragraphs;
    if (!unreached.isEmpty())
        paragraphs.append(tr("%1 does not answer. What you have last typed or decided may not have arrived, "
                             "and is lost if you quit.")
                              .arg(unreached.join(u", ")));
    if (runsAnything)
        paragraphs.append(
            tr("A session is still running. Quitting stops it, its background jobs and its terminals. "
               "What you have queued comes back when you reopen it."));
    QString text = paragraphs.join(u"\n\n");
    if (m_restorer && anySessionIsBusy()) {
        text += u"\n\n"_s
            + tr("In the background, the sessions go on until all are done, and then Systole quits. Start "
                 "Systole again to bring the window back.");
        choices.append({tr("Go on in the background"), u"goOn"_s, Button::Look::Primary, [this] {
                            m_isInBackground = true;
                            hide();
                            refresh();
                        }});
    }
    MessageDialog::choose(this, tr("Quit Systole?"), text, choices);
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

void MainWindow::reloadSettingsAfter(const QFuture<Result<void>> &saving)
{
    whenFinished(saving, this, [this](const Result<void> &saved) {
        if (!saved && m_stack->shown())
            m_stack->shown()->warn(saved.error().message);
        for (SessionView *session : m_stack->sessions())
            session->reloadPermissions();
        m_jobs.refresh();
    });
    whenFinished(m_backend.readSettings({}), this,
                 [this, read = ++m_settingsReads](const Result<Settings> &settings) {
                     // An older read would undo a change that is still being saved.
                     if (read != m_settingsReads)
                         return;
                     m_settings = settings.value_or(m_settings);
                     applyWindowSettings();
                     refresh();
                 });
}

void MainWindow::notify(const SessionView *session, const QString &summary)
{
    const bool isInView = session == m_stack->shown() && QApplication::activeWindow();
    const SessionStatus &status = session->status();
    if (isInView)
        return;
    m_sidebar->setMark(session->sessionId(), SessionMark::Unread, true);
    if (m_settings.window.notifications)
        showNotification(session->sessionId(), u"%1 · %2"_s.arg(status.shownTitle(), status.projectName()),
                         summary);
}

void MainWindow::showNotification(const QString &sessionId, const QString &title, const QString &text)
{
    if (m_isInBackground && !anySessionIsBusy())
        m_notifier.notifyAtExit(title, text);
    else
        m_notifier.notify(sessionId, title, text);
}

void MainWindow::refresh()
{
    if (m_isInBackground && !anySessionIsBusy())
        m_exit.start();
    else
        m_exit.stop();
    SessionView *session = m_stack->shown();
    for (const QString &problem : session ? std::exchange(m_keyProblems, {}) : QStringList())
        session->warn(problem);
    const SessionStatus *status = session ? &session->status() : nullptr;
    m_jobs.setProject(status ? HostPath{status->host, status->root} : HostPath());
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
    for (const WindowCommand command : {Rename, Pin, Archive, Delete})
        m_menu->action(command)->setEnabled(status && !status->title.isEmpty());
    for (const WindowCommand command : {NextSession, PreviousSession})
        m_menu->action(command)->setEnabled(m_stack->sessions().size() > 1);
    const SessionMarks marks = session ? m_sidebar->marksOf(session->sessionId()) : SessionMarks();
    const bool isReached = session && session->access() == SessionView::Access::Open
        && m_hosts.linkOf(status->host).isConnected();

    m_menu->action(Reconnect)->setEnabled(session && !isReached);

    m_menu->action(LendKey)->setEnabled(isReached && !status->host.isEmpty());
    m_menu->action(Jobs)->setEnabled(m_jobs.hasJobs());
    m_menu->action(Pin)->setChecked(marks.testFlag(SessionMark::Pinned));
    m_menu->action(Archive)->setChecked(marks.testFlag(SessionMark::Archived));
    m_menu->action(NextAttention)->setEnabled(!m_stack->nextNeedingAttention().isEmpty());
    m_menu->action(SessionCommand::TogglePanel)->setChecked(session && session->showsBottomPanel());
    m_menu->action(ToggleSessions)->setChecked(!m_sidebar->isHidden());
    m_menu->action(TogglePanels)->setChecked(m_layout.showsPanels && !m_hasDockedReview);
    m_menu->action(commandFor(m_settings.window.theme))->setChecked(true);
}

} // namespace systole
