#pragma once

#include "core/agents/Subagent.h"
#include "core/loop/SeenWarnings.h"

namespace systole {

/// A session's subagents: the kinds that there are, those at work, and the reports of those in the
/// background.
class Subagents : public QObject, public SubagentRunner
{
    Q_OBJECT

public:
    static constexpr qsizetype maxAtOnce = 10;

    Subagents(const Subagent::Parts &parts, std::function<QueryConfig()> config);

    void applySettings(const Project &project);

    bool isReadOnly(const QString &kind) const override;
    QFuture<ToolOutput> start(const SubagentTask &task, const SideEffectContext &context) override;
    bool dismiss(const QString &id) override;

    void stopForUser(const QString &id);
    void stopAll();

    bool isIdle() const { return m_atWork.isEmpty(); }

    QList<BackgroundJob> backgroundJobs() const;

    /// The list of kinds, in about `tokens`, and the reports that have come.
    QList<Message> takeReminders(qint64 tokens);
    /// As the session closes, so that it still has them when it is opened again.
    void recordPendingReports();
    /// Whether one waits that the model should act on.
    bool hasReport() const { return m_hasReport; }
    /// Finishes once one does, or none is at work. Nothing if none is to come.
    std::optional<QFuture<bool>> nextReport();

signals:
    void eventEmitted(const systole::EventData &event);
    void backgroundChanged();
    void reportArrived();

private:
    const AgentDefinition *kindNamed(const QString &name) const;
    void reportBack(const Subagent &agent, const ToolOutput &report);

    Subagent::Parts m_parts;
    std::function<QueryConfig()> m_config;
    AgentDefinitions m_known;
    SeenWarnings m_warnings;
    QList<Subagent *> m_atWork; ///< Children of this.
    QList<Subagent *> m_inBackground;
    QList<Message> m_reports;
    bool m_hasReport = false;
    Promise<bool> m_nextReport;
};

} // namespace systole
