#pragma once

#include "core/base/Clock.h"
#include "core/conversation/Usage.h"

#include <QDateTime>
#include <QString>

#include <optional>

namespace systole {

/// "48k", "1M"
QString tokenText(qint64 tokens);

/// "$0.14", "unknown"
QString costText(std::optional<double> dollars);

/// The share of the input that was read from the cache: "91%".
QString cacheHitText(const Usage &usage);

/// The time if it is today, else the date.
QString momentText(const QDateTime &time);

/// "4 ms", "0.8 s", "3 min"
QString durationText(Milliseconds duration);

} // namespace systole
