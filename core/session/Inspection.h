#pragma once

#include "core/context/CacheMiss.h"
#include "core/context/ContextUse.h"

namespace systole {

/// What a session's context holds and has cost.
struct Inspection {
    ContextUse context;
    Spending spending;
    std::optional<double> cap;
    std::optional<CacheMiss> lastMiss;
};

} // namespace systole
