#pragma once

#include "core/protocol/Event.h"

namespace systole {

/// A conversation, from its replay(), as a document to read.
QString exportAsMarkdown(const QString &title, const QList<Event> &history);

} // namespace systole
