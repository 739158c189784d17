#pragma once

#include <QtGlobal>

namespace systole {

/// The token counts of one or more requests. The kinds of input do not overlap.
struct Usage {
    qint64 uncachedInput = 0;
    qint64 cacheRead = 0;
    qint64 shortCacheWrite = 0; ///< Input written to the prompt cache, other than for an hour.
    qint64 longCacheWrite = 0; ///< Input written to the prompt cache for an hour.
    qint64 output = 0;

    qint64 cacheWrite() const { return shortCacheWrite + longCacheWrite; }
    qint64 promptSize() const { return uncachedInput + cacheRead + cacheWrite(); }

    Usage &operator+=(const Usage &other)
    {
        uncachedInput += other.uncachedInput;
        cacheRead += other.cacheRead;
        shortCacheWrite += other.shortCacheWrite;
        longCacheWrite += other.longCacheWrite;
        output += other.output;
        return *this;
    }
    bool operator==(const Usage &) const = default;
};

} // namespace systole
