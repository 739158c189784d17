#pragma once

#include "ui/chat/ChatRow.h"
#include "ui/chat/RowLayout.h"
#include "ui/highlight/HighlightProtocol.h"

namespace systole {

// Each fills `layout` downwards from the top of `area`, whose height means nothing, and returns the bottom.

int layOutProse(RowLayout &layout, const QRect &area, const MarkdownBlock &block);
int layOutTable(RowLayout &layout, const QRect &area, const TableRow &slice);
int layOutCode(RowLayout &layout, const QRect &area, const CodeRow &row,
               const highlighting::Colours &colours);

} // namespace systole
