#pragma once

#include "core/conversation/Boundary.h"

namespace systole {

/// A few words on what happened at a boundary.
QString boundaryTitle(const Boundary &boundary);

/// What the model now gets in place of what went, or why the boundary was needed.
QString boundaryDetail(const Boundary &boundary);

} // namespace systole
