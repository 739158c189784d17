#pragma once

#include "core/protocol/StoredSession.h"
#include "ui/window/OpenSessions.h"

#include <QThreadPool>
#include <QTimer>

namespace systole {

class SessionStack;

/// Keeps a file up to date with the window's open sessions, and opens them again at the next start.
class SessionRestorer : public QObject
{
    Q_OBJECT

public:
    SessionRestorer(SessionStack &stack, const QString &path);
    /// Saves the sessions as they are now.
    ~SessionRestorer() override;

    /// Opens `choice`, and then the stored sessions behind it. If `choice` is a new session in a folder that
    /// has a stored session, that session is shown instead.
    void start(const SessionChoice &choice);

private:
    void restoreOthers();

    void restoreNext();
    void save();

    SessionStack &m_stack;
    QString m_path;
    OpenSessions m_saved;
    QList<OpenSessions::Entry> m_waiting; ///< The sessions that have yet to be opened.
    QTimer m_saving;
    QThreadPool m_writer;
};

} // namespace systole
