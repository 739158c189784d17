#pragma once

#include "core/context/CacheMiss.h"
#include "core/context/ContextUse.h"

namespace systole {

struct LoadedInstruction {
    QString file;
    QString scope;
    qint64 tokens = 0;
};

/// What a session's context holds and has cost.
struct Inspection {
    ContextUse context;
    Spending spending;
    std::optional<double> cap;
    std::optional<CacheMiss> lastMiss;
    QList<LoadedInstruction> instructions;
};

} // namespace systole
