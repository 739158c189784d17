#pragma once

#include "core/mcp/Handshake.h"
#include "core/mcp/McpEntry.h"
#include "core/mcp/McpLists.h"
#include "core/protocol/McpStatus.h"

namespace systole {

/// Manages one MCP server from start to shutdown. If the connection is lost, the server's tools stay listed,
/// and the next call restarts the server.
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
    const QString &instructions() const { return m_serverInfo.instructions; }
    /// Returns the full name of one of the server's tools or prompts, which includes the server's prefix.
    QString qualified(const QString &name) const;

    /// Starts the server, or restarts it if it is already running.
    void start();
    /// Returns a future that finishes once the server is ready or has failed. Its value has no meaning, so
    /// check state().
    QFuture<bool> whenStarted() const { return m_started.future(); }
    /// Ends the connection. The future finishes once it has closed; its value has no meaning.
    QFuture<bool> close();

    QFuture<McpAnswer> call(const McpToolInfo &tool, const QJsonObject &arguments,
                            const std::stop_token &stop);
    QFuture<McpAnswer> getPrompt(const QString &name, const QJsonObject &arguments,
                                 const std::stop_token &stop);

signals:
    void stateChanged();
    void toolsChanged();
    /// Emitted when text is added to the log that status() returns.
    void logGrew();

private:
    struct Request {
        QString method;
        QJsonObject params;
        McpPeer::Options options;
        Promise<McpAnswer> promise;
        bool isRepeat = false;
    };

    void connectPeer(const McpEntry &entry, bool probes);
    void failToStart(const McpError &error, bool probed);
    void onNotification(const QString &method, const QJsonObject &params);
    void listAgain();
    void listTools();
    void takeTools(const QByteArrayList &items);
    void listPrompts();
    void subscribe();
    void run(const Request &request);
    void conclude(const Request &request, const McpAnswer &answer);
    void fail(const McpError &error);
    void setState(McpStatus::State state);
    void log(const QString &text);

    McpEntry m_entry;
    Clock &m_clock;
    LaterPtr<McpPeer> m_peer;
    /// Stopped when the connection closes, so that late results from the old peer are ignored.
    std::stop_source m_connection;
    QFuture<bool> m_closing = readyFuture(true);
    McpStatus::State m_state = McpStatus::State::Off;
    Promise<bool> m_started;
    ServerInfo m_serverInfo;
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
