#pragma once

#include "core/tools/Tool.h"

namespace systole {

/// What the model hands to a subagent.
struct Assignment {
    QString kind;
    QString description;
    QString prompt;
    std::optional<bool> inBackground;
};

/// Whoever runs a session's subagents.
class Delegation
{
public:
    virtual ~Delegation() = default;

    virtual bool onlyLooks(const QString &kind) const = 0;
    virtual QFuture<ToolOutput> start(const Assignment &assignment, const ActContext &context) = 0;
    /// False if none of that id works in the background.
    virtual bool dismiss(const QString &id) = 0;
};

class AgentTool final : public BuiltInTool
{
public:
    explicit AgentTool(Delegation *delegation);

    Result<Invocation> prepare(const QJsonObject &input) const override;

private:
    Delegation *m_delegation;
};

} // namespace systole
