#pragma once

#include "core/base/Clock.h"
#include "core/conversation/Annotations.h"
#include "core/conversation/Boundary.h"
#include "core/conversation/Message.h"
#include "core/conversation/UsageTotals.h"
#include "core/protocol/ModelInfo.h"
#include "core/protocol/Permission.h"

namespace systole {

/// A summary of the session up to a message, kept ready for the next compaction.
struct SessionMemory {
    QString text;
    QString throughId; ///< The id of the last message that the summary covers.
    bool operator==(const SessionMemory &) const = default;
};

/// Records that a server has reported a smaller context window for a model than Systole assumed.
struct WindowLimit {
    QString model;
    int tokens = 0;
    /// The size that Systole assumed. If the assumed size changes, the server has changed and this limit is
    /// ignored.
    int assumedTokens = 0;
    QString provider;
    bool operator==(const WindowLimit &) const = default;
};

/// Records the provider and model that the user chose from this point on. A reopened session continues with
/// that choice.
struct ModelChoice {
    ModelName model;
    QString origin; ///< The origin of the provider's URL; empty if it is unknown.
    // Only the window records these two. With a mode, an empty effort means the model's own default.
    std::optional<PermissionMode> mode;
    std::optional<Effort> effort;
    bool operator==(const ModelChoice &) const = default;
};

/// One entry of a session's transcript. Records form a tree through `parentId`.
struct Record {
    using Content = std::variant<PromptPrefix, MessagePtr, Boundary, SessionMemory, WindowLimit, UsageRecord,
                                 Rewind, BatchSummary, ModelChoice>;

    QString id; ///< For a message record, this is also the message's id.
    QString parentId;
    Milliseconds time{}; ///< The time since the epoch.
    Content content;

    template <typename Type>
    const Type *as() const
    {
        return std::get_if<Type>(&content);
    }
};

} // namespace systole
