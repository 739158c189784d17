#pragma once

#include "core/context/ContextLimits.h"
#include "core/transcript/Projection.h"

namespace systole {

// The answers to /cost, /context and /model: plain text for a fixed-width font.

QString costReport(const Spending &spending, std::optional<double> cap);
QString contextReport(const Projection &projection, const ContextLimits &limits, bool autoCompact);
QString modelReport(const QString &currentId);

} // namespace systole
