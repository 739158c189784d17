#pragma once

#include "core/base/Clock.h"
#include "core/conversation/Boundary.h"
#include "core/conversation/UsageTotals.h"

namespace systole {

/// What fills the context window, in estimated tokens.
struct ContextUse {
    struct Part {
        QString name;
        qint64 tokens = 0;
    };

    QList<Part> parts;
    qint64 total = 0;
    qint64 window = 0;
    QList<Part> thresholds;
};

/// A request that read much less from the prompt cache than the one before it had put there.
struct CacheMiss {
    enum class Cause { FirstRequest, Boundary, Rewind, Expired, NothingCached, Unknown };

    Milliseconds time{};
    qint64 tokens = 0; ///< That were paid for in full.
    Cause cause = Cause::Unknown;
    Boundary boundary; ///< If that is the cause.
    Milliseconds pause{}; ///< Since the response before.
};

struct LoadedInstruction {
    QString file;
    QString scope;
    qint64 tokens = 0;
};

/// What a session's context holds and has cost.
struct ContextReport {
    ContextUse context;
    UsageTotals usageTotals;
    std::optional<double> cap;
    std::optional<CacheMiss> lastMiss;
    QList<LoadedInstruction> instructions;
};

} // namespace systole
