#pragma once

#include "ui/chat/ChatRow.h"
#include "ui/chat/RowLayout.h"
#include "ui/highlight/HighlightProtocol.h"

namespace systole {

// Each of these functions fills `layout` downwards from the top of `area` and returns the y coordinate of the
// bottom. The height of `area` is ignored.

int layOutProse(RowLayout &layout, const QRect &area, const MarkdownBlock &block);
int layOutTable(RowLayout &layout, const QRect &area, const TableRow &slice);
int layOutCode(RowLayout &layout, const QRect &area, const CodeRow &row,
               const highlighting::Colours &colours);

} // namespace systole
