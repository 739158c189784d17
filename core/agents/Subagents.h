#pragma once

#include "core/agents/Subagent.h"
#include "core/loop/SeenWarnings.h"

namespace systole {

/// Manages a session's subagents: the available definitions, the running subagents, and the reports of
/// subagents that ran in the background.
class Subagents : public QObject, public SubagentRunner
{
    Q_OBJECT

public:
    static constexpr qsizetype maxAtOnce = 10;

    Subagents(const Subagent::Parts &parts, std::function<QueryConfig()> config);

    void applySettings(const Project &project);

    /// Fails with words for the model.
    Result<AgentDefinition> kindNamed(const QString &name) const;
    bool isReadOnly(const QString &kind) const override;
    QFuture<ToolOutput> start(const SubagentTask &task, const SideEffectContext &context) override;
    bool stopInBackground(const QString &id) override;

    /// Stops the subagent with this id. The model gets its report, which stopInBackground() suppresses.
    void stopForUser(const QString &id);
    void stopAll();

    bool isIdle() const { return m_running.isEmpty(); }

    QList<BackgroundJob> backgroundJobs() const;

    /// Returns a reminder that lists the custom agent definitions in about `tokens` tokens, followed by the
    /// pending reports, which are then cleared.
    QList<Message> takeReminders(qint64 tokens);
    /// Writes the pending reports to the transcript as the session closes, so that they survive a reopening.
    void recordPendingReports();
    /// Returns true if a report is waiting that the model should act on.
    bool hasReport() const { return m_hasReport; }
    /// Returns a future that finishes when a report is waiting or no subagent is running. Returns
    /// std::nullopt if no report is expected. The future's value has no meaning.
    std::optional<QFuture<bool>> nextReport();

signals:
    void eventEmitted(const systole::EventData &event);
    void backgroundChanged();
    /// Emitted when a subagent in the background has ended, unless it was stopped.
    void reportArrived();

private:
    void reportBack(const Subagent &agent, const ToolOutput &report);

    Subagent::Parts m_parts;
    std::function<QueryConfig()> m_config;
    AgentDefinitions m_definitions;
    SeenWarnings m_warnings;
    QList<Subagent *> m_running; ///< The running subagents, which are children of this object.
    QList<Subagent *> m_inBackground;
    QList<Message> m_reports;
    bool m_hasReport = false;
    Promise<bool> m_nextReport;
};

} // namespace systole
