#pragma once

#include "core/agents/AgentConversation.h"
#include "core/loop/FinalAnswer.h"
#include "core/tools/AgentTool.h"

namespace systole {

/// Runs one SubagentTask in a conversation of its own, and reports its outcome.
class Subagent : public QObject
{
    Q_OBJECT

public:
    using Parts = AgentConversation::Parts;

    /// `callId` is the id of the Agent call that starts the subagent.
    Subagent(const Parts &parts, const AgentDefinition &kind, const SubagentTask &task,
             const QString &callId);

    QString id() const { return m_name.id; }
    QString description() const { return m_task.description; }

    /// Starts the task. `config` is the session's configuration, which the AgentDefinition partly overrides.
    void start(const QueryConfig &config);
    void stop() { m_conversation.turns().stop(); }

signals:
    void eventEmitted(const systole::EventData &event);
    void finished(const systole::ToolOutput &report);

private:
    void forwardEvent(const EventData &event);
    void conclude(const TurnResult &turnResult);

    SubagentTask m_task;
    QString m_callId;
    AgentName m_name;
    AgentConversation m_conversation;
    FinalAnswer m_answer;
    int m_calls = 0;
};

} // namespace systole
