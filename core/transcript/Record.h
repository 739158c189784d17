#pragma once

#include "core/base/Clock.h"
#include "core/conversation/Message.h"

namespace systole {

/// Marks a place where later requests stop extending earlier ones. Thinking from before it is not sent again,
/// since the APIs bind thinking to everything in front of it.
struct Boundary {
    enum class Cause { ModelChanged };

    Cause cause = Cause::ModelChanged;
};

struct Record {
    using Content = std::variant<Prefix, MessagePtr, Boundary>;

    QString id;
    QString parentId;
    Milliseconds time{};
    Content content;
};

} // namespace systole
