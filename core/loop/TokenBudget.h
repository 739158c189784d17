#pragma once

#include <QString>

#include <optional>

namespace systole {

/// How far a prompt that asked for an amount of work, as with "+500k", has got.
struct TokenBudget {
    enum class Verdict { GoOn, Met, Pointless };

    qint64 target = 0;
    int continuations = 0;
    qint64 spentAtLastStop = 0;
    qint64 lastGain = 0;

    /// From the end of a prompt.
    static std::optional<TokenBudget> askedIn(const QString &prompt);

    /// The model has stopped, with `spent` output tokens so far.
    Verdict evaluate(qint64 spent) const;
    TokenBudget continuedAt(qint64 spent) const;
};

} // namespace systole
