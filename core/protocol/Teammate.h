#pragma once

#include "core/conversation/Message.h"
#include "core/protocol/ReviewResults.h"

namespace systole {

/// What an attempt was given, and what it has come up with so far.
struct AttemptResult {
    ModelName model;
    QString checkCommand;
    QString answer;
    std::optional<CheckResult> check;
};

/// Describes an agent that works in a draft of its own: a teammate, or one of several attempts at a prompt.
struct TeammateStatus {
    /// A teammate that is Stopped or has Failed keeps its changes in its draft, until it goes on.
    enum class State { Working, Merging, Done, Stopped, Failed };

    QString name;
    QString description;
    State state = State::Working;
    QString detail; ///< One line on what it is doing, or on how it has ended.
    std::optional<double> dollars = 0.0; ///< Empty if a price is unknown.
    Milliseconds duration{}; ///< The time that it has worked, without a run that is under way.
    std::optional<AttemptResult> attempt;

    bool isBusy() const { return state == State::Working || state == State::Merging; }
};

/// The files to take from an attempt.
struct AttemptFiles {
    QString name;
    QStringList paths;
};

/// The name by which teammates know the session's own agent.
inline const QString leadName = QStringLiteral("lead");

inline constexpr int minAttempts = 2;
inline constexpr int maxAttempts = 4;

} // namespace systole
