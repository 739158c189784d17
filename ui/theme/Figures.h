#pragma once

#include "core/conversation/Usage.h"

#include <QString>

#include <optional>

namespace systole {

/// "48k", "1M"
QString tokenText(qint64 tokens);

/// "$0.14", "unknown"
QString costText(std::optional<double> dollars);

/// The share of the input that was read from the cache: "91%".
QString cacheHitText(const Usage &usage);

} // namespace systole
