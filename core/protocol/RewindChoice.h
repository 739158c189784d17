#pragma once

#include "core/base/Clock.h"
#include "core/changes/ChangeSet.h"
#include "core/conversation/Annotations.h"
#include "core/conversation/Prompt.h"

namespace systole {

/// The moment just before one of the user's messages, or before a rewind.
struct RewindPoint {
    QString id;
    Milliseconds time{};
    Prompt prompt;
    std::optional<Rewind> rewind;
    QString lastRecord; ///< Where the conversation ended then; empty at its start.
};

struct RewindChoice {
    QString pointId; ///< Empty if a single hunk is reverted.
    bool conversation = false;
    ChangeSet changes; ///< From a RewindPlan, or revertHunk().
    bool returnsPrompt = true; ///< Not if the user has edited it already.
    bool bypassesDraft = false; ///< As in the plan.
};

} // namespace systole
