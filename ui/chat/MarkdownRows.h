#pragma once

#include "ui/chat/ChatRow.h"

namespace systole {

/// Splits `block` into rows that are each quick to lay out, however long the block or its lines are.
QList<ChatRow> rowsOf(const MarkdownBlock &block);

QList<ChatRow> rowsOf(const QString &markdown);

} // namespace systole
