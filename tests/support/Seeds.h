#pragma once

#include <QString>

#include <ranges>

namespace systole::testing {

/// Returns the seeds from 1 to `count`, or those that SYSTOLE_TEST_SEEDS names, as in "100-400".
inline auto seedsUpTo(int count)
{
    const QString range = qEnvironmentVariable("SYSTOLE_TEST_SEEDS");
    return range.isEmpty()
        ? std::views::iota(1, count + 1)
        : std::views::iota(range.section(u'-', 0, 0).toInt(), range.section(u'-', -1).toInt() + 1);
}

} // namespace systole::testing
