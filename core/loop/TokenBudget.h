#pragma once

#include <QString>

#include <optional>

namespace systole {

/// Tracks progress towards the number of output tokens that a prompt asked for, as with "+500k".
struct TokenBudget {
    enum class Verdict { Continue, Met, Stalled };

    qint64 target = 0;
    int continuations = 0; ///< The number of times that the model has been sent back to work.
    qint64 spentAtLastStop = 0;
    qint64 lastGain = 0; ///< The output tokens between the model's last two stops.

    /// Parses a budget such as "+500k" at the end of `prompt`. Returns std::nullopt if there is none.
    static std::optional<TokenBudget> askedIn(const QString &prompt);

    /// Decides whether the model should continue after stopping with `spent` output tokens in total.
    Verdict evaluate(qint64 spent) const;
    /// Returns the budget after the model, having written `spent` tokens in total, is sent back to work.
    TokenBudget continuedAt(qint64 spent) const;
};

} // namespace systole
