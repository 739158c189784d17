#pragma once

#include "core/loop/FinalAnswer.h"
#include "core/protocol/Event.h"

namespace systole {

/// Collects the outcome of a headless run from the session's events.
struct RunSummary {
    FinalAnswer answer;
    UsageTotals usageTotals;
    QList<ToolCall> denials; ///< The calls that were denied permission.
    Milliseconds duration{}; ///< The length of the last turn.
    Milliseconds apiDuration{}; ///< The total time spent waiting for the model's responses.
    TurnEnded end;

    void add(const Event &event);

private:
    Milliseconds m_turnBegan{};
    std::optional<Milliseconds> m_responseBegan;
};

} // namespace systole
