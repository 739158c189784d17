#include "core/context/CacheMiss.h"

using namespace std::chrono_literals;

namespace systole {
namespace {

/// Tracks the events since the last response that could have invalidated the prompt cache.
struct Interval {
    std::optional<Usage> previous;
    Milliseconds began{};
    std::optional<Boundary> boundary;
    bool rewound = false;

    CacheMiss::Cause explain(const Usage &usage, Milliseconds time, Milliseconds lifetime) const
    {
        using enum CacheMiss::Cause;
        if (!previous)
            return FirstRequest;
        if (usage.cacheRead + usage.cacheWrite() == 0)
            return NothingCached;
        if (time - began > lifetime)
            return Expired;
        return boundary ? Boundary : rewound ? Rewind : Unknown;
    }

    bool misses(const Usage &usage) const
    {
        return usage.cacheRead * 5 < std::min(previous.value_or(usage).promptSize(), usage.promptSize()) * 4;
    }
};

} // namespace

std::optional<CacheMiss> lastCacheMiss(const QList<Record> &records)
{
    std::optional<CacheMiss> last;
    Interval interval;
    Milliseconds lifetime = 5min;
    for (const Record &record : records) {
        const auto *message = record.as<MessagePtr>();
        if (const auto *boundary = record.as<Boundary>())
            interval.boundary = *boundary;
        else if (const auto *rewind = record.as<Rewind>())
            interval.rewound |= rewind->conversation;
        if (!message || (*message)->author != Author::Model || (*message)->usage.promptSize() == 0)
            continue;

        const Usage &usage = (*message)->usage;
        if (interval.misses(usage))
            last = {record.time, usage.promptSize() - usage.cacheRead,
                    interval.explain(usage, record.time, lifetime), interval.boundary.value_or(Boundary()),
                    record.time - interval.began};
        if (usage.cacheWrite() > 0)
            lifetime = usage.longCacheWrite > 0 ? 60min : 5min;
        interval = {usage, record.time};
    }
    return last;
}

} // namespace systole
