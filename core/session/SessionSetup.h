#pragma once

#include "core/model/ModelClient.h"
#include "core/store/SessionPlan.h"
#include "core/workspace/Workspace.h"

namespace systole {

struct SessionSetup {
    SessionPlan plan;
    Locations locations;

    /// Whether someone is there to answer questions, and to take their time over them.
    bool interactive = true;
    bool reportRawEvents = false;

    // Called on the session's own thread.
    std::function<std::unique_ptr<ModelClient>(Clock &)> makeModelClient;
    std::function<std::unique_ptr<Workspace>()> makeWorkspace;
};

} // namespace systole
