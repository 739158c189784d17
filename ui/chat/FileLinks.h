#pragma once

#include "ui/chat/Markdown.h"

namespace systole {

/// Parses the target of a Markdown link, such as `src/a.py#L3` or `a.py:3`. Empty if the target is a URL or
/// does not look like a file.
std::optional<FilePlace> placeInTarget(const QString &target);

/// Returns `text` with a link span added for each `path:line` that is not already part of a link.
StyledText withFileLinks(StyledText text);

} // namespace systole
