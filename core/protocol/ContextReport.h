#pragma once

#include "core/base/Clock.h"
#include "core/conversation/Boundary.h"
#include "core/conversation/UsageTotals.h"

namespace systole {

/// A breakdown of the contents of the context window, in estimated tokens.
struct ContextUse {
    struct Part {
        QString name;
        qint64 tokens = 0;
    };

    QList<Part> parts;
    qint64 total = 0;
    qint64 window = 0;
    QList<Part> thresholds; ///< The sizes at which Systole acts, as by starting a compaction.
};

/// A request that read much less from the prompt cache than the previous request had cached.
struct CacheMiss {
    enum class Cause { FirstRequest, Boundary, Rewind, Expired, NothingCached, Unknown };

    Milliseconds time{};
    qint64 tokens = 0; ///< The prompt tokens that were not read from the cache.
    Cause cause = Cause::Unknown;
    Boundary boundary; ///< Meaningful only if `cause` is Cause::Boundary.
    Milliseconds pause{}; ///< The time since the previous response.
};

struct LoadedInstruction {
    QString file;
    QString scope; ///< The folder or patterns that the file applies to. Empty if it always applies.
    qint64 tokens = 0;
};

/// Describes the contents of a session's context window, and the session's cost so far.
struct ContextReport {
    ContextUse context;
    UsageTotals usageTotals;
    std::optional<double> cap; ///< The spending cap in US dollars, if there is one.
    std::optional<CacheMiss> lastMiss;
    QList<LoadedInstruction> instructions;
};

} // namespace systole
