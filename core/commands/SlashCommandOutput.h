#pragma once

#include "core/protocol/ContextReport.h"
#include "core/protocol/Event.h"

namespace systole {

// These functions format the output of /cost, /context and /model as plain text for a fixed-width font.

QString costReport(const UsageTotals &usageTotals, std::optional<double> cap);
QString contextReport(const ContextReport &report);
QString modelReport(const ModelChanged &state);
QString modelChangedMessage(const ModelInfo &model);

} // namespace systole
