#pragma once

#include "core/loop/FinalAnswer.h"
#include "core/protocol/Event.h"

namespace systole {

/// What a headless run comes to, gathered from its events.
struct RunSummary {
    FinalAnswer answer;
    UsageTotals usageTotals;
    QList<ToolCall> denials;
    Milliseconds duration{};
    Milliseconds apiDuration{};
    TurnEnded end;

    void add(const Event &event);

private:
    Milliseconds m_turnBegan{};
    std::optional<Milliseconds> m_responseBegan;
};

} // namespace systole
