#pragma once

#include "core/mcp/ElicitationJson.h"
#include "core/mcp/Handshake.h"
#include "core/mcp/McpAuthorization.h"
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

    /// What a server needs in order to involve the user. Either member may be unset.
    struct UserAccess {
        CredentialStore *signIns = nullptr;
        /// Puts a question to the user, and withdraws it when the token is stopped.
        std::function<QFuture<ElicitationAnswer>(const ElicitationRequest &, const std::stop_token &)> ask;
    };

    McpServer(const McpEntry &entry, Clock &clock, const UserAccess &user);

    const McpEntry &entry() const { return m_entry; }
    McpStatus::State state() const { return m_state; }
    McpStatus status() const;
    const QList<McpToolInfo> &tools() const { return m_tools; }
    const QList<McpPromptInfo> &prompts() const { return m_prompts; }
    bool hasResources() const { return m_serverInfo.hasResources; }
    QString resourceToolName() const { return qualified(QStringLiteral("read_resource")); }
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
    /// Fetches the resources and their templates. A list that the server refuses counts as empty.
    QFuture<QList<McpResourceInfo>> listResources(const std::stop_token &stop);
    QFuture<McpAnswer> readResource(const QString &uri, const std::stop_token &stop);

    /// Begins a sign-in. Once that has succeeded, a server that waited for it starts.
    QFuture<Result<PendingSignIn>> signIn();
    QFuture<Result<void>> signOut() { return m_authorization.signOut(); }

    void reloadSignIn() { m_authorization.reload(); }

signals:
    void stateChanged();
    void toolsChanged();
    /// Emitted when text is added to the log that status() returns.
    void logGrew();

private:
    /// The stored token may have expired, and the next is then the refreshed one.
    static constexpr int maxRenewals = 2;

    struct Request {
        QString method;
        QJsonObject params;
        McpPeer::Options options;
        Promise<McpAnswer> promise;
        bool isRepeat = false;
        int renewals = 0; ///< The number of times that it has been sent again with another token.
        bool hasAskedToSignIn = false;

        /// Lets a stop cancel the request for as long as the returned object lives.
        std::shared_ptr<void> resolveOnStop() const;
    };

    void open();
    QFuture<McpAnswer> request(const QString &method, const QJsonObject &params, const std::stop_token &stop);
    QFuture<QJsonObject> elicit(const QByteArray &params, const std::stop_token &stop);
    void takeToken();
    void askToVisit(const Request &request, const McpError &refusal);
    void authorize(const Request &request, const McpError &refusal);
    void askToSignIn(Request request, const McpError &refusal);
    void giveUp(const McpError &error);
    void connectPeer(const McpEntry &entry, bool probes);
    void failToStart(const McpError &error, bool probed);
    void onNotification(const QString &method, const QJsonObject &params);
    void listAgain();
    void listTools();
    void takeTools(const QByteArrayList &items);
    void listPrompts();
    void listResourceUris();
    void subscribe();
    void run(const Request &request);
    void conclude(const Request &request, const McpAnswer &answer);
    void fail(const McpError &error);
    void setState(McpStatus::State state);
    void log(const QString &text);

    McpEntry m_entry;
    Clock &m_clock;
    UserAccess m_user;
    McpAuthorization m_authorization;
    int m_renewals = 0; ///< The number of tokens that the current start has tried.
    LaterPtr<McpPeer> m_peer;
    /// Stopped when the connection closes, so that late results from the old peer are ignored.
    std::stop_source m_connection;
    QFuture<bool> m_closing = readyFuture(true);
    McpStatus::State m_state = McpStatus::State::Off;
    Promise<bool> m_started;
    ServerInfo m_serverInfo;
    QList<McpToolInfo> m_tools;
    QList<McpPromptInfo> m_prompts;
    QStringList m_resourceUris;
    int m_listingsWanted = 0;
    bool m_listsAreStale = false;
    Promise<bool> m_listed;
    bool m_isSubscribed = false;
    bool m_isListingResources = false;
    QString m_problem;
    QString m_signInAddress;
    QString m_log;
};

} // namespace systole
