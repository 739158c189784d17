#include "ui/window/MainWindow.h"

#include "core/base/Resources.h"
#include "ui/composer/AttachmentBar.h"
#include "ui/sessions/SessionSidebar.h"
#include "ui/settings/WelcomePage.h"
#include "ui/theme/MessageDialog.h"
#include "ui/window/MainMenu.h"
#include "ui/window/SessionView.h"
#include "ui/window/StatusBar.h"

#include <QApplication>
#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr std::array themeCommands{WindowCommand::SystemTheme, WindowCommand::DarkTheme,
                                   WindowCommand::LightTheme};

QString droppedPath(const QDropEvent *event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    return urls.size() == 1 ? urls.first().toLocalFile() : QString();
}

bool isAtWork(const SessionView *session)
{
    return session->status().isBusy() || session->status().jobs > 0;
}

} // namespace

MainWindow::MainWindow(Backend &backend, const Settings &settings, const QString &layoutFile)
    : m_backend(backend)
    , m_settings(settings)
    , m_layoutFile(layoutFile)
    , m_layout(WindowLayout::load(layoutFile))
    , m_server(settings.baseUrl)
    , m_theme(m_bus, settings.window.theme)
    , m_notifier(m_bus)
    , m_menu(new MainMenu)
    , m_sidebar(new SessionSidebar(backend, m_layout.collapsedProjects))
    , m_pages(new QStackedWidget)
    , m_statusBar(new StatusBar)
{
    m_pages->addWidget(new QWidget); // Until it is known which page comes first.
    QHBoxLayout *body = row(nullptr);
    body->addWidget(m_sidebar);
    body->addWidget(m_pages, 1);
    setMenuBar(m_menu);
    setCentralWidget(new QWidget);
    QVBoxLayout *layout = column(centralWidget());
    layout->addLayout(body, 1);
    layout->addWidget(m_statusBar);
    setAcceptDrops(true);
    setMinimumSize(1000, 640);
    if (!restoreGeometry(m_layout.geometry))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(0, 32)));

    connectSidebar();
    connect(m_menu, &MainMenu::windowCommanded, this, &MainWindow::run);
    connect(m_menu, &MainMenu::sessionCommanded, this,
            [this](SessionCommand command) { shownSession()->run(command); });
    connect(m_statusBar, &StatusBar::sandboxClicked, this, [this] { run(WindowCommand::Permissions); });
    connect(m_statusBar, &StatusBar::gaugeClicked, this,
            [this] { shownSession()->run(SessionCommand::Inspect); });
    connect(&m_notifier, &Notifier::clicked, this, [this](const QString &id) {
        open({.kind = SessionChoice::Kind::Stored, .id = id});
        setWindowState(windowState() & ~Qt::WindowMinimized);
        raise();
        activateWindow();
    });
    refresh();
}

MainWindow::~MainWindow()
{
    m_layout.geometry = saveGeometry();
    m_layout.save(m_layoutFile);
    // The views refer to members of this window.
    delete takeCentralWidget();
}

void MainWindow::connectSidebar()
{
    connect(m_sidebar, &SessionSidebar::sessionPicked, this,
            [this](const QString &id, const QString &phrase) {
                open({.kind = SessionChoice::Kind::Stored, .id = id}, phrase);
            });
    connect(m_sidebar, &SessionSidebar::renamed, this, [this](const QString &id, const QString &title) {
        if (SessionView *session = sessionWithId(id))
            session->setTitle(title);
    });
    connect(m_sidebar, &SessionSidebar::deletionConfirmed, this, &MainWindow::deleteSession);
    connect(m_sidebar, &SessionSidebar::searchLeft, this, [this] { m_pages->currentWidget()->setFocus(); });
    connect(m_sidebar, &SessionSidebar::newSessionRequested, this,
            [this] { run(WindowCommand::NewSession); });
    connect(m_sidebar, &SessionSidebar::settingsRequested, this, [this] { run(WindowCommand::Settings); });
}

void MainWindow::start(const SessionChoice &choice)
{
    m_sidebar->loadStored();
    if (choice.kind != SessionChoice::Kind::New || !choice.folder.isEmpty()) {
        open(choice);
        return;
    }
    whenFinished(m_backend.findKey(m_server), this, [this](Backend::KeySource source) {
        // A desktop launcher starts in one of these, and all that is in a project is read unasked.
        const QDir here = QDir::current();
        if (source == Backend::KeySource::None || here.isRoot() || here == QDir::home())
            showWelcome(source, {});
        else
            openFolder(here.path());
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
        if (m_lastSession)
            openFolder(m_lastSession->status().root);
        else
            pickFolder();
        break;
    case OpenFolder:
        pickFolder();
        break;
    case Settings:
        openSettings(SettingsDialog::Page::General);
        break;
    case Permissions:
        openSettings(SettingsDialog::Page::Permissions);
        break;
    case ApiKey:
        changeKey();
        break;
    case Quit:
        close();
        break;
    case SearchSessions:
        m_layout.showsSessions = true;
        refresh();
        m_sidebar->focusSearch();
        break;
    case ToggleSessions:
        m_layout.showsSessions = !m_layout.showsSessions;
        refresh();
        break;
    case TogglePanels:
        m_layout.showsPanels = !m_layout.showsPanels;
        shownSession()->followLayout();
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
        showNeighbour(1);
        break;
    case PreviousSession:
        showNeighbour(-1);
        break;
    case Rename:
        m_sidebar->renameSession(shownSession()->sessionId());
        break;
    case Close:
        askToClose(shownSession());
        break;
    case Delete:
        m_sidebar->deleteSession(shownSession()->sessionId());
        break;
    case About:
        MessageDialog::tell(
            this, tr("About Systole"),
            tr("Systole %1, a coding agent that shows you each change first.\nMIT licence. Runs on Qt %2.")
                .arg(version(), QLatin1StringView(qVersion())));
        break;
    }
}

void MainWindow::open(const SessionChoice &choice, const QString &phrase)
{
    if (m_welcome)
        m_welcome->commitKey();
    if (SessionView *session = sessionWithId(choice.id)) {
        showSession(session, phrase);
        return;
    }
    if (!choice.id.isEmpty() && std::exchange(m_openingId, choice.id) == choice.id)
        return; // A double click.
    whenFinished(m_backend.planSession(choice), this,
                 [this, choice, phrase](const Result<SessionPlan> &plan) {
                     if (!plan) {
                         m_openingId.clear();
                         showProblem(plan.error().message);
                         return;
                     }
                     m_server = plan->project.settings.baseUrl;
                     whenFinished(m_backend.findKey(m_server), this,
                                  [this, choice, phrase, plan = *plan](Backend::KeySource source) {
                                      m_openingId.clear();
                                      if (source != Backend::KeySource::None) {
                                          addSession(plan, phrase);
                                          return;
                                      }
                                      m_pendingChoice = choice;
                                      showWelcome(source, QDir(plan.project.root).dirName());
                                  });
                 });
}

void MainWindow::pickFolder()
{
    auto *dialog = new QFileDialog(this, tr("Open a project's folder"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QFileDialog::fileSelected, this, &MainWindow::openFolder);
    dialog->open();
}

void MainWindow::addSession(const SessionPlan &plan, const QString &phrase)
{
    auto *session =
        new SessionView(m_backend.startSession(plan), plan, {m_highlighter, m_layout, m_settings.window});
    m_sessions.prepend(session);
    m_pages->addWidget(session);
    m_sidebar->setStatus(session->sessionId(), session->status());
    connect(session, &SessionView::windowCommanded, this, &MainWindow::run);
    connect(session, &SessionView::menuRequested, m_menu, &MainMenu::showSessionMenu);
    connect(session, &SessionView::needsUser, this, std::bind_front(&MainWindow::notify, this, session));
    connect(session, &SessionView::otherSessionWanted, this,
            std::bind_front(&MainWindow::switchSession, this, session));
    connect(session, &SessionView::trustAnswered, this,
            [this, root = plan.project.root](const QList<Grant> &grants, bool trusted) {
                reloadSettingsAfter(m_backend.saveTrust(root, grants, trusted));
            });
    connect(session, &SessionView::statusChanged, this, [this, session] {
        m_sidebar->setStatus(session->sessionId(), session->status());
        refresh();
    });
    showSession(session, phrase);
}

void MainWindow::showSession(SessionView *session, const QString &phrase)
{
    m_lastSession = session;
    m_pendingChoice.reset();
    if (!m_pendingWarning.isEmpty())
        session->warn(std::exchange(m_pendingWarning, {}));
    m_pages->setCurrentWidget(session);
    m_sidebar->setCurrent(session->sessionId());
    m_notifier.withdraw(session->sessionId());
    session->setFocus();
    if (!phrase.isEmpty())
        session->findInChat(phrase);
    refresh();
}

void MainWindow::showNeighbour(int direction)
{
    const qsizetype count = m_sessions.size();
    showSession(m_sessions.at((m_sessions.indexOf(m_lastSession) + direction + count) % count));
}

void MainWindow::switchSession(SessionView *session, const OtherSessionWanted &wish)
{
    const QString root = session->status().root;
    if (wish.fresh) {
        closeSession(session, u"clear"_s);
        open({SessionChoice::Kind::AfterClear, root});
    } else if (!wish.id.isEmpty()) {
        open({.kind = SessionChoice::Kind::Stored, .id = wish.id});
    } else if (QMenu *menu = m_sidebar->makeMenu(root, session->sessionId())) {
        menu->popup(session->menuAnchor() - QPoint(0, menu->sizeHint().height()));
        menu->setActiveAction(menu->actions().first());
    } else {
        session->warn(tr("This project has no other session."));
    }
}

void MainWindow::askToClose(SessionView *session)
{
    if (isAtWork(session))
        MessageDialog::confirm(session, tr("Close this session?"),
                               tr("It is still at work. Closing stops it, and its background jobs."),
                               tr("Close"), [this, session] { leaveSession(session); });
    else
        leaveSession(session);
}

void MainWindow::closeSession(SessionView *session, const QString &reason)
{
    session->disconnect(this);
    const SessionStatus &status = session->status();
    if (status.title.isEmpty())
        m_sidebar->remove(session->sessionId());
    else
        m_sidebar->setStatus(
            session->sessionId(),
            {status.root, status.title, SessionStatus::State::Stored, QDateTime::currentDateTime()});
    m_notifier.withdraw(session->sessionId());
    m_sessions.removeOne(session);
    if (m_lastSession == session)
        m_lastSession = m_sessions.value(0);
    if (shownSession() == session)
        m_pages->setCurrentIndex(0);
    session->closeSession(reason);
    refresh();
}

void MainWindow::leaveSession(SessionView *session)
{
    const bool wasShown = shownSession() == session;
    closeSession(session, u"other"_s);
    if (wasShown && m_lastSession)
        showSession(m_lastSession);
    else if (wasShown)
        openFolder(session->status().root);
}

void MainWindow::deleteSession(const QString &id)
{
    const auto erase = [this, id] {
        whenFinished(m_backend.deleteSession(id), this, [this, id](const Result<void> &deleted) {
            if (deleted)
                m_sidebar->remove(id);
            else
                MessageDialog::tell(this, tr("It was not deleted"), deleted.error().message);
        });
    };
    SessionView *session = sessionWithId(id);
    if (!session) {
        erase();
        return;
    }
    leaveSession(session);
    connect(session, &SessionView::closed, this, erase);
}

void MainWindow::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && shownSession())
        m_notifier.withdraw(shownSession()->sessionId());
    QMainWindow::changeEvent(event);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (m_quitConfirmed || std::ranges::none_of(m_sessions, isAtWork))
        return;
    event->ignore();
    MessageDialog::confirm(
        this, tr("Quit Systole?"),
        tr("A session is still at work. Quitting stops it, and its background jobs. What you "
           "have queued comes back when you reopen it."),
        tr("Quit"), [this] {
            m_quitConfirmed = true;
            close();
        });
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(shownSession() ? AttachmentBar::takes(*event->mimeData())
                                      : !droppedPath(event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    if (shownSession())
        shownSession()->attach(*event->mimeData());
    else
        openFolder(droppedPath(event));
}

WelcomePage *MainWindow::welcomePage()
{
    if (m_welcome)
        return m_welcome;
    m_welcome = new WelcomePage(m_backend, m_settings.model);
    m_pages->addWidget(m_welcome);
    connect(m_welcome, &WelcomePage::folderRequested, this, &MainWindow::pickFolder);
    connect(m_welcome, &WelcomePage::saveStarted, this, &MainWindow::reloadSettingsAfter);
    connect(m_welcome, &WelcomePage::continueRequested, this, [this] {
        if (m_pendingChoice)
            open(*m_pendingChoice);
        else if (m_lastSession)
            showSession(m_lastSession);
        else
            pickFolder();
    });
    connect(m_welcome, &WelcomePage::keyNotStored, this, [this](const QString &explanation) {
        if (SessionView *session = shownSession())
            session->warn(explanation);
        else
            m_pendingWarning = explanation;
    });
    return m_welcome;
}

void MainWindow::showWelcome(Backend::KeySource keySource, const QString &destination)
{
    welcomePage()->present(m_server, keySource, destination);
    m_pages->setCurrentWidget(m_welcome);
    m_sidebar->setCurrent({});
    m_welcome->setFocus();
    refresh();
}

void MainWindow::showProblem(const QString &text)
{
    if (shownSession()) {
        m_sidebar->setCurrent(shownSession()->sessionId());
        MessageDialog::tell(this, tr("It cannot be opened"), text);
        return;
    }
    whenFinished(m_backend.findKey(m_server), this, [this, text](Backend::KeySource source) {
        showWelcome(source, {});
        m_welcome->showProblem(text);
    });
}

void MainWindow::changeKey()
{
    if (m_pages->currentWidget() == m_welcome)
        return;
    whenFinished(m_backend.findKey(m_server), this, [this](Backend::KeySource source) {
        showWelcome(source, m_lastSession ? m_lastSession->status().projectName() : QString());
    });
}

void MainWindow::openSettings(SettingsDialog::Page page)
{
    const SessionStatus status = shownSession() ? shownSession()->status() : SessionStatus();
    auto *dialog = new SettingsDialog(m_backend, page, status.root, status.sandbox, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &SettingsDialog::saveStarted, this, &MainWindow::reloadSettingsAfter);
    connect(dialog, &SettingsDialog::keyChangeRequested, this, &MainWindow::changeKey);
    dialog->open();
}

void MainWindow::reloadSettingsAfter(const QFuture<Result<void>> &saving)
{
    whenFinished(saving, this, [this](const Result<void> &saved) {
        if (!saved && shownSession())
            shownSession()->warn(saved.error().message);
        for (SessionView *session : std::as_const(m_sessions))
            session->reloadPermissions();
    });
    whenFinished(m_backend.readSettings({}), this, [this](const Result<Settings> &settings) {
        m_settings = settings.value_or(m_settings);
        m_theme.choose(m_settings.window.theme);
        refresh();
    });
}

void MainWindow::notify(SessionView *session, const QString &summary)
{
    const bool isInView = session == shownSession() && QApplication::activeWindow();
    const SessionStatus &status = session->status();
    if (m_settings.window.notifications && !isInView)
        m_notifier.notify(session->sessionId(), u"%1 · %2"_s.arg(status.shownTitle(), status.projectName()),
                          summary);
}

void MainWindow::refresh()
{
    const SessionView *session = shownSession();
    const SessionStatus *status = session ? &session->status() : nullptr;
    m_sidebar->setVisible(m_layout.showsSessions);
    m_statusBar->present(status, m_settings.model);
    // "[*]" in a title is Qt's placeholder for the modified mark; doubled, it stands for itself.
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
        m_menu->action(command)->setEnabled(m_sessions.size() > 1);
    m_menu->action(ToggleSessions)->setChecked(m_layout.showsSessions);
    m_menu->action(TogglePanels)->setChecked(m_layout.showsPanels);
    m_menu->action(themeCommands.at(std::to_underlying(m_settings.window.theme)))->setChecked(true);
}

SessionView *MainWindow::shownSession() const
{
    return qobject_cast<SessionView *>(m_pages->currentWidget());
}

SessionView *MainWindow::sessionWithId(const QString &id) const
{
    const auto found = std::ranges::find(m_sessions, id, &SessionView::sessionId);
    return found == m_sessions.end() ? nullptr : *found;
}

} // namespace systole
