#pragma once

namespace systole {

/// Registers the accessibility interfaces of RowView and SpanLabel. Further calls have no effect.
void installAccessibility();

} // namespace systole
