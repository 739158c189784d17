#include "core/context/SessionSummarizer.h"

#include "core/base/Resources.h"

using namespace Qt::StringLiterals;

namespace systole {

SessionSummarizer::SessionSummarizer(const SideRequest::Parts &parts)
    : m_parts(parts)
{
}

void SessionSummarizer::updateIfDue(const ModelRequest &answered, const ContextLimits &limits)
{
    const Projection &projection = m_parts.transcript.projection();
    const qint64 growth = projection.tokensSinceMemory();
    if (growth < m_failedAt)
        m_failedAt = 0;
    // A session that stays well below the pressure threshold never needs a memory.
    if (m_update || growth - m_failedAt < limits.memoryInterval
        || projection.tokens() < limits.pressure * 4 / 5)
        return;

    ModelRequest request = answered;
    request.source = QuerySource::Memory;
    m_update = makeChild<SideRequest>(this, m_parts, request, promptText(u"summary"_s), ModelCall::Options());
    connect(m_update.get(), &SideRequest::finished, this,
            [this, growth, through = answered.messages.last()->id](const SideRequest::Answer &answer) {
                m_update.reset();
                m_failedAt = answer ? 0 : growth;
                // The conversation may have been rewound while the request was running.
                const QList<Record> &branch = m_parts.transcript.records();
                if (answer && std::ranges::count(branch, through, &Record::id) > 0)
                    m_parts.transcript.append(SessionMemory{summaryIn(*answer), through});
            });
    m_update->start();
}

} // namespace systole
