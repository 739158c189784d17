#pragma once

#include "core/base/Clock.h"
#include "core/conversation/Usage.h"

#include <QDateTime>
#include <QString>

#include <optional>

namespace systole {

/// Formats a token count, as in "48k" or "1M".
QString tokenText(qint64 tokens);

/// Formats a cost, as in "$0.14". Returns "unknown" if `dollars` is empty.
QString costText(std::optional<double> dollars);

/// Formats the share of input tokens that were read from the cache, as in "91%".
QString cacheHitText(const Usage &usage);

/// Formats `time` as a time of day if it is today, and otherwise as a date.
QString timeOrDateText(const QDateTime &time);

/// Formats a duration, as in "4 ms", "0.8 s" or "3 min".
QString durationText(Milliseconds duration);

} // namespace systole
