#include "core/remote/RemoteSession.h"

#include <QPointer>

namespace systole {

RemoteSession::RemoteSession(RemoteLink &link, const HostPath &id,
                             const std::shared_ptr<UnsavedProgress> &progress)
    : m_link(link)
    , m_id(id)
    , m_progress(progress)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds(500));
    connect(&m_delay, &QTimer::timeout, this, &RemoteSession::showWaitingPrompts);
    connect(&link, &RemoteLink::eventReceived, this, [this](const SessionEvent &received) {
        if (received.session == m_id.path)
            handle(received.event);
    });
    connect(&link, &RemoteLink::sessionEnded, this, [this](const SessionEnded &ending) {
        if (ending.session == m_id.path)
            end(ending.reason);
    });
    connect(&link, &RemoteLink::engineReplaced, this, [this] {
        returnUnsentPrompts();
        end(SessionEnded::Reason::Detached);
    });
}

RemoteSession::~RemoteSession()
{
    if (!m_hasEnded && !m_isClosing)
        m_link.send(host::LeaveSession{m_id.path}, [](const Result<RpcValue> &) {});
}

void RemoteSession::start()
{
    QMetaObject::invokeMethod(
        this,
        [this] {
            const QList<Event> events = *std::exchange(m_earlyEvents, std::nullopt);
            for (const Event &event : events)
                emit eventEmitted(event);
        },
        Qt::QueuedConnection);
}

void RemoteSession::sendRequest(const Request &data, const ReplyHandler &onReply)
{
    const bool closes = std::holds_alternative<request::Close>(data);
    m_isClosing |= closes;
    if (m_hasEnded) {
        onReply(fail(ErrorKind::Unavailable, tr("This window no longer has the session.")));
        if (closes)
            QMetaObject::invokeMethod(this, &SessionConnection::closed, Qt::QueuedConnection);
        return;
    }
    if (const auto *submit = std::get_if<request::Submit>(&data)) {
        m_unanswered.append(submit->prompt);
        m_delay.start();
    } else if (const auto *saving = std::get_if<request::SaveProgress>(&data)) {
        m_progress->noteSent(saving->update);
    }
    SessionRequest sent{m_id.path, data};
    m_repeats.omitFrom(sent.request);
    m_link.send(sent, [session = QPointer(this), data, onReply](const Result<RpcValue> &reply) {
        if (session)
            session->pass(data, replyAs<ReplyValue>(reply), onReply);
        else
            onReply(fail(ErrorKind::Unavailable, tr("This window no longer has the session.")));
    });
}

/// Translates a reply into the terms of the window's machine.
void RemoteSession::pass(const Request &data, Result<ReplyValue> reply, const ReplyHandler &onReply)
{
    if (const auto *submit = std::get_if<request::Submit>(&data);
        submit && !m_unanswered.removeOne(submit->prompt))
        reply = Submitted(); // The prompt is back in the composer already.
    if (m_showsUnanswered && std::holds_alternative<request::Submit>(data))
        showWaitingPrompts();
    if (!m_hasEnded && std::holds_alternative<request::SaveProgress>(data))
        m_progress->noteAnswered();
    if (auto *question = reply ? std::get_if<ApprovalRequest>(&*reply) : nullptr)
        restoreProgress(*question);
    if (auto *submitted = reply ? std::get_if<Submitted>(&*reply) : nullptr;
        submitted && submitted->otherSession && !submitted->otherSession->id.isEmpty())
        submitted->otherSession->id = HostPath{m_id.host, submitted->otherSession->id}.toString();
    // The port is the one that the user has asked for, whatever the other machine replies.
    if (const auto *forwarding = std::get_if<request::ForwardPort>(&data); forwarding && reply)
        whenFinished(m_link.forwardPort(forwarding->port), this, [onReply](const Result<int> &port) {
            onReply(port ? Result<ReplyValue>(*port) : fail(port));
        });
    else
        onReply(reply);
}

void RemoteSession::handle(Event event)
{
    m_repeats.restoreIn(event);
    if (const auto *queue = event.as<QueueChanged>())
        m_queued = queue->prompts;
    else if (auto *requested = std::get_if<ApprovalRequested>(&event.data))
        restoreProgress(requested->request);
    deliver(event);
}

void RemoteSession::restoreProgress(ApprovalRequest &question)
{
    auto *review = std::get_if<ReviewRequest>(&question.subject);
    for (const ProgressUpdate &update : review ? m_progress->carryOverTo(*review) : QList<ProgressUpdate>())
        send(request::SaveProgress{question.id, question.revision, update});
}

/// A prompt that waits for the link is shown in the queue, so that it does not seem lost.
void RemoteSession::showWaitingPrompts()
{
    if (std::exchange(m_showsUnanswered, !m_unanswered.isEmpty()) || m_showsUnanswered)
        deliver({{}, QueueChanged{m_queued + m_unanswered}});
}

void RemoteSession::deliver(const Event &event)
{
    if (m_earlyEvents)
        m_earlyEvents->append(event);
    else
        emit eventEmitted(event);
}

/// Nobody knows whether an engine that has ended got a prompt, so the user decides whether to send it again.
void RemoteSession::returnUnsentPrompts()
{
    if (const QList<Prompt> prompts = m_queued + std::exchange(m_unanswered, {}); !prompts.isEmpty())
        handle({{}, PromptsReturned{prompts}});
}

void RemoteSession::end(SessionEnded::Reason reason)
{
    m_hasEnded = true;
    m_link.disconnect(this);
    if (m_isClosing)
        emit closed();
    else if (reason == SessionEnded::Reason::TakenOver)
        emit takenOver();
    else
        emit lost();
}

} // namespace systole
