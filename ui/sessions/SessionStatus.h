#pragma once

#include "core/protocol/Event.h"

#include <QDateTime>

namespace systole {

/// What the sidebar, the status bar and the window's title say of a session.
struct SessionStatus {
    enum class State { New, Stored, Working, WaitsForUser, Done, Stopped, Failed };

    QString root;
    QString title; ///< Empty until the first prompt.
    State state = State::New;
    State turnState = State::New; ///< What `state` would be without questions and subagents.
    bool waits = false;
    QDateTime modified; ///< Of a session that is stored, and not open.
    std::optional<ModelInfo> model;
    std::optional<QString> branch;
    std::optional<SandboxChecked> sandbox;
    bool hasSideQuestion = false;
    int runningHooks = 0;
    int filesToReview = 0;
    int draftFiles = 0;
    bool hasDraft = false; ///< With changes. Of a stored session, that is all that is known.
    int jobs = 0;
    int subagents = 0; ///< Among the jobs.
    QList<McpStatus> servers;
    UsageTotals usageTotals;
    std::optional<ContextMeasured> context;

    /// Whether the event changed anything.
    bool apply(const Event &event);

    bool isBusy() const { return state == State::Working || state == State::WaitsForUser; }
    bool isAtWork() const { return isBusy() || jobs > 0; }
    /// Whether a list of sessions would show the two alike.
    bool isListedAs(const SessionStatus &other) const;
    QString projectName() const;
    QString shownTitle() const;
};

} // namespace systole
