#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// What the model hands to a subagent.
struct SubagentTask {
    QString kind;
    QString description;
    QString prompt;
    std::optional<bool> inBackground;
};

/// Whoever runs a session's subagents.
class SubagentRunner
{
public:
    virtual ~SubagentRunner() = default;

    virtual bool isReadOnly(const QString &kind) const = 0;
    virtual QFuture<ToolOutput> start(const SubagentTask &task, const SideEffectContext &context) = 0;
    /// False if none of that id works in the background.
    virtual bool dismiss(const QString &id) = 0;
};

class AgentTool final : public BuiltInTool
{
public:
    explicit AgentTool(SubagentRunner *subagents);

    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    SubagentRunner *m_subagents;
};

} // namespace systole
