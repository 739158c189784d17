#include "ui/window/MainWindow.h"

#include "core/base/Resources.h"
#include "ui/sessions/SessionSidebar.h"
#include "ui/settings/SettingsDialog.h"
#include "ui/settings/WelcomePage.h"
#include "ui/window/SessionView.h"
#include "ui/window/StatusBar.h"

#include <QDragEnterEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString droppedPath(const QDropEvent *event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    return urls.size() == 1 ? urls.first().toLocalFile() : QString();
}

void showMessage(QWidget *parent, const QString &title, const QString &text)
{
    auto *box = new QMessageBox(QMessageBox::NoIcon, title, text, QMessageBox::Close, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace

MainWindow::MainWindow(Backend &backend, const Settings &settings)
    : m_backend(backend)
    , m_server(settings.baseUrl)
    , m_sidebar(new SessionSidebar)
    , m_pages(new QStackedWidget)
    , m_welcome(new WelcomePage(backend, settings.model))
    , m_statusBar(new StatusBar)
{
    m_pages->addWidget(new QWidget); // Until it is known which page comes first.
    m_pages->addWidget(m_welcome);
    QHBoxLayout *body = row(nullptr);
    body->addWidget(m_sidebar);
    body->addWidget(m_pages, 1);
    setCentralWidget(new QWidget);
    QVBoxLayout *layout = column(centralWidget());
    layout->addLayout(body, 1);
    layout->addWidget(m_statusBar);
    buildMenus();
    setAcceptDrops(true);
    setMinimumSize(1000, 640);
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(0, 32)));

    connect(m_sidebar, &SessionSidebar::sessionPicked, this,
            [this](const QString &id) { open({.kind = SessionChoice::Kind::Stored, .id = id}); });
    connect(m_sidebar, &SessionSidebar::newSessionRequested, this, &MainWindow::newSession);
    connect(m_sidebar, &SessionSidebar::settingsRequested, this, &MainWindow::openSettings);
    connect(m_statusBar, &StatusBar::sandboxClicked, this, &MainWindow::openSettings);
    connect(m_welcome, &WelcomePage::folderRequested, this, &MainWindow::pickFolder);
    connect(m_welcome, &WelcomePage::continueRequested, this, &MainWindow::leaveWelcome);
    connect(m_welcome, &WelcomePage::keyNotStored, this, [this](const QString &explanation) {
        if (SessionView *session = shownSession())
            session->warn(explanation);
        else
            m_pendingWarning = explanation;
    });
    refresh();
}

void MainWindow::start(const SessionChoice &choice)
{
    listStoredSessions();
    if (choice.kind != SessionChoice::Kind::New || !choice.folder.isEmpty()) {
        open(choice);
        return;
    }
    whenFinished(m_backend.findKey(m_server), this, [this](Backend::KeySource source) {
        // A desktop launcher starts in one of these, and all that is in a project is read unasked.
        const QDir here = QDir::current();
        if (source == Backend::KeySource::None || here.isRoot() || here == QDir::home())
            showWelcome(m_server, source, {});
        else
            openFolder(here.path());
    });
}

void MainWindow::open(const SessionChoice &choice)
{
    m_welcome->commitKey();
    if (SessionView *session = m_sessions.value(choice.id)) {
        showSession(session);
        return;
    }
    if (!choice.id.isEmpty() && std::exchange(m_openingId, choice.id) == choice.id)
        return; // A double click.
    whenFinished(m_backend.planSession(choice), this, [this, choice](const Result<SessionPlan> &plan) {
        if (!plan) {
            m_openingId.clear();
            showProblem(plan.error().message);
            return;
        }
        m_server = plan->project.settings.baseUrl;
        whenFinished(m_backend.findKey(m_server), this,
                     [this, choice, plan = *plan](Backend::KeySource source) {
                         m_openingId.clear();
                         if (source != Backend::KeySource::None) {
                             addSession(plan);
                             return;
                         }
                         m_pendingChoice = choice;
                         showWelcome(m_server, source, QDir(plan.project.root).dirName());
                     });
    });
}

void MainWindow::listStoredSessions()
{
    whenFinished(m_backend.listSessions(), this, [this](const QList<StoredSession> &sessions) {
        for (const StoredSession &stored : sessions) {
            if (!m_sessions.contains(stored.id) && !stored.root.isEmpty())
                m_sidebar->setStatus(
                    stored.id, {stored.root, stored.title, SessionStatus::State::Stored, stored.modified});
        }
    });
}

void MainWindow::switchSession(SessionView *session, const OtherSessionWanted &wish)
{
    const QString root = session->status().root;
    if (wish.fresh) {
        closeSession(session);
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

void MainWindow::closeSession(SessionView *session)
{
    const SessionStatus &status = session->status();
    if (status.title.isEmpty())
        m_sidebar->remove(session->sessionId());
    else
        m_sidebar->setStatus(
            session->sessionId(),
            {status.root, status.title, SessionStatus::State::Stored, QDateTime::currentDateTime()});
    m_sessions.remove(session->sessionId());
    m_lastSession = nullptr;
    m_pages->setCurrentIndex(0);
    session->closeSession(u"clear"_s);
    refresh();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (m_quitConfirmed || std::ranges::none_of(m_sessions, [](const SessionView *session) {
            return session->status().isBusy();
        }))
        return;
    event->ignore();
    auto *box = new QMessageBox(
        QMessageBox::NoIcon, tr("Quit Systole?"),
        tr("A session is still at work. Quitting stops it, and drops the messages that are queued."),
        QMessageBox::Cancel, this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(QMessageBox::Cancel);
    QPushButton *quit = box->addButton(tr("&Quit"), QMessageBox::DestructiveRole);
    quit->setObjectName(u"quit"_s);
    connect(quit, &QPushButton::clicked, this, [this] {
        m_quitConfirmed = true;
        close();
    });
    box->open();
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    event->setAccepted(m_pages->currentWidget() == m_welcome && !droppedPath(event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent *event)
{
    openFolder(droppedPath(event));
}

void MainWindow::buildMenus()
{
    auto *brand =
        new RunLabel({Run::of({u"logo"_s, &Theme::accent, 16}), {u"Systole"_s, uiFont(13, QFont::DemiBold)}});
    brand->setContentsMargins(16, 0, 10, 0);
    menuBar()->setCornerWidget(brand, Qt::TopLeftCorner);

    QMenu *file = menuBar()->addMenu(tr("&File"));
    file->addAction(tr("&Open Folder…"), QKeySequence::Open, this, &MainWindow::pickFolder);
    file->addAction(tr("API &Key…"), this, &MainWindow::changeKey);
    file->addAction(tr("&Settings…"), Qt::CTRL | Qt::Key_Comma, this, &MainWindow::openSettings);
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &MainWindow::close);

    QMenu *view = menuBar()->addMenu(tr("&View"));
    view->addAction(tr("&Sessions"), Qt::CTRL | Qt::Key_B, this,
                    [this] { m_sidebar->setVisible(m_sidebar->isHidden()); });
    m_panels =
        addSessionAction(view, tr("&Changes and Activity"), Qt::CTRL | Qt::Key_J, &SessionView::togglePanels);

    QMenu *session = menuBar()->addMenu(tr("&Session"));
    session->addAction(tr("&New"), QKeySequence::New, this, &MainWindow::newSession);
    session->addSeparator();
    m_review =
        addSessionAction(session, tr("&Review What Waits"), Qt::CTRL | Qt::Key_R, &SessionView::openDecision);
    m_sendNow = addSessionAction(session, tr("Send N&ow"), Qt::ALT | Qt::Key_Return, &SessionView::sendNow);
    m_stop = addSessionAction(session, tr("&Stop"), Qt::Key_Escape, &SessionView::stop);
    session->addSeparator();
    m_rewind = session->addAction(tr("Re&wind…"), Qt::CTRL | Qt::ALT | Qt::Key_Z, this,
                                  [this] { shownSession()->openRewind(); });

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Systole"), this, [this] {
        showMessage(
            this, tr("About Systole"),
            tr("Systole %1, a coding agent that shows you each change first.\nMIT licence. Runs on Qt %2.")
                .arg(version(), QLatin1StringView(qVersion())));
    });
}

QAction *MainWindow::addSessionAction(QMenu *menu, const QString &text, const QKeySequence &key,
                                      void (SessionView::*command)())
{
    QAction *action = menu->addAction(text, key, this, [this, command] { (shownSession()->*command)(); });
    action->setAutoRepeat(false);
    return action;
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

void MainWindow::newSession()
{
    if (m_lastSession)
        openFolder(m_lastSession->status().root);
    else
        pickFolder();
}

void MainWindow::addSession(const SessionPlan &plan)
{
    auto *session = new SessionView(m_backend.startSession(plan), plan.project, m_highlighter);
    m_sessions.insert(session->sessionId(), session);
    m_pages->addWidget(session);
    m_sidebar->setStatus(session->sessionId(), session->status());
    connect(session, &SessionView::keyChangeRequested, this, &MainWindow::changeKey);
    connect(session, &SessionView::settingsRequested, this, &MainWindow::openSettings);
    connect(session, &SessionView::trustAnswered, this,
            [this, root = plan.project.root](const QList<Grant> &grants, bool trusted) {
                reloadPermissionsAfter(m_backend.saveTrust(root, grants, trusted));
            });
    connect(session, &SessionView::otherSessionWanted, this,
            [this, session](const OtherSessionWanted &wish) { switchSession(session, wish); });
    connect(session, &SessionView::statusChanged, this, [this, session] {
        m_sidebar->setStatus(session->sessionId(), session->status());
        refresh();
    });
    showSession(session);
}

void MainWindow::showSession(SessionView *session)
{
    m_lastSession = session;
    m_pendingChoice.reset();
    if (!m_pendingWarning.isEmpty())
        session->warn(std::exchange(m_pendingWarning, {}));
    m_pages->setCurrentWidget(session);
    m_sidebar->setCurrent(session->sessionId());
    session->setFocus();
    refresh();
}

void MainWindow::showWelcome(const QUrl &server, Backend::KeySource keySource, const QString &destination)
{
    m_welcome->present(server, keySource, destination);
    m_pages->setCurrentWidget(m_welcome);
    m_sidebar->setCurrent({});
    m_welcome->setFocus();
    refresh();
}

void MainWindow::showProblem(const QString &text)
{
    if (shownSession()) {
        m_sidebar->setCurrent(shownSession()->sessionId());
        showMessage(this, tr("It cannot be opened"), text);
        return;
    }
    whenFinished(m_backend.findKey(m_server), this, [this, text](Backend::KeySource source) {
        showWelcome(m_server, source, {});
        m_welcome->showProblem(text);
    });
}

void MainWindow::changeKey()
{
    if (m_pages->currentWidget() == m_welcome)
        return;
    whenFinished(m_backend.findKey(m_server), this, [this](Backend::KeySource source) {
        showWelcome(m_server, source, m_lastSession ? m_lastSession->status().projectName() : QString());
    });
}

void MainWindow::openSettings()
{
    const SessionStatus status = shownSession() ? shownSession()->status() : SessionStatus();
    auto *dialog = new SettingsDialog(m_backend, status.root, status.sandbox, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &SettingsDialog::saveStarted, this, &MainWindow::reloadPermissionsAfter);
    connect(dialog, &SettingsDialog::keyChangeRequested, this, &MainWindow::changeKey);
    dialog->open();
}

void MainWindow::reloadPermissionsAfter(const QFuture<Result<void>> &saving)
{
    whenFinished(saving, this, [this](const Result<void> &saved) {
        if (!saved && shownSession())
            shownSession()->warn(saved.error().message);
        for (SessionView *session : std::as_const(m_sessions))
            session->reloadPermissions();
    });
}

void MainWindow::leaveWelcome()
{
    if (m_pendingChoice)
        open(*m_pendingChoice);
    else
        showSession(m_lastSession);
}

void MainWindow::refresh()
{
    const SessionView *session = shownSession();
    const SessionStatus *status = session ? &session->status() : nullptr;
    m_statusBar->present(status);
    // "[*]" in a title is Qt's placeholder for the modified mark; doubled, it stands for itself.
    setWindowTitle(status ? u"%1 · %2 — Systole"_s.arg(status->shownTitle(), status->projectName())
                                .replace(u"[*]"_s, u"[*][*]"_s)
                          : u"Systole"_s);
    m_panels->setEnabled(status);
    m_stop->setEnabled(status && (status->isBusy() || status->asksAside));
    m_sendNow->setEnabled(status && status->isBusy());
    m_review->setEnabled(session && session->waitsForUser());
    m_rewind->setEnabled(status && !status->isBusy());
}

SessionView *MainWindow::shownSession() const
{
    return qobject_cast<SessionView *>(m_pages->currentWidget());
}

} // namespace systole
