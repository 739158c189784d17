#pragma once

namespace systole {

/// Tells assistive technology what a RowView and a SpanLabel are. Does nothing the second time.
void installAccessibility();

} // namespace systole
