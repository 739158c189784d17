#include "ui/window/SessionStack.h"

#include "ui/sessions/SessionSidebar.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/window/SessionView.h"

#include <QFileInfo>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace systole {

SessionStack::SessionStack(Hosts &hosts, SessionSidebar &sidebar, const Settings &settings,
                           WindowLayout &layout)
    : m_hosts(hosts)
    , m_sidebar(sidebar)
    , m_settings(settings)
    , m_layout(layout)
    , m_opener(hosts, settings, *this)
{
    addWidget(new QWidget); // This blank page is shown until the first real page is known.
    connectOpener();
    connectSidebar();
    connectHosts();
}

SessionStack::~SessionStack()
{
    for (SessionView *session : std::as_const(m_sessions)) {
        session->disconnect(this);
        if (session->status().host.isEmpty()) // A remote session goes on if it is at work.
            session->closeSession(u"other"_s);
    }
}

void SessionStack::connectOpener()
{
    connect(&m_opener, &SessionOpener::prepared, this,
            [this](const SessionInfo &info, const QString &phrase) {
                SessionView *session = addSession(info);

                showSession(session, phrase);

                emit sessionAdded(session, info);
            });
    connect(&m_opener, &SessionOpener::failed, this, &SessionStack::showProblem);
    connect(&m_opener, &SessionOpener::saveStarted, this, &SessionStack::saveStarted);
    connect(&m_opener, &SessionOpener::welcomeShown, this, [this] {
        m_sidebar.setCurrent({});
        emit changed();
    });
    connect(&m_opener, &SessionOpener::keyNotStored, this, [this](const QString &explanation) {
        if (SessionView *session = shown())
            session->warn(explanation);
        else
            m_pendingWarning = explanation;
    });
}

void SessionStack::connectSidebar()
{
    connect(&m_sidebar, &SessionSidebar::sessionPicked, this,
            [this](const QString &id, const QString &phrase) {
                open({.kind = SessionChoice::Kind::Stored, .id = id}, phrase);
            });
    connect(&m_sidebar, &SessionSidebar::teammatePicked, this,
            [this](const QString &id, const QString &name) {
                if (SessionView *session = sessionWithId(id); session && session->team().shownName() != name)
                    session->team().show(name);
            });
    connect(&m_sidebar, &SessionSidebar::renamed, this, [this](const QString &id, const QString &title) {
        if (SessionView *session = sessionWithId(id))
            session->setTitle(title);
    });
    connect(&m_sidebar, &SessionSidebar::marksChanged, this,
            [this](const QString &id, SessionMark mark, bool isSet) {
                if (mark == SessionMark::Archived && isSet)
                    archiveSession(id);
                emit changed();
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
            [this] { emit windowCommandTriggered(WindowCommand::Settings); });
}

void SessionStack::connectHosts()
{
    connect(&m_hosts, &Hosts::linkChanged, this, [this](const QString &host) {
        for (SessionView *session : std::as_const(m_sessions)) {
            if (session->status().host != host)
                continue;
            session->showLink(m_hosts.linkOf(host));
            if (m_hosts.linkOf(host).isConnected() && session->access() == SessionView::Access::Lost)
                reopen(session->sessionId());
        }
    });
    connect(&m_hosts, &Hosts::sessionLost, this, [this](const QString &id) {
        if (SessionView *session = sessionWithId(id)) {
            session->setAccess(SessionView::Access::Lost);
            reopen(id);
        }
    });
    connect(&m_hosts, &Hosts::sessionTakenOver, this, [this](const QString &id) {
        if (SessionView *session = sessionWithId(id))
            session->setAccess(SessionView::Access::TakenOver);
    });
}

void SessionStack::reopen(const QString &id)
{
    if (m_reopening.contains(id))
        return;
    m_reopening.insert(id);
    Backend &backend = m_hosts.backendOf(hostOf(id));
    const auto stored = backend.prepareSession({.kind = SessionChoice::Kind::Stored, .id = id});
    // A session is not stored before its first prompt has arrived.
    const auto storedOrNew = chainFuture(
        stored, this,
        [&backend, folder = sessionWithId(id)->status().folder()](const Result<SessionInfo> &info) {
            return info || info.error().kind != ErrorKind::NotFound
                ? readyFuture(info)
                : backend.prepareSession({.folder = folder});
        });
    whenFinished(storedOrNew, this, [this, &backend, id](const Result<SessionInfo> &info) {
        m_reopening.remove(id);
        SessionView *former = sessionWithId(id);
        if (!former && info)
            backend.abandonSession(info->id);
        else if (former && !info)
            former->warn(info.error().message);
        if (!former || !info)
            return;
        const bool wasShown = former == shown();
        SessionView *session = addSession(*info);
        session->takeOverFrom(*former);
        m_sessions.removeFirst();
        m_sessions[m_sessions.indexOf(former)] = session;
        m_lastSession = m_lastSession == former ? session : m_lastSession;
        if (info->id != id)
            m_sidebar.remove(id);
        if (wasShown)
            showSession(session);
        delete former;
        emit changed();
    });
}

void SessionStack::start(const SessionChoice &choice)
{
    if (choice.kind != SessionChoice::Kind::New || !choice.folder.isEmpty())
        open(choice);
    else
        m_opener.startWithoutFolder();
}

void SessionStack::open(const SessionChoice &choice, const QString &phrase)
{
    if (SessionView *session = sessionWithId(choice.id))
        showSession(session, phrase);
    else if (m_restoring.contains(choice.id))
        whenFinished(m_restoring.value(choice.id), this,
                     [this, choice, phrase](bool) { open(choice, phrase); });
    else if (SessionView *closing = m_closing.value(choice.id))
        connect(closing, &SessionView::closed, this, [this, choice, phrase] { open(choice, phrase); });
    else
        m_opener.open(choice, phrase);
}

void SessionStack::showOrOpen(const SessionChoice &choice)
{
    const QString folder =
        choice.host().isEmpty() ? QFileInfo(choice.folder).canonicalFilePath() : choice.folder;
    for (SessionView *session : QList{m_lastSession} + m_sessions) {
        if (session && choice.kind != SessionChoice::Kind::Stored && session->status().folder() == folder) {
            showSession(session);
            return;
        }
    }
    open(choice);
}

QString SessionStack::nextNeedingAttention() const
{
    return m_sidebar.nextNeedingAttention(shown() ? shown()->sessionId() : QString());
}

QFuture<bool> SessionStack::restore(const OpenSessions::Entry &entry, bool isShown)
{
    if (sessionWithId(entry.id) || m_opener.isOpening(entry.id))
        return readyFuture(true);
    const auto prepared = m_hosts.backendOf(hostOf(entry.id))
                              .prepareSession({.kind = SessionChoice::Kind::Stored, .id = entry.id});
    return m_restoring[entry.id] =
               mapFuture(prepared, this, [this, entry, isShown](const Result<SessionInfo> &info) {
                   m_restoring.remove(entry.id);
                   if (!info)
                       return false;
                   SessionView *session = addSession(*info);
                   session->restoreChatPlace(entry.place);
                   emit sessionAdded(session, *info);
                   m_sessions.move(0, m_sessions.size() - 1);
                   if (isShown)
                       showSession(session);
                   else
                       emit changed();
                   return true;
               });
}

void SessionStack::newSession()
{
    if (m_lastSession)
        m_opener.openFolder(m_lastSession->status().folder());
    else
        m_opener.pickFolder();
}

SessionView *SessionStack::addSession(const SessionInfo &info)
{
    Backend &backend = m_hosts.backendOf(hostOf(info.id));

    const auto listModels = [&backend](const Provider &provider) { return backend.listModels(provider, {}); };
    auto *session = new SessionView(backend.startSession(info.id), info,
                                    {m_highlighter, m_layout, m_settings.window, listModels,
                                     [&backend, root = info.root] { return backend.recentPrompts(root); }});
    m_sessions.prepend(session);
    addWidget(session);
    m_sidebar.setStatus(session->sessionId(), session->status(), info.marks);
    connect(session, &SessionView::windowCommandTriggered, this, &SessionStack::windowCommandTriggered);
    connect(session, &SessionView::reconnectRequested, this, [this, session] {
        if (session->access() == SessionView::Access::Open)
            m_hosts.connectTo(session->status().host);
        else
            reopen(session->sessionId());
    });
    connect(session, &SessionView::scrolled, this, &SessionStack::scrolled);
    connect(session, &SessionView::menuRequested, this, &SessionStack::menuRequested);
    connect(session, &SessionView::needsUser, this,
            [this, session](const QString &summary) { emit needsUser(session, summary); });
    connect(&session->team(), &TeamPresenter::shownChanged, this, [this, session] {
        if (session == shown())
            m_sidebar.setCurrent(session->sessionId(), session->team().shownName());
    });
    connect(session, &SessionView::otherSessionWanted, this,
            std::bind_front(&SessionStack::switchSession, this, session));
    connect(session, &SessionView::trustAnswered, this,
            [this, &backend, root = info.root](const QList<Grant> &grants, bool trusted) {
                emit saveStarted(backend.saveTrust(root, grants, trusted));
            });
    connect(session, &SessionView::statusChanged, this, [this, session] {
        m_sidebar.setStatus(session->sessionId(), session->status());
        if (session->status().state == SessionStatus::State::Working)
            m_sidebar.setMark(session->sessionId(), SessionMark::Archived, false);
        emit changed();
    });
    return session;
}

void SessionStack::showSession(SessionView *session, const QString &phrase)
{
    m_lastSession = session;
    if (!m_pendingWarning.isEmpty())
        session->warn(std::exchange(m_pendingWarning, {}));
    setCurrentWidget(session);
    m_sidebar.setCurrent(session->sessionId(), session->team().shownName());
    emit seen(session->sessionId());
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

void SessionStack::switchSession(SessionView *session, const OtherSessionWanted &wanted)
{
    const QString folder = session->status().folder();
    if (wanted.fresh && session->status().isBusyOrHasJobs()) {
        MessageDialog::confirm(
            session, tr("Start afresh?"),
            tr("It is still running. Closing stops it, its background jobs and its terminals."), tr("Close"),
            [this, session] { clearSession(session); });
    } else if (wanted.fresh) {
        clearSession(session);
    } else if (!wanted.id.isEmpty()) {
        open({.kind = SessionChoice::Kind::Stored, .id = wanted.id});
    } else if (QMenu *menu = m_sidebar.makeMenu(folder, session->sessionId())) {
        menu->popup(session->menuAnchor() - QPoint(0, menu->sizeHint().height()));
        menu->setActiveAction(menu->actions().first());
    } else {
        session->warn(tr("This project has no other session."));
    }
}

void SessionStack::clearSession(SessionView *session)
{
    const SessionChoice fresh{.kind = SessionChoice::Kind::AfterClear,
                              .folder = session->status().folder(),
                              .model = session->status().model->fullName()};
    closeSession(session, u"clear"_s);
    open(fresh);
}

void SessionStack::closeShown()
{
    SessionView *session = shown();
    if (session->status().isBusyOrHasJobs())
        MessageDialog::confirm(
            session, tr("Close this session?"),
            tr("It is still running. Closing stops it, its background jobs and its terminals."), tr("Close"),
            [this, session] { leaveSession(session); });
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
        m_sidebar.setStatus(session->sessionId(), status.asStored());
    emit seen(session->sessionId());
    m_sessions.removeOne(session);
    if (m_lastSession == session)
        m_lastSession = m_sessions.value(0);
    if (shown() == session)
        setCurrentIndex(0);
    m_closing.insert(session->sessionId(), session);
    connect(session, &SessionView::closed, this, [this, id = session->sessionId()] { m_closing.remove(id); });
    session->closeSession(reason);
    emit changed();
}

void SessionStack::leaveSession(SessionView *session)
{
    const bool wasShown = shown() == session;
    closeSession(session, u"other"_s);
    // The call is queued, so that it comes after a request to reopen this session that also waits for
    // closed().
    const auto replace = [this, folder = session->status().folder()] {
        if (currentIndex() == 0 && !m_opener.isOpeningStoredSession())
            m_opener.openFolder(folder);
    };
    if (wasShown && m_lastSession)
        showSession(m_lastSession);
    else if (wasShown && !m_hosts.linkOf(session->status().host).isConnected())
        m_opener.showWelcomeWithProblem({});
    else if (wasShown) // Wait for closed(), so that the new session can inherit the unsent prompt.
        connect(session, &SessionView::closed, this, replace, Qt::QueuedConnection);
}

/// A session that is at work stays open, and in its project's group.
void SessionStack::archiveSession(const QString &id)
{
    SessionView *session = sessionWithId(id);
    if (!session)
        return;
    if (!session->status().isBusyOrHasJobs()) {
        leaveSession(session);
        return;
    }
    m_sidebar.setMark(id, SessionMark::Archived, false);
    MessageDialog::inform(this, tr("It was not archived"),
                          tr("Its turn, a background job or a program in its terminal still runs. End that, "
                             "or close the session."));
}

void SessionStack::deleteSession(const QString &id)
{
    const auto erase = [this, id] {
        whenFinished(m_hosts.backendOf(hostOf(id)).deleteSession(id), this,
                     [this, id](const Result<void> &deleted) {
                         if (deleted)
                             m_sidebar.remove(id);
                         else
                             MessageDialog::inform(this, tr("It was not deleted"), deleted.error().message);
                     });
    };
    if (SessionView *session = sessionWithId(id))
        leaveSession(session);
    if (SessionView *closing = m_closing.value(id))
        connect(closing, &SessionView::closed, this, erase);
    else
        erase();
}

void SessionStack::showProblem(const QString &text)
{
    if (shown()) {
        m_sidebar.setCurrent(shown()->sessionId());
        MessageDialog::inform(this, tr("It cannot be opened"), text);
        return;
    }
    m_opener.showWelcomeWithProblem(text);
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
