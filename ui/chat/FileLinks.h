#pragma once

#include "ui/chat/Markdown.h"

namespace systole {

/// What the target of a Markdown link names, such as `src/a.py#L3` or `a.py:3`. Nothing for a URL.
std::optional<FilePlace> placeInTarget(const QString &target);

/// With one more span for each `path:line` in it that is no part of a link.
StyledText withFileLinks(StyledText text);

} // namespace systole
