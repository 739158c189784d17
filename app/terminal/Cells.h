#pragma once

#include "core/protocol/Terminal.h"

#include <span>

#include <vterm.h>

namespace systole {

/// Converts a row of libvterm's cells.
TerminalLine lineOf(std::span<const VTermScreenCell> cells);

/// Does the reverse of lineOf(). What does not fit into `cells` is cut off.
void fillCells(std::span<VTermScreenCell> cells, const TerminalLine &line);

} // namespace systole
