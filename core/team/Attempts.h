#pragma once

#include "core/team/Team.h"

namespace systole {

/// Sends one prompt to several attempts, and brings what the user picks of them into the session.
class Attempts : public QObject
{
    Q_OBJECT

public:
    /// `turns` runs the lead's conversation.
    Attempts(Team &team, const TurnRunner &turns);
    ~Attempts() override;

    Result<void> start(const request::StartAttempts &wanted);
    QFuture<Result<ChangeSet>> changesOf(const QString &name);
    QFuture<Result<void>> take(const request::TakeAttempts &wanted);
    void stop();

signals:
    /// Emitted when an attempt's messages have been added to the lead's conversation.
    void conversationAdopted();

private:
    QList<TeamMember> attempts() const;
    Result<void> checkLeadIsIdle() const;
    Result<void> checkMayTake(const request::TakeAttempts &wanted) const;
    Result<void> conclude(const request::TakeAttempts &wanted, const Merge::Outcome &outcome);
    void adoptConversation(const TeamMember &attempt);

    Team &m_team;
    const TurnRunner &m_turns;
    std::optional<Activity::Token> m_taking;
    std::unique_ptr<Merge> m_merge;
};

} // namespace systole
