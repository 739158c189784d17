#pragma once

#include "core/loop/QueryDeps.h"
#include "core/loop/SeenWarnings.h"
#include "core/mcp/McpServer.h"
#include "core/protocol/Event.h"
#include "core/protocol/SlashCommand.h"
#include "core/store/Project.h"

namespace systole {

/// A session's MCP servers: kept in step with the configuration, with their tools in the registry and their
/// prompts as commands.
class McpHub : public QObject
{
    Q_OBJECT

public:
    McpHub(ToolRegistry &registry, Clock &clock);

    /// Starts what is new or has changed, and stops what is gone. It waits for none.
    void applySettings(const Project &project);
    void restart(const QString &name);
    /// Finishes once none is starting, or that much time has passed since the first did.
    QFuture<bool> settled(Milliseconds patience);
    QFuture<bool> close();

    /// What the servers say about the use of their tools.
    QList<Message> reminders() const;

    QList<SlashCommand::Help> commands() const;
    /// Also one of a server that is still starting.
    static bool isCommand(const QString &prompt);
    QFuture<Expanded> expand(const QString &prompt, const std::stop_token &stop);

signals:
    void eventEmitted(const systole::EventData &event);

private:
    using Tools = QList<std::shared_ptr<const Tool>>;

    McpServer *add(const McpEntry &entry);
    void warnIfUnavailable(const McpServer &server);
    void takeToolsOf(McpServer &server);
    void registerTools();
    void reportStatus();

    ToolRegistry &m_registry;
    Clock &m_clock;
    QList<McpServer *> m_servers; ///< Children of this.
    QHash<const McpServer *, Tools> m_tools; ///< Kept, since making one mends its schema.
    SeenWarnings m_warnings;
    std::optional<Milliseconds> m_began;
    Promise<bool> m_settled;
    bool m_reportIsDue = false;
};

} // namespace systole
