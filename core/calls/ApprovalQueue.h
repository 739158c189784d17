#pragma once

#include "core/protocol/Event.h"

namespace systole {

/// A session and its subagents may each have a question. The user is shown one at a time, in their order.
class ApprovalQueue
{
public:
    /// What the user is to be told in place of `event`, which mostly is just that.
    QList<EventData> filter(const EventData &event);

private:
    QList<ApprovalRequest> m_waiting;
};

} // namespace systole
