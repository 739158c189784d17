#pragma once

#include "core/loop/Event.h"
#include "core/session/Inspection.h"

namespace systole {

// The answers to /cost, /context and /model: plain text for a fixed-width font.

QString costReport(const Spending &spending, std::optional<double> cap);
QString contextReport(const Inspection &inspection);
QString modelReport(const ModelChanged &state);
QString choiceReport(const ModelInfo &model);

} // namespace systole
