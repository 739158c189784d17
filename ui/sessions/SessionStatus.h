#pragma once

#include "core/protocol/Event.h"

#include <QDateTime>

namespace systole {

/// Holds the facts about a session that the sidebar, the status bar and the window title show.
struct SessionStatus {
    /// A New session has run no turn since it was opened, and a Stored one is not open. Done, Stopped and
    /// Failed tell how the last turn ended.
    enum class State { New, Stored, Working, WaitsForUser, Done, Stopped, Failed };

    QString host; ///< Empty for a session on this machine.
    QString root;
    QString title; ///< Empty until the first prompt.
    State state = State::New;
    State turnState = State::New; ///< The value of `state` if approvals and other agents are ignored.
    bool awaitsApproval = false;
    QDateTime modified; ///< The time of the last change. Set only for a stored session that is not open.
    std::optional<ModelInfo> model;
    /// The git branch. It is nullopt outside a repository, and an empty string if HEAD is detached.
    std::optional<QString> branch;
    std::optional<SandboxChecked> sandbox;
    bool hasSideQuestion = false; ///< True while the model answers a /btw question.
    int runningHooks = 0;
    QSet<QString> userCommands; ///< The ids of the user's own commands that are running.
    PermissionMode mode = PermissionMode::Default;
    int filesToReview = 0; ///< The number of files in the open review request, not in the draft.
    int draftFiles = 0;
    /// True if the draft has changes. For a stored session, `draftFiles` is unknown and only this flag is
    /// set.
    bool hasDraft = false;
    int jobs = 0;
    int subagents = 0; ///< The number of `jobs` that are subagents.
    QList<TeammateStatus> team;
    QString terminalProgram; ///< A program that runs in one of the session's terminals, if any.
    QList<McpStatus> servers;
    UsageTotals usageTotals;
    std::optional<ContextMeasured> context;

    /// Updates the status from `event`. Returns true if the views of the status need a refresh.
    bool apply(const Event &event);

    bool hasAgentsAtWork() const
    {
        return subagents > 0 || std::ranges::any_of(team, &TeammateStatus::isBusy);
    }

    bool isBusy() const { return state == State::Working || state == State::WaitsForUser; }
    bool isBusyOrHasJobs() const
    {
        return isBusy() || jobs > 0 || !userCommands.isEmpty() || !terminalProgram.isEmpty();
    }
    /// Returns true if the session list would show this status and `other` alike.
    bool isListedAs(const SessionStatus &other) const;
    /// Returns the status that the session has once this window no longer has it open.
    SessionStatus asStored() const;

    /// Returns the project's folder as a HostPath.
    QString folder() const;

    /// Returns the folder's name, after the host's if the project is remote.
    QString projectName() const;
    QString shownTitle() const;
};

} // namespace systole
