#pragma once

#include "core/loop/QueryDeps.h"
#include "core/loop/SeenWarnings.h"
#include "core/mcp/McpServer.h"
#include "core/mcp/ServerLocks.h"
#include "core/protocol/Event.h"
#include "core/protocol/SlashCommand.h"
#include "core/store/Project.h"

namespace systole {

/// Manages a session's MCP servers. It keeps them in sync with the configuration, registers their tools and
/// offers their prompts as slash commands.
class McpHub : public QObject
{
    Q_OBJECT

public:
    McpHub(ToolRegistry &registry, Clock &clock, const McpServer::UserAccess &user,
           const ServerLocks::Options &locks);

    /// Starts new and changed servers, and stops removed servers. Does not wait for any server.
    void applySettings(const Project &project);
    void restart(const QString &name);
    /// Begins a sign-in to the server `name`, and returns the address for the user to visit.
    QFuture<Result<QString>> signIn(const QString &name);
    QFuture<Result<void>> signOut(const QString &name);
    QList<McpStatus> statuses() const;
    /// Returns a future that finishes when no server is starting, or at the latest `timeout` after the first
    /// server was started. Its value is false only if the call had to wait and the time ran out.
    QFuture<bool> whenStarted(Milliseconds timeout);
    /// Lets others use the exclusive servers whose tools `user` has called.
    void releaseLocksOf(const QObject &user) { m_locks.release(&user); }
    /// Stops all servers. The future finishes when they have ended; its value has no meaning.
    QFuture<bool> close();

    /// Returns the servers' instructions for using their tools, as notes to the model.
    QList<Message> reminders() const;

    QList<SlashCommand::Help> commands() const;
    /// Returns true if `prompt` has the form of an MCP command, even if the server is still starting.
    static bool isCommand(const QString &prompt);
    /// Fetches the MCP prompt that the command in `prompt` names, after waiting for servers that are
    /// starting.
    QFuture<Expanded> expand(const QString &prompt, const std::stop_token &stop);
    /// Reads the resources that `prompt` mentions as @SERVER:URI. Returns std::nullopt if it mentions none.
    std::optional<QFuture<Expanded>> attachResources(const QString &prompt, const std::stop_token &stop);

signals:
    void eventEmitted(const systole::EventData &event);

private:
    using Tools = QList<std::shared_ptr<const Tool>>;

    McpServer *add(const McpEntry &entry);
    Result<McpServer *> serverNamed(const QString &name) const;
    void warnIfUnavailable(const McpServer &server);
    void updateTools(McpServer &server);
    void registerTools();
    void reportStatus();

    ToolRegistry &m_registry;
    Clock &m_clock;
    McpServer::UserAccess m_user;
    ServerLocks m_locks;
    QList<McpServer *> m_servers; ///< The servers, which are children of this object.
    /// Each server's tools. They are cached because constructing an McpTool has to repair its schema.
    QHash<const McpServer *, Tools> m_tools;
    SeenWarnings m_warnings;
    std::optional<Milliseconds> m_firstStartTime;
    Promise<bool> m_settled;
    bool m_reportIsDue = false;
};

} // namespace systole
