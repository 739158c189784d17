#pragma once

#include "core/commands/Skills.h"
#include "core/context/LayeredCompactor.h"
#include "core/context/ToolList.h"
#include "core/extensions/AgentDefinitions.h"
#include "core/extensions/Instructions.h"
#include "core/loop/FinalAnswer.h"
#include "core/loop/TurnRunner.h"
#include "core/tools/AgentTool.h"

namespace systole {

/// Runs one SubagentTask in a conversation of its own. The subagent's tool calls pass the session's
/// permission checks and hooks, and its usage is added to the session's totals.
class Subagent : public QObject
{
    Q_OBJECT

public:
    /// The parts of the session that a subagent uses.
    struct Parts {
        QString sessionFolder;
        std::function<std::unique_ptr<ModelClient>(Clock &)> makeModelClient;
        ToolEnvironment tools;
        Transcript &transcript;
        const Instructions &instructions; ///< The instructions as they were before any file was worked on.
        Skills &skills;
        QString outputFolder;
    };

    /// `callId` is the id of the Agent call that starts the subagent.
    Subagent(const Parts &parts, const AgentDefinition &kind, const SubagentTask &task,
             const QString &callId);

    QString id() const { return m_name.id; }
    QString description() const { return m_task.description; }

    /// Starts the task. `config` is the session's configuration, which the AgentDefinition partly overrides.
    void start(QueryConfig config);
    void stop() { m_loop.stop(); }

signals:
    void eventEmitted(const systole::EventData &event);
    void finished(const systole::ToolOutput &report);

private:
    QFuture<TurnContext> buildContext(const std::stop_token &stop);
    QList<Message> collectReminders();
    void forwardEvent(const EventData &event);
    void conclude(const TurnResult &turnResult);

    Parts m_parts;
    AgentDefinition m_kind;
    SubagentTask m_task;
    QString m_callId;
    AgentName m_name;
    std::unique_ptr<ModelClient> m_client;
    ToolRegistry m_registry;
    SeenFiles m_seenFiles;
    Instructions m_instructions;
    ToolEnvironment m_tools;
    Transcript m_transcript;
    LayeredCompactor m_compactor;
    TurnRunner m_loop;
    ToolList m_toolList;
    QList<Message> m_pending;
    FinalAnswer m_answer;
    int m_calls = 0;
};

} // namespace systole
