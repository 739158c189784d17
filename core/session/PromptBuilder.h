#pragma once

#include "core/commands/Skills.h"
#include "core/extensions/Instructions.h"
#include "core/loop/QueryDeps.h"

namespace systole {

/// Finds out what the model should be told of the project and the session.
class PromptBuilder : public QObject
{
    Q_OBJECT

public:
    PromptBuilder(const ToolEnvironment &tools, const Locations &locations, Skills &skills);

    /// Runs the SessionStart hooks, whose output goes with the first briefing.
    void start(const QString &source, bool isNewSession);

    /// Runs those of the project, which the user has only now trusted.
    void startProjectHooks();
    /// The conversation is back at its start, so what was told then is told again.
    void startOver() { m_pending = m_opening; }
    void stopHooks() { m_stop.request_stop(); }

    /// The system prompt is built once in a run, and then stays as it is.
    QFuture<TurnContext> buildContext(const ModelInfo &model);
    /// Nothing unless the tools that this model can be offered have changed.
    std::optional<PromptPrefix> freshPrefix(const ModelInfo &model);

    /// Each piece of news has a topic, or is given out only once.
    QList<Message> collectReminders(const ContextLimits &limits);

    /// Those that have been read so far.
    QList<Instruction> instructions() const { return m_instructions.standing() + m_instructions.later(); }

    /// As they were before any work, for a subagent to go on from.
    const Instructions &standingInstructions() const { return m_standing; }

signals:
    void warned(const QString &text);

private:
    QList<Message> followWork(const ContextLimits &limits);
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
    std::optional<std::tuple<int, ModelName, int>> m_toolsAreFor; ///< A revision, a model and its window.
    std::optional<Message> m_gitReminder;
    QList<Message> m_opening;
    QList<Message> m_pending;
};

} // namespace systole
