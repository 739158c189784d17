#pragma once

#include "core/context/SideRequest.h"

namespace systole {

/// Updates the session memory, a running summary of the conversation, in the background, so that a compaction
/// needs no model call. It never delays the main loop, and it fails silently.
class SessionSummarizer : public QObject
{
    Q_OBJECT

public:
    explicit SessionSummarizer(const SideRequest::Parts &parts);

    /// Starts an update if the conversation has grown enough. `answered` is the request that the model has
    /// just answered, which is therefore in the prompt cache.
    void updateIfDue(const ModelRequest &answered, const ContextLimits &limits);

private:
    SideRequest::Parts m_parts;
    LaterPtr<SideRequest> m_update;
    qint64 m_failedAt = 0; ///< Projection::tokensSinceMemory() when the last update failed.
};

} // namespace systole
