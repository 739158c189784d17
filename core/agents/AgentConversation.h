#pragma once

#include "core/commands/Skills.h"
#include "core/context/LayeredCompactor.h"
#include "core/context/ToolList.h"
#include "core/extensions/AgentDefinitions.h"
#include "core/extensions/Instructions.h"
#include "core/loop/TurnRunner.h"

namespace systole {

/// A conversation beside the session's own, as a subagent or a teammate has. Its tool calls pass the
/// session's permission checks and hooks, and its usage is added to the session's totals.
class AgentConversation : public QObject
{
    Q_OBJECT

public:
    /// The parts of the session that the conversation uses.
    struct Parts {
        QString sessionFolder;
        std::function<std::unique_ptr<ModelClient>(Clock &)> makeModelClient;
        ToolEnvironment tools;
        Transcript &transcript;
        const Instructions &instructions; ///< The instructions as they were before any file was worked on.
        Skills &skills;
        QString outputFolder;
    };

    struct Role {
        AgentDefinition kind;
        std::optional<AgentName> name; ///< If unset, hooks take the agent for the session's own.
        QString label; ///< Tells the user who asks a question.
        QString prompt; ///< If set, this replaces the start of the session's system prompt.
        /// The agent gets no tool that addresses the user, other agents or a list of tasks, unless it is of
        /// this kind.
        std::optional<ToolKind> extraTools;
        bool hasOwnShell = false;
        std::function<QList<Message>()> takeReminders = [] { return QList<Message>(); };
    };

    AgentConversation(const Parts &parts, const Role &role, TranscriptFile file);

    /// Returns the session's `config` with the changes that the agent's definition makes.
    QueryConfig adapted(QueryConfig config) const;

    Transcript &transcript() { return m_transcript; }
    TurnRunner &turns() { return m_turns; }
    const ToolEnvironment &tools() const { return m_tools; }

signals:
    void eventEmitted(const systole::EventData &event);

private:
    ToolEnvironment makeEnvironment();
    QFuture<TurnContext> buildContext(const std::stop_token &stop);
    QList<Message> collectReminders();

    Parts m_parts;
    Role m_role;
    std::unique_ptr<ModelClient> m_client;
    ToolRegistry m_registry;
    SeenFiles m_seenFiles;
    Instructions m_instructions;
    ToolEnvironment m_tools;
    Transcript m_transcript;
    LayeredCompactor m_compactor;
    TurnRunner m_turns;
    ToolList m_toolList;
    QList<Message> m_pending;
};

} // namespace systole
