#pragma once

#include "ui/chat/ChatRow.h"

namespace systole {

/// A block in rows that are each quick to lay out, however long it or one of its lines is.
QList<ChatRow> rowsOf(const MarkdownBlock &block);

QList<ChatRow> rowsOf(const QString &markdown);

} // namespace systole
