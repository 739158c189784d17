#include "ui/window/SessionStack.h"

#include "ui/sessions/SessionSidebar.h"
#include "ui/settings/WelcomePage.h"
#include "ui/theme/MessageDialog.h"
#include "ui/window/SessionView.h"

#include <QFileDialog>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace systole {

SessionStack::SessionStack(Backend &backend, SessionSidebar &sidebar, const Settings &settings,
                           WindowLayout &layout)
    : m_backend(backend)
    , m_sidebar(sidebar)
    , m_settings(settings)
    , m_layout(layout)
{
    addWidget(new QWidget); // Until it is known which page comes first.
    connectSidebar();
}

void SessionStack::connectSidebar()
{
    connect(&m_sidebar, &SessionSidebar::sessionPicked, this,
            [this](const QString &id, const QString &phrase) {
                open({.kind = SessionChoice::Kind::Stored, .id = id}, phrase);
            });
    connect(&m_sidebar, &SessionSidebar::renamed, this, [this](const QString &id, const QString &title) {
        if (SessionView *session = sessionWithId(id))
            session->setTitle(title);
    });
    connect(&m_sidebar, &SessionSidebar::deletionConfirmed, this, &SessionStack::deleteSession);
    connect(&m_sidebar, &SessionSidebar::searchLeft, this, [this] {
        if (shown())
            shown()->run(SessionCommand::FocusComposer);
        else
            currentWidget()->setFocus();
    });
    connect(&m_sidebar, &SessionSidebar::newSessionRequested, this, &SessionStack::newSession);
    connect(&m_sidebar, &SessionSidebar::settingsRequested, this,
            [this] { emit windowCommanded(WindowCommand::Settings); });
}

void SessionStack::start(const SessionChoice &choice)
{
    m_sidebar.loadStored();
    if (choice.kind != SessionChoice::Kind::New || !choice.folder.isEmpty())
        open(choice);
    else
        startWithoutFolder(m_settings);
}

void SessionStack::startWithoutFolder(const Settings &settings)
{
    const auto goOn = [this, settings](bool isReady) {
        // A desktop launcher starts in one of these, and all that is in a project is read unasked.
        const QDir here = QDir::current();
        if (!isReady || here.isRoot() || here == QDir::home())
            showWelcome(settings, {});
        else
            openFolder(here.path());
    };
    checkKey(settings, goOn, [this, settings] {
        whenFinished(m_backend.readSettings({}), this, [this, settings](const Result<Settings> &read) {
            startWithoutFolder(read.value_or(settings));
        });
    });
}

void SessionStack::checkKey(const Settings &settings, const std::function<void(bool)> &then,
                            const std::function<void()> &retry)
{
    const Provider provider = settings.chosenProvider();
    if (!modelOn(provider, provider.model).needsKey()) {
        then(!provider.baseUrl.isEmpty());
        return;
    }
    whenFinished(m_backend.findKey(provider), this,
                 [=, this, isChosen = settings.providerIsChosen](KeySource source) {
                     if (source != KeySource::None || isChosen || !m_backend.presumeProviderOfEnvironment()) {
                         then(source != KeySource::None);
                         return;
                     }
                     emit saveStarted(readyFuture(Result<void>())); // The settings have changed all the same.
                     retry();
                 });
}

void SessionStack::open(const SessionChoice &choice, const QString &phrase)
{
    if (SessionView *session = sessionWithId(choice.id)) {
        showSession(session, phrase);
        return;
    }
    if (!choice.id.isEmpty() && std::exchange(m_openingId, choice.id) == choice.id)
        return; // A double click.
    if (currentWidget() != m_welcome) {
        plan(choice, phrase);
        return;
    }
    // What is picked there comes before a flag or a project that names another provider.
    SessionChoice picked = choice;
    picked.model = m_welcome->pickedModel();
    whenFinished(m_welcome->commit(), this, [=, this](const Result<void> &) { plan(picked, phrase); });
}

void SessionStack::plan(const SessionChoice &choice, const QString &phrase)
{
    whenFinished(m_backend.planSession(choice), this, [=, this](const Result<SessionPlan> &planned) {
        m_openingId.clear();
        if (!planned) {
            showProblem(planned.error().message);
            return;
        }
        // One that is stored can be read without a key.
        const auto goOn = [this, choice, phrase, plan = *planned](bool isReady) {
            if (isReady) {
                addSession(plan, phrase);
                return;
            }
            m_pendingChoice = choice;
            showWelcome(plan.project.settings, QDir(plan.project.root).dirName());
        };
        if (planned->kind == SessionChoice::Kind::Stored)
            goOn(true);
        else
            checkKey(planned->project.settings, goOn, [=, this] { plan(choice, phrase); });
    });
}

void SessionStack::pickFolder()
{
    auto *dialog = new QFileDialog(this, tr("Open a project's folder"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    connect(dialog, &QFileDialog::fileSelected, this, &SessionStack::openFolder);
    dialog->open();
}

void SessionStack::newSession()
{
    if (m_lastSession)
        openFolder(m_lastSession->status().root);
    else
        pickFolder();
}

void SessionStack::addSession(const SessionPlan &plan, const QString &phrase)
{
    const auto listModels = [this](const Provider &provider) { return m_backend.listModels(provider, {}); };
    auto *session = new SessionView(m_backend.startSession(plan), plan,
                                    {m_highlighter, m_layout, m_settings.window, listModels});
    m_sessions.prepend(session);
    addWidget(session);
    m_sidebar.setStatus(session->sessionId(), session->status());
    connect(session, &SessionView::windowCommanded, this, &SessionStack::windowCommanded);
    connect(session, &SessionView::menuRequested, this, &SessionStack::menuRequested);
    connect(session, &SessionView::needsUser, this,
            [this, session](const QString &summary) { emit needsUser(session, summary); });
    connect(session, &SessionView::otherSessionWanted, this,
            std::bind_front(&SessionStack::switchSession, this, session));
    connect(session, &SessionView::trustAnswered, this,
            [this, root = plan.project.root](const QList<Grant> &grants, bool trusted) {
                emit saveStarted(m_backend.saveTrust(root, grants, trusted));
            });
    connect(session, &SessionView::statusChanged, this, [this, session] {
        m_sidebar.setStatus(session->sessionId(), session->status());
        emit changed();
    });
    showSession(session, phrase);
}

void SessionStack::showSession(SessionView *session, const QString &phrase)
{
    m_lastSession = session;
    m_pendingChoice.reset();
    if (!m_pendingWarning.isEmpty())
        session->warn(std::exchange(m_pendingWarning, {}));
    setCurrentWidget(session);
    m_sidebar.setCurrent(session->sessionId());
    emit attendedTo(session->sessionId());
    session->run(SessionCommand::FocusComposer);
    if (!phrase.isEmpty())
        session->findInChat(phrase);
    emit changed();
}

void SessionStack::showNeighbour(int direction)
{
    const qsizetype count = m_sessions.size();
    showSession(m_sessions.at((m_sessions.indexOf(m_lastSession) + direction + count) % count));
}

void SessionStack::switchSession(SessionView *session, const OtherSessionWanted &wish)
{
    const QString root = session->status().root;
    if (wish.fresh) {
        const ModelName model = session->status().model->fullName();
        closeSession(session, u"clear"_s);
        open({.kind = SessionChoice::Kind::AfterClear, .folder = root, .model = model});
    } else if (!wish.id.isEmpty()) {
        open({.kind = SessionChoice::Kind::Stored, .id = wish.id});
    } else if (QMenu *menu = m_sidebar.makeMenu(root, session->sessionId())) {
        menu->popup(session->menuAnchor() - QPoint(0, menu->sizeHint().height()));
        menu->setActiveAction(menu->actions().first());
    } else {
        session->warn(tr("This project has no other session."));
    }
}

void SessionStack::closeShown()
{
    SessionView *session = shown();
    if (session->status().isAtWork())
        MessageDialog::confirm(session, tr("Close this session?"),
                               tr("It is still at work. Closing stops it, and its background jobs."),
                               tr("Close"), [this, session] { leaveSession(session); });
    else
        leaveSession(session);
}

void SessionStack::closeSession(SessionView *session, const QString &reason)
{
    session->disconnect(this);
    const SessionStatus &status = session->status();
    if (status.title.isEmpty())
        m_sidebar.remove(session->sessionId());
    else
        m_sidebar.setStatus(session->sessionId(),
                            {.root = status.root,
                             .title = status.title,
                             .state = SessionStatus::State::Stored,
                             .modified = QDateTime::currentDateTime(),
                             .hasDraft = status.hasDraft});
    emit attendedTo(session->sessionId());
    m_sessions.removeOne(session);
    if (m_lastSession == session)
        m_lastSession = m_sessions.value(0);
    if (shown() == session)
        setCurrentIndex(0);
    session->closeSession(reason);
    emit changed();
}

void SessionStack::leaveSession(SessionView *session)
{
    const bool wasShown = shown() == session;
    closeSession(session, u"other"_s);
    if (wasShown && m_lastSession)
        showSession(m_lastSession);
    else if (wasShown) // Only then is what it leaves unsent there to inherit.
        connect(session, &SessionView::closed, this, [this, root = session->status().root] {
            if (currentIndex() == 0)
                openFolder(root);
        });
}

void SessionStack::deleteSession(const QString &id)
{
    const auto erase = [this, id] {
        whenFinished(m_backend.deleteSession(id), this, [this, id](const Result<void> &deleted) {
            if (deleted)
                m_sidebar.remove(id);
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

WelcomePage *SessionStack::welcomePage()
{
    if (m_welcome)
        return m_welcome;
    m_welcome = new WelcomePage(m_backend);
    addWidget(m_welcome);
    connect(m_welcome, &WelcomePage::folderRequested, this, &SessionStack::pickFolder);
    connect(m_welcome, &WelcomePage::saveStarted, this, &SessionStack::saveStarted);
    connect(m_welcome, &WelcomePage::continueRequested, this, [this] {
        if (m_pendingChoice)
            open(*m_pendingChoice);
        else
            pickFolder();
    });
    connect(m_welcome, &WelcomePage::keyNotStored, this, [this](const QString &explanation) {
        if (SessionView *session = shown())
            session->warn(explanation);
        else
            m_pendingWarning = explanation;
    });
    return m_welcome;
}

void SessionStack::showWelcome(const Settings &settings, const QString &destination)
{
    welcomePage()->present(settings, destination);
    setCurrentWidget(m_welcome);
    m_sidebar.setCurrent({});
    m_welcome->setFocus();
    emit changed();
}

void SessionStack::showProblem(const QString &text)
{
    if (shown()) {
        m_sidebar.setCurrent(shown()->sessionId());
        MessageDialog::tell(this, tr("It cannot be opened"), text);
        return;
    }
    showWelcome(m_settings, {});
    m_welcome->showProblem(text);
}

void SessionStack::refreshWelcome()
{
    if (currentWidget() != m_welcome)
        return;
    whenFinished(m_backend.readSettings({}), this, [this](const Result<Settings> &settings) {
        if (settings && currentWidget() == m_welcome)
            m_welcome->present(*settings, m_welcome->destination());
    });
}

SessionView *SessionStack::shown() const
{
    return qobject_cast<SessionView *>(currentWidget());
}

SessionView *SessionStack::sessionWithId(const QString &id) const
{
    const auto found = std::ranges::find(m_sessions, id, &SessionView::sessionId);
    return found == m_sessions.end() ? nullptr : *found;
}

} // namespace systole
