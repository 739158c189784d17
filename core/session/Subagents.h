#pragma once

#include "core/session/SeenWarnings.h"
#include "core/session/Subagent.h"

namespace systole {

/// A session's subagents: the kinds that there are, those at work, and the reports of those in the
/// background.
class Subagents : public QObject, public Delegation
{
    Q_OBJECT

public:
    static constexpr qsizetype maxAtOnce = 10;

    Subagents(const Subagent::Parts &parts, std::function<QueryConfig()> config);

    void adopt(const Project &project);

    bool onlyLooks(const QString &kind) const override;
    QFuture<ToolOutput> start(const Assignment &assignment, const ActContext &context) override;
    bool dismiss(const QString &id) override;

    void stopForUser(const QString &id);
    void stopAll();
    /// False if none has that question.
    bool decide(const Decision &decision);

    bool isIdle() const { return m_atWork.isEmpty(); }
    bool runTools() const;
    QList<BackgroundJob> backgroundJobs() const;

    /// The list of kinds, in about `tokens`, and the reports that have come.
    QList<Message> takeNews(qint64 tokens);
    /// As the session closes, so that it still has them when it is opened again.
    void recordUntold();
    /// Whether one waits that the model should act on.
    bool hasReport() const { return m_hasReport; }
    /// Finishes once one does, or none is at work. Nothing if none is to come.
    std::optional<QFuture<bool>> nextReport();

signals:
    void reported(const systole::EventData &event);
    void backgroundChanged();
    void reportArrived();

private:
    const AgentKind *kindNamed(const QString &name) const;
    void reportBack(const Subagent &agent, const ToolOutput &report);

    Subagent::Parts m_parts;
    std::function<QueryConfig()> m_config;
    AgentKinds m_known;
    SeenWarnings m_warnings;
    QList<Subagent *> m_atWork; ///< Children of this.
    QList<Subagent *> m_inBackground;
    QList<Message> m_reports;
    bool m_hasReport = false;
    Promise<bool> m_nextReport;
};

} // namespace systole
