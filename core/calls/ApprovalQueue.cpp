#include "core/calls/ApprovalQueue.h"

namespace systole {

QList<EventData> ApprovalQueue::filter(const EventData &event)
{
    const auto positionOf = [this](const QString &id) {
        const auto found = std::ranges::find(std::as_const(m_waiting), id, &ApprovalRequest::id);
        return found == m_waiting.cend() ? -1 : found - m_waiting.cbegin();
    };
    if (const auto *requested = std::get_if<ApprovalRequested>(&event)) {
        m_waiting.append(requested->request);
        if (m_waiting.size() > 1)
            return {};
    } else if (const auto *revised = std::get_if<ReviewRevised>(&event);
               revised && positionOf(revised->requestId) > 0) {
        m_waiting[positionOf(revised->requestId)].subject = revised->review;
        return {};
    } else if (const auto *closed = std::get_if<ApprovalClosed>(&event);
               closed && positionOf(closed->requestId) >= 0) {
        const qsizetype position = positionOf(closed->requestId);
        m_waiting.removeAt(position);
        if (position > 0)
            return {};
        if (!m_waiting.isEmpty())
            return {event, ApprovalRequested{m_waiting.constFirst()}};
    }
    return {event};
}

} // namespace systole
