#pragma once

#include "core/base/Clock.h"
#include "core/conversation/Annotations.h"
#include "core/conversation/Boundary.h"
#include "core/conversation/Message.h"
#include "core/conversation/UsageTotals.h"

namespace systole {

/// A summary of the session up to a message, kept ready for the next compaction.
struct SessionMemory {
    QString text;
    QString throughId;
    bool operator==(const SessionMemory &) const = default;
};

/// A server has said that a model's window is this small.
struct WindowLimit {
    QString model;
    int tokens = 0;
    int insteadOf = 0; ///< What it was taken for. Once that changes, the server has, and this is void.
    QString provider;
    bool operator==(const WindowLimit &) const = default;
};

/// Where the user has the conversation sent from here on. A session that is reopened goes on there.
struct ModelChoice {
    ModelName model;
    QString origin; ///< Empty if it is not known.
    bool operator==(const ModelChoice &) const = default;
};

struct Record {
    using Content = std::variant<PromptPrefix, MessagePtr, Boundary, SessionMemory, WindowLimit, UsageRecord,
                                 Rewind, BatchSummary, ModelChoice>;

    QString id; ///< A message has its record's id.
    QString parentId;
    Milliseconds time{};
    Content content;

    template <typename Type>
    const Type *as() const
    {
        return std::get_if<Type>(&content);
    }
};

} // namespace systole
