#pragma once

#include "core/protocol/ContextReport.h"
#include "core/transcript/Record.h"

namespace systole {

/// Returns the latest request that missed the prompt cache, with the likely cause.
std::optional<CacheMiss> lastCacheMiss(const QList<Record> &records);

} // namespace systole
