#include "core/platform/OpenFileLimit.h"

#include <optional>

#include <sys/resource.h>

namespace systole {
namespace {

std::optional<rlimit> limitAtStart;

} // namespace

void raiseOpenFileLimit()
{
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limitAtStart = limit;
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

quint64 openFileLimitForChildren()
{
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    return limitAtStart.value_or(limit).rlim_cur;
}

void restoreOpenFileLimit()
{
    if (limitAtStart)
        ::setrlimit(RLIMIT_NOFILE, &*limitAtStart);
}

} // namespace systole
