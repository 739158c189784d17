#pragma once

#include "core/auth/CredentialStore.h"
#include "core/model/ModelClient.h"
#include "core/store/SessionPlan.h"
#include "core/workspace/Workspace.h"

namespace systole {

/// Everything that is needed to start a session.
struct SessionSetup {
    SessionPlan plan;
    Locations locations;

    /// True if a user is present to answer questions, and may take a long time to do so.
    bool interactive = true;
    bool reportRawEvents = false; ///< If true, the session also emits RawEvent.

    // These factories are called on the session's own thread.
    std::function<std::unique_ptr<ModelClient>(Clock &)> makeModelClient;
    std::function<std::unique_ptr<Workspace>()> makeWorkspace;
    CredentialStore *signIns = nullptr; ///< Holds the MCP servers' tokens, and outlives the session.
};

} // namespace systole
