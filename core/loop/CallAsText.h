#pragma once

#include "core/calls/ToolRegistry.h"

namespace systole {

/// Returns true if `text` holds a tool call in one of the forms that models write, which the server should
/// have turned into a real call. A call that is quoted as code within an answer does not count.
bool holdsCallAsText(const QString &text, const ToolRegistry &tools);

} // namespace systole
