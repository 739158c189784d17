#pragma once

#include "core/protocol/Teammate.h"
#include "core/team/TaskList.h"

namespace systole {

/// A note for the model of the lead or of a member.
struct Mail {
    QString title; ///< Stands for the note in the chat. If it is empty, the chat does not show the note.
    QString text;
};

/// A teammate or an attempt.
struct TeamMember {
    TeammateStatus status;
    QString kind; ///< The name of its AgentDefinition.
    QString callId; ///< The id of the Agent call that has started it.
    QList<Mail> inbox; ///< The notes that its model has yet to get.
    /// The number of records at the start of an attempt's transcript that are copies of the lead's.
    int inheritedRecords = 0;
};

/// All that a session stores about its team, apart from each member's transcript and draft.
struct TeamState {
    QList<TeamMember> members;
    TaskList tasks;
    QList<Mail> leadInbox;

    /// Returns the member with this name, or null. The pointer lasts until a member is added or removed.
    TeamMember *find(const QString &name);

    /// Returns an empty state if there is no such file.
    static Result<TeamState> load(const QString &path);
    Result<void> save(const QString &path) const;
};

} // namespace systole
