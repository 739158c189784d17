#pragma once

#include "core/protocol/SessionConnection.h"

namespace systole {

/// Sends each step of the user's work on a review to the session, which stores it.
class ProgressSaver : public QObject
{
    Q_OBJECT

public:
    explicit ProgressSaver(SessionConnection &session)
        : m_session(session)
    {
    }

    void save(const request::SaveProgress &step);

signals:
    /// Emitted for the first of a run of failures, with a message for the user.
    void failed(const QString &text);

private:
    SessionConnection &m_session;
    bool m_isFailing = false;
};

} // namespace systole
