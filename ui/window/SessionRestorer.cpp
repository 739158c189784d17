#include "ui/window/SessionRestorer.h"

#include "ui/window/SessionStack.h"
#include "ui/window/SessionView.h"

#include <QDir>

using namespace std::chrono_literals;

namespace systole {

SessionRestorer::SessionRestorer(SessionStack &stack, Hosts &hosts, const QString &path)
    : m_stack(stack)
    , m_hosts(hosts)
    , m_path(path)
    , m_saved(OpenSessions::load(path))
    , m_waiting(m_saved.entries)
{
    m_writer.setMaxThreadCount(1);
    m_saving.setSingleShot(true);
    m_saving.setInterval(500ms);
    connect(&m_saving, &QTimer::timeout, this, &SessionRestorer::save);
    const auto saveSoon = [this] {
        if (!m_saving.isActive())
            m_saving.start();
    };
    connect(&stack, &SessionStack::changed, this, saveSoon);
    connect(&stack, &SessionStack::scrolled, this, saveSoon);
    connect(&hosts, &Hosts::linkChanged, this, [this](const QString &host) {
        for (const OpenSessions::Entry &entry : QList(m_unreachable)) {
            if (hostOf(entry.id) != host || !m_hosts.linkOf(host).isConnected())
                continue;
            m_unreachable.removeOne(entry);
            m_waiting.append(entry);
            restoreRemote(entry);
        }
    });
}

SessionRestorer::~SessionRestorer()
{
    save();
}

void SessionRestorer::start(const SessionChoice &choice)
{
    const QDir folder = choice.folder.isEmpty() ? QDir::current() : QDir(choice.folder);
    const bool namesNoProject = choice.folder.isEmpty() && !isProjectByDefault(folder.path());
    const QString wanted = choice.host().isEmpty() ? folder.canonicalPath() : choice.folder;
    const auto first = std::ranges::find_if(m_waiting, [&](const OpenSessions::Entry &entry) {
        return namesNoProject || HostPath{hostOf(entry.id), entry.root}.toString() == wanted;
    });
    const auto startAsAsked = [this, choice] {
        // The other sessions wait for the first page, so that they cannot take the lock of the session that
        // was asked for.
        connect(&m_stack, &SessionStack::changed, this, &SessionRestorer::restoreOthers,
                Qt::SingleShotConnection);
        m_stack.start(choice);
    };
    if (choice.kind != SessionChoice::Kind::New || first == m_waiting.end()) {
        startAsAsked();
        return;
    }
    m_waiting.move(first - m_waiting.begin(), 0);
    whenFinished(m_stack.restore(m_waiting.first(), true), this, [this, startAsAsked](bool isOpen) {
        const OpenSessions::Entry entry = m_waiting.takeFirst();
        if (!isOpen && !m_hosts.linkOf(hostOf(entry.id)).isConnected())
            m_unreachable.append(entry);
        if (isOpen)
            restoreOthers();
        else
            startAsAsked();
    });
}

/// A remote session may wait for its link or for a passphrase, and must not hold up the others.
void SessionRestorer::restoreOthers()
{
    for (const OpenSessions::Entry &entry : QList(m_waiting)) {
        if (!hostOf(entry.id).isEmpty())
            restoreRemote(entry);
    }
    restoreNext();
}

void SessionRestorer::restoreRemote(const OpenSessions::Entry &entry)
{
    whenFinished(m_stack.restore(entry, false), this, [this, entry](bool isOpen) {
        m_waiting.removeOne(entry);
        if (!isOpen && !m_hosts.linkOf(hostOf(entry.id)).isConnected())
            m_unreachable.append(entry);
    });
}

/// One local session opens at a time, so that the window stays responsive. One that cannot be opened is
/// passed over.
void SessionRestorer::restoreNext()
{
    const auto next = std::ranges::find_if(
        m_waiting, [](const OpenSessions::Entry &entry) { return hostOf(entry.id).isEmpty(); });
    if (next == m_waiting.end())
        return;
    whenFinished(m_stack.restore(*next, false), this, [this, entry = *next](bool) {
        m_waiting.removeOne(entry);
        restoreNext();
    });
}

void SessionRestorer::forgetHost(const QString &host)

{
    m_unreachable.removeIf([&host](const OpenSessions::Entry &entry) { return hostOf(entry.id) == host; });
}

void SessionRestorer::save()
{
    OpenSessions open;
    for (const SessionView *session : m_stack.sessions()) {
        if (!session->status().title.isEmpty() && session->access() != SessionView::Access::TakenOver)
            open.entries.insert(session == m_stack.shown() ? 0 : open.entries.size(),
                                {session->sessionId(), session->status().root, session->chatPlace()});
    }
    for (const OpenSessions::Entry &entry : m_waiting + m_unreachable) {
        if (std::ranges::count(open.entries, entry.id, &OpenSessions::Entry::id) == 0)
            open.entries.append(entry);
    }
    if (std::exchange(m_saved, open) != open)
        m_writer.start([open, path = m_path] { open.save(path); });
}

} // namespace systole
