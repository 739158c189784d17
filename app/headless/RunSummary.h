#pragma once

#include "core/loop/Event.h"

namespace systole {

/// What a headless run comes to, gathered from its events.
struct RunSummary {
    QString answer;
    Spending spending;
    QList<ToolCall> denials;
    Milliseconds began{};
    Milliseconds duration{};
    Milliseconds apiDuration{};
    TurnEnded end;

    void add(const Event &event);

private:
    void addMessage(const Message &message);

    std::optional<Milliseconds> m_responseBegan;
    bool m_answerGoesOn = false;
};

} // namespace systole
