#pragma once

#include "core/remote/LinkProcess.h"
#include "core/remote/LinkStatus.h"
#include "core/rpc/LineReader.h"
#include "core/rpc/RpcMessage.h"

#include <QThreadPool>
#include <QTimer>

#include <map>

namespace systole {

/// The window's link to the engine on one other machine. It reconnects when the connection drops. Across
/// connections, each request reaches the engine once, and each of the engine's messages arrives once and in
/// order.
class RemoteLink : public QObject
{
    Q_OBJECT

public:
    using ReplyHandler = std::function<void(const Result<RpcValue> &)>;

    /// `settings` is called for each connection.
    RemoteLink(const QString &host, const std::function<RemoteSettings()> &settings, Clock &clock);
    /// Blocks for a moment, so that the last requests reach the engine.
    ~RemoteLink() override;

    const LinkStatus &status() const { return m_status; }
    /// Begins to connect, unless there is a connection. It cuts short the wait before the next attempt.
    void connectNow();
    /// Ends the connection, or the attempt to make one.
    void hangUp();

    /// A link that no session needs does not reconnect.
    void setNeeded(bool isNeeded) { m_isNeeded = isNeeded; }

    /// A session's request waits for the link for as long as that takes. A request to the host fails if no
    /// attempt to connect is under way, or if that attempt fails.
    void send(const ClientMessage::Content &request, const ReplyHandler &onReply);
    /// Returns true if the link is down and requests of sessions wait for it, or if nothing has been heard
    /// since a prompt or an answer was sent.
    bool hasUndeliveredRequests() const;

    /// Returns the port on this machine that leads to `port` on the other, from now on.
    QFuture<Result<int>> forwardPort(int port);

signals:
    void statusChanged();
    void asked(systole::SshQuestion *question);
    void eventReceived(const systole::SessionEvent &event);
    void sessionEnded(const systole::SessionEnded &ending);
    /// Emitted on connecting to an engine that does not know this window, and so has none of its sessions
    /// open. The unanswered requests fail afterwards.
    void engineReplaced();

private:
    struct Pending {
        QByteArray line;
        ReplyHandler onReply;
        bool isOfSession = false;
        bool wasWritten = false;
        bool isUsersWord = false; ///< True for a prompt or an answer.
    };

    void startAttempt();
    void watchSilence();
    void decode(const QByteArray &bytes);
    void afterDecoding(const std::function<std::function<void()>()> &work);
    void handle(const Result<EngineMessage> &message);
    void handleGreeting(const Result<RpcValue> &reply);
    void handleFailure(const LinkProcess::Failure &failure);
    void failPending(const QString &reason, const std::function<bool(const Pending &)> &isAffected);

    QString m_host;
    std::function<RemoteSettings()> m_settings;
    Clock &m_clock;
    QString m_name; ///< The engine knows this window by this name.
    LinkStatus m_status;
    bool m_isNeeded = false;

    LaterPtr<LinkProcess> m_process;
    LineReader m_reader;
    int m_attempt =
        0; ///< Increases whenever a process starts or is dropped, which makes its late results void.
    int m_failures = 0;
    Milliseconds m_lastHeard{};
    qint64 m_lastIdWhenHeard = 0;
    std::map<qint64, Pending> m_pending; ///< The requests that have no reply yet, by id.
    qint64 m_lastId = 0;
    qint64 m_received = 0;
    QTimer m_acknowledging;
    QMap<int, int> m_localPorts; ///< By remote port.
    /// A single thread, which parses the messages in order. A long history takes too long for the GUI thread.
    QThreadPool m_decoder;
};

} // namespace systole
