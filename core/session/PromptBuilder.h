#pragma once

#include "core/commands/Skills.h"
#include "core/context/ToolList.h"
#include "core/extensions/Instructions.h"
#include "core/loop/QueryDeps.h"

namespace systole {

/// Builds the system prompt, the tool list and the reminders that tell the model about the project and the
/// session.
class PromptBuilder : public QObject
{
    Q_OBJECT

public:
    PromptBuilder(const ToolEnvironment &tools, const Locations &locations, Skills &skills);

    /// Runs the SessionStart hooks. Their output is sent with the first reminders. `source` tells the hooks
    /// how the session began: "startup", "resume" or "clear". With `isNewSession`, a reminder lists the
    /// uncommitted changes as soon as they are known.
    void start(const QString &source, bool isNewSession);

    /// Runs the project's own SessionStart hooks, after the user has trusted the project.
    void startProjectHooks();
    /// Queues the SessionStart hooks' output again, after the conversation was rewound to its start.
    void startOver() { m_pending = m_opening; }
    /// Returns the notes from the session's start that collectReminders() would, and withdraws them from it.
    QList<Message> takeStartNotes() { return std::exchange(m_pending, {}); }
    void stopHooks() { m_stop.request_stop(); }

    /// Returns the context for a new turn. The system prompt is built on the first call and never changes.
    QFuture<TurnContext> buildContext(const ModelInfo &model);
    /// Returns the updated prefix (the system prompt and the tool list), or std::nullopt if neither the
    /// registered tools nor the model changed. Call this only after buildContext() has finished once.
    std::optional<PromptPrefix> freshPrefix(const ModelInfo &model);

    /// Returns the reminders for the next request. Each reminder either has a topic, by which repeats are
    /// recognised, or is returned only once.
    QList<Message> collectReminders(const ContextLimits &limits);

    /// Returns the instruction files that have been read so far.
    QList<Instruction> instructions() const
    {
        return m_instructions.unconditional() + m_instructions.pathScoped();
    }

    /// Returns the instructions as they were before any file was worked on. A subagent starts from these.
    const Instructions &standingInstructions() const { return m_standing; }

signals:
    void warned(const QString &text);

private:
    QList<Message> remindersForWorkedOnFiles(const ContextLimits &limits);
    void runStartHooks(const HookCall &call);

    ToolEnvironment m_tools;
    Locations m_locations;
    Skills &m_skills;
    Instructions m_standing;
    Instructions m_instructions;
    std::stop_source m_stop;
    QFuture<HookOutcome> m_startHooks;
    bool m_isNewSession = true;
    std::optional<PromptPrefix> m_prefix;
    ToolList m_toolList;
    /// The registry revision, model and context window size for which the tool list was built.
    std::optional<std::tuple<int, ModelName, int>> m_toolsAreFor;
    std::optional<Message> m_gitReminder;
    std::optional<Message> m_toolchainReminder;
    QList<Message> m_opening;
    QList<Message> m_pending;
};

} // namespace systole
