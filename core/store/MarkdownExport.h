#pragma once

#include "core/protocol/Event.h"

namespace systole {

/// Formats a conversation as a Markdown document. `history` is the result of replay().
QString exportAsMarkdown(const QString &title, const QList<Event> &history);

} // namespace systole
