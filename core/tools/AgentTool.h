#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// A task that the model delegates to a subagent.
struct SubagentTask {
    QString kind; ///< The name of an AgentDefinition.
    QString description; ///< A short label for the task, which the user sees.
    QString prompt;
    std::optional<bool> inBackground; ///< If unset, the AgentDefinition decides.
    QString name; ///< If set, the task goes to a new teammate with this name.
};

/// The interface through which the tools start and stop a session's subagents.
class SubagentRunner
{
public:
    virtual ~SubagentRunner() = default;

    virtual bool isReadOnly(const QString &kind) const = 0;
    /// Starts a subagent. The future holds its report or, for a task in the background, finishes at once.
    virtual QFuture<ToolOutput> start(const SubagentTask &task, const SideEffectContext &context) = 0;
    /// Stops the background subagent with this id. Returns false if there is no such subagent.
    virtual bool stopInBackground(const QString &id) = 0;
};

class TeamService;

/// Lets the model delegate a task to a subagent or a teammate.
class AgentTool final : public BuiltInTool
{
public:
    AgentTool(SubagentRunner *subagents, TeamService *team);

    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    SubagentRunner *m_subagents;
    TeamService *m_team;
};

} // namespace systole
