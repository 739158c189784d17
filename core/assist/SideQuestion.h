#pragma once

#include "core/context/SideRequest.h"
#include "core/protocol/Event.h"

namespace systole {

/// Answers /btw questions, one at a time, in parallel with the main loop.
class SideQuestion : public QObject
{
    Q_OBJECT

public:
    explicit SideQuestion(const SideRequest::Parts &parts);

    /// `conversation` is the request to add the question to; `command` is what the user typed.
    /// The answer, or the reason why there is none, is emitted as a CommandAnswered event.
    void ask(const QString &question, const QString &command, const ModelRequest &conversation,
             int maxRetries);
    void retryNow();
    void stop();

signals:
    void eventEmitted(const systole::EventData &event);

private:
    void finish(const QString &text, CommandAnswered::Kind kind);

    SideRequest::Parts m_parts;
    QString m_command;
    LaterPtr<SideRequest> m_request;
};

} // namespace systole
