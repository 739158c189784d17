#pragma once

#include "core/protocol/ContextReport.h"
#include "core/protocol/Event.h"

namespace systole {

// The answers to /cost, /context and /model: plain text for a fixed-width font.

QString costReport(const UsageTotals &usageTotals, std::optional<double> cap);
QString contextReport(const ContextReport &inspection);
QString modelReport(const ModelChanged &state);
QString choiceReport(const ModelInfo &model);

} // namespace systole
