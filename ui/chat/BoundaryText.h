#pragma once

#include "core/conversation/Boundary.h"

namespace systole {

/// Returns a few words that say what happened at the boundary.
QString boundaryTitle(const Boundary &boundary);

/// Returns the summary that replaces the removed messages, or else an explanation of the boundary.
QString boundaryDetail(const Boundary &boundary);

} // namespace systole
