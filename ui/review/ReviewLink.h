#pragma once

#include "core/protocol/SessionConnection.h"

namespace systole {

/// Connects the parts of one open review to its session.
class ReviewLink : public QObject
{
    Q_OBJECT

public:
    ReviewLink(SessionConnection &session, const QString &requestId, int revision);

    SessionConnection &session() const { return m_session; }
    QString requestId() const { return m_requestId; }
    /// Returns the revision of the request that the user sees.
    int revision() const { return m_revision; }
    void setRevision(int revision) { m_revision = revision; }

    /// Has the session store a step of the user's work.
    void save(const ProgressUpdate &update);

signals:
    /// Emitted for the first of a run of failures of save(), with a message for the user.
    void saveFailed(const QString &text);
    void commentsChanged(const QList<systole::LineComment> &comments);
    void checkProgressed(const QString &tail);

private:
    SessionConnection &m_session;
    QString m_requestId;
    int m_revision;
    bool m_isFailing = false;
};

} // namespace systole
