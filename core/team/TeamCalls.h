#pragma once

#include "core/team/Team.h"

namespace systole {

/// Answers the tool calls with which the lead and its teammates work together.
class TeamCalls final : public TeamService
{
public:
    explicit TeamCalls(Team &team)
        : m_team(team)
    {
    }

    QFuture<ToolOutput> startTeammate(const SubagentTask &task, const SideEffectContext &context) override;
    bool stopTeammate(const QString &name) override { return isTeammate(name) && m_team.stop(name); }
    QFuture<ToolOutput> sendMessage(const QString &to, const QString &text,
                                    const SideEffectContext &context) override;
    QFuture<ToolOutput> changeTask(const TaskChange &change, const SideEffectContext &context) override;
    QFuture<ToolOutput> describeTasks(const QString &id, const SideEffectContext &context) override;

private:
    QStringList teammateNames() const;
    bool isTeammate(const QString &name) const { return teammateNames().contains(name); }
    ToolOutput applyChange(const TaskChange &change, const QString &by);

    Team &m_team;
    /// How often each teammate has written to other teammates since the lead last wrote to it.
    QHash<QString, int> m_messagesSent;
};

} // namespace systole
