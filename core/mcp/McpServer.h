#pragma once

#include "core/mcp/Handshake.h"
#include "core/mcp/McpEntry.h"
#include "core/mcp/McpLists.h"
#include "core/protocol/McpStatus.h"

namespace systole {

/// One server from start to end. If it is lost, its tools stay, and the next call starts it again.
class McpServer : public QObject
{
    Q_OBJECT

public:
    static constexpr std::chrono::seconds startTimeout{30};

    McpServer(const McpEntry &entry, Clock &clock);

    const McpEntry &entry() const { return m_entry; }
    McpStatus::State state() const { return m_state; }
    McpStatus status() const;
    const QList<McpToolInfo> &tools() const { return m_tools; }
    const QList<McpPromptInfo> &prompts() const { return m_prompts; }
    const QString &instructions() const { return m_greeting.instructions; }
    /// The name of one of its tools or prompts among those of every server.
    QString qualified(const QString &name) const;

    /// Also if it runs already.
    void start();
    /// Finishes once it is ready or has failed.
    QFuture<bool> settled() const { return m_settled.future(); }
    QFuture<bool> close();

    QFuture<McpAnswer> call(const McpToolInfo &tool, const QJsonObject &arguments,
                            const std::stop_token &stop);
    QFuture<McpAnswer> getPrompt(const QString &name, const QJsonObject &arguments,
                                 const std::stop_token &stop);

signals:
    void stateChanged();
    void toolsChanged();
    void logGrew();

private:
    struct Errand {
        QString method;
        QJsonObject params;
        McpPeer::Options options;
        Promise<McpAnswer> promise;
        bool isRepeat = false;
    };

    void connectPeer(bool probes);
    void failToStart(const McpError &error, bool probed);
    void onNotification(const QString &method, const QJsonObject &params);
    void listAgain();
    void listTools();
    void takeTools(const QByteArrayList &items);
    void listPrompts();
    void subscribe();
    void run(const Errand &errand);
    void conclude(const Errand &errand, const McpAnswer &answer);
    void fail(const McpError &error);
    void setState(McpStatus::State state);
    void log(const QString &text);

    McpEntry m_entry;
    Clock &m_clock;
    LaterPtr<McpPeer> m_peer;
    std::stop_source m_connection; ///< Stopped once what is still to come from the peer is void.
    QFuture<bool> m_closing = readyFuture(true);
    McpStatus::State m_state = McpStatus::State::Off;
    Promise<bool> m_settled;
    ServerInfo m_greeting;
    QList<McpToolInfo> m_tools;
    QList<McpPromptInfo> m_prompts;
    int m_listingsWanted = 0;
    bool m_listsAreStale = false;
    Promise<bool> m_listed;
    bool m_isSubscribed = false;
    QString m_problem;
    QString m_log;
};

} // namespace systole
