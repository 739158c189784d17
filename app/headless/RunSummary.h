#pragma once

#include "core/loop/Event.h"
#include "core/session/JoinedAnswer.h"

namespace systole {

/// What a headless run comes to, gathered from its events.
struct RunSummary {
    JoinedAnswer answer;
    Spending spending;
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
