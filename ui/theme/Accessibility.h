#pragma once

namespace systole {

/// Tells assistive technology what a RowView and a RunLabel are. Does nothing the second time.
void installAccessibility();

} // namespace systole
