#pragma once

#include "core/context/SideRequest.h"

namespace systole {

/// Keeps the session memory up in the background, so that a compaction can do without a model call. It never
/// delays the loop, and is silent when it fails.
class SessionSummarizer : public QObject
{
    Q_OBJECT

public:
    explicit SessionSummarizer(const SideRequest::Parts &parts);

    /// `answered` is the request that the model has just answered, and so is in the cache.
    void updateIfDue(const ModelRequest &answered, const ContextLimits &limits);

private:
    SideRequest::Parts m_parts;
    LaterPtr<SideRequest> m_update;
    qint64 m_failedAt = 0; ///< Projection::tokensSinceMemory() when the last update failed.
};

} // namespace systole
