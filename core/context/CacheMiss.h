#pragma once

#include "core/transcript/Record.h"

namespace systole {

/// A request that read much less from the prompt cache than the one before it had put there.
struct CacheMiss {
    enum class Cause { FirstRequest, Boundary, Rewind, Expired, NothingCached, Unknown };

    Milliseconds time{};
    qint64 tokens = 0; ///< That were paid for in full.
    Cause cause = Cause::Unknown;
    Boundary boundary; ///< If that is the cause.
    Milliseconds pause{}; ///< Since the response before.

    static std::optional<CacheMiss> lastIn(const QList<Record> &records);
};

} // namespace systole
