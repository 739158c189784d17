#pragma once

#include "core/protocol/StoredSession.h"
#include "ui/window/OpenSessions.h"

#include <QThreadPool>
#include <QTimer>

namespace systole {

class Hosts;
class SessionStack;

/// Keeps a file up to date with the window's open sessions, and opens them again at the next start.
class SessionRestorer : public QObject
{
    Q_OBJECT

public:
    SessionRestorer(SessionStack &stack, Hosts &hosts, const QString &path);
    /// Saves the sessions as they are now.
    ~SessionRestorer() override;

    /// Opens `choice`, and then the stored sessions behind it. If `choice` is a new session in a folder that
    /// has a stored session, that session is shown instead.
    void start(const SessionChoice &choice);
    /// Stops waiting for a host that the user has removed.
    void forgetHost(const QString &host);

private:
    void restoreOthers();
    void restoreRemote(const OpenSessions::Entry &entry);
    void restoreNext();
    void save();

    SessionStack &m_stack;
    Hosts &m_hosts;
    QString m_path;
    OpenSessions m_saved;
    QList<OpenSessions::Entry> m_waiting; ///< The sessions that have yet to be opened.
    QList<OpenSessions::Entry> m_unreachable; ///< These wait until their hosts are connected.
    QTimer m_saving;
    QThreadPool m_writer;
};

} // namespace systole
