#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// Shows the `wanted` cells of a Jupyter notebook, with their outputs cut short. It adds no further cell once
/// the text has `maxLength` characters. Returns std::nullopt if the file is no notebook.
std::optional<ToolOutput> showNotebook(const ReadRange &notebook, const LineRange &wanted,
                                       qsizetype maxLength);

} // namespace systole
